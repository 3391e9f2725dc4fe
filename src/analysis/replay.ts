import type { Host } from "../engine/batch.ts";
import type { Loaded } from "../engine/load.ts";
import { type Trace, traceRun } from "../engine/replay.ts";
import { findRun } from "./find.ts";
import { type Provenance, provenance } from "./result.ts";
import type { Plan } from "./run.ts";

/** One run in full. `replay --json` prints exactly this. */
export interface Replay extends Provenance, Trace {
  run: number;
}

export interface ReplayChoice {
  /** The run's number, from 0. The default is 0. */
  run?: number;
  /** Instead of `run`: the first run that meets this condition on its metrics and ending. */
  where?: string;
  /** Keeps only the changes of the value with this name. */
  why?: string;
}

export async function replayRun(
  host: Host,
  loaded: Loaded,
  plan: Plan,
  { run = 0, where, why }: ReplayChoice,
): Promise<Replay> {
  const chosen = where === undefined ? run : await findRun(host, loaded, where, plan);
  const trace = await traceRun(loaded, { run: chosen, seed: plan.seed, why, signal: plan.signal });
  return { ...provenance(loaded, plan.seed), run: chosen, ...trace };
}
