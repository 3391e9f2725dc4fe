import type { Difference } from "../../batch/changes.ts";
import type { Provenance, Result } from "../../batch/result.ts";
import type { PlayerInfo } from "../../rules/players.ts";
import type { Bounds } from "../../stats/intervals.ts";

export interface LadderRequest {
  /** A rung of `search` for each. The default is 20 and 200. */
  rollouts?: readonly number[];
  /** Adds a rung of `perfect`, as a player's own `policy = "perfect"` does. */
  perfect?: boolean;
  /** Players or their kinds. The default is every player who has a goal. */
  players?: readonly string[];
  /** Options or whole choices, as `throw.hold` or `throw`. */
  options?: readonly string[];
}

/** One way to play. Only a search has rollouts. */
export interface Rung {
  policy: PlayerInfo["policy"];
  rollouts: number | null;
}

export interface PolicyResult extends Rung, Bounds {
  player: string;
  /** The mean. Null if no run had one. */
  goal: number | null;
  /** Over the rung below, on the same luck. */
  gain: Difference;
}

export interface PlayerResult {
  player: string;
  /** The top rung, unless a lower one clearly beat it. The options are measured with it. */
  strongest: Rung;
  /** The strongest's goal less that of `random`, and less that of `best`. */
  overRandom: Difference;
  overScript: Difference;
  skill: "matters" | "hardly matters" | "unclear" | "misleads";
}

export type OptionVerdict =
  "always" | "needed" | "dispensable" | "never" | "harmful" | "rare" | "no choice" | "unmeasured";

export interface OptionResult extends Bounds {
  player: string;
  id: string;
  /** Of the times that the strongest made this choice. */
  share: number;
  /** The times that it was open beside another option, and was then taken. */
  contested: number;
  chosen: number;
  /** The goal with it, less the goal without. Null if it was not measured. */
  loss: number | null;
  verdict: OptionVerdict;
}

/** `ladder --json` prints exactly this. */
export interface Ladder extends Provenance {
  /** Of each batch. */
  runs: number;
  policies: PolicyResult[];
  players: PlayerResult[];
  options: OptionResult[];
  /** What it comes to, in words. */
  findings: string[];
  /** `set` gives the scenario in which the run failed. */
  errors: (Result["errors"][number] & { set: string[] })[];
  warnings: string[];
}
