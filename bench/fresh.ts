// Measures that need a process of their own. `node fresh.js NAME` prints one as JSON.
import { playBaseline } from "./baseline.ts";
import { GAMES, type Game } from "./games.ts";
import { secondsFor } from "./timing.ts";

const MEASURES: Record<string, () => Promise<unknown>> = {
  /** Ticks a second. V8 sometimes leaves the baseline at half speed for a whole process, which would flatter us. */
  async yardstick() {
    let [best, ticks] = [Infinity, 0];
    for (let trial = 0; trial < 3; trial++) best = Math.min(best, await secondsFor(() => (ticks = playBaseline())));
    return ticks / best;
  },

  /** Runs a second of the hand-written game that the next argument names, once it is warm, and its share of wins. */
  async game() {
    const { runs, byHand } = GAMES.find(({ source }) => source === process.argv[3]) as Game;
    const { play } = await byHand();
    let [best, wins] = [Infinity, 0];
    const playQuarter = (): void => {
      for (let run = 0; run < runs / 4; run++) if (play()) wins++;
    };
    for (let quarter = 0; quarter < 4; quarter++) best = Math.min(best, await secondsFor(playQuarter));
    return { speed: runs / 4 / best, rate: wins / runs };
  },

  /** Milliseconds to read, merge, check and compile the republic and its deck, with nothing warmed up. */
  async deck() {
    const [{ load }, { sources }] = await Promise.all([
      import("../src/engine/load.ts"),
      import("../src/node/files.ts"),
    ]);
    const started = performance.now();
    await load("nation/republic", sources);
    return performance.now() - started;
  },

  projection: async () => (await import("./projection.ts")).timeProjection(),
};

console.log(JSON.stringify(await MEASURES[process.argv[2]]()));
