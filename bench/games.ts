// Games that are also written by hand, in plain JavaScript on Math.random. Those versions count only their wins.

export interface Game {
  source: string;
  runs: number;
  /** The ending that the hand-written version counts. */
  win: string;
  /** The least speed that is acceptable, as a share of that version's. */
  target: number;
  byHand(): Promise<{ play(): boolean }>;
}

export const GAMES: Game[] = [
  {
    source: "world/board-game",
    runs: 2_000_000,
    win: "north_wins",
    target: 0.8,
    byHand: () => import("./by-hand/board-game.ts"),
  },
  {
    source: "world/boss-fight",
    runs: 400_000,
    win: "victory",
    target: 0.8,
    byHand: () => import("./by-hand/boss-fight.ts"),
  },
  {
    source: "bench/scenarios/pig.toml",
    runs: 800_000,
    win: "one_wins",
    target: 0.65,
    byHand: () => import("./by-hand/pig.ts"),
  },
  {
    source: "world/deckbuilder",
    runs: 150_000,
    win: "famous",
    target: 0.7,
    byHand: () => import("./by-hand/deckbuilder.ts"),
  },
  {
    source: "world/encounter",
    runs: 150_000,
    win: "held",
    target: 0.7,
    byHand: () => import("./by-hand/encounter.ts"),
  },
  {
    source: "world/tower-defence",
    runs: 15_000,
    win: "held",
    target: 0.7,
    byHand: () => import("./by-hand/tower-defence.ts"),
  },
];
