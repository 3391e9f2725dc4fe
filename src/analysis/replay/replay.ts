import { type Provenance, provenance } from "../../batch/result.ts";
import type { Plan } from "../../batch/run.ts";
import type { Host } from "../../engine/batch.ts";
import type { Loaded } from "../../engine/load.ts";
import { type Trace, traceRun } from "../../engine/replay.ts";
import { findRun } from "./find.ts";
import { ForkedRun } from "./odds/forked-run.ts";
import { mostCheckpoints, type Odds, oddsAlong } from "./odds/odds.ts";
import { prepareChange, type WhatIf, whatIf } from "./odds/what-if.ts";

/** One run in full. `replay --json` prints exactly this. */
export interface Replay extends Provenance, Trace {
  run: number;
  /** These two are present when they were asked for. */
  odds?: Odds;
  whatIf?: WhatIf;
}

export interface ReplayRequest {
  /** The run's number, from 0. The default is 0. */
  run?: number;
  /** Instead of `run`: the first run that meets this condition on its metrics and ending. */
  where?: string;
  /** Keeps only the changes of the value with this name. */
  why?: string;
  /** Adds each ending's chance over time, and the run's turning points. */
  odds?: boolean;
  /** Adds the odds had these values been set, by path, just before tick `at`. That defaults to 0. */
  change?: Readonly<Record<string, number | string>>;
  at?: number;
  /** The continuations from each state, for those two. */
  forks?: number;
}

const FORKS = 500;

export async function replayRun(
  host: Host,
  loaded: Loaded,
  plan: Plan,
  { run = 0, where, why, odds, change, at = 0, forks = FORKS }: ReplayRequest,
): Promise<Replay> {
  const prepared = change && (await prepareChange(loaded, change));
  const chosen = where === undefined ? run : await findRun(host, loaded, where, plan);
  const traced = { run: chosen, seed: plan.seed, host, signal: plan.signal, onSolving: plan.onSolving };
  const trace = await traceRun(loaded, { ...traced, why });
  const replay: Replay = { ...provenance(loaded, plan.seed), run: chosen, ...trace };
  if (!odds && !prepared) return replay;

  const forked = await ForkedRun.open(host, prepared?.loaded ?? loaded, { ...plan, runs: forks }, chosen, trace);
  if (odds) forked.expected += mostCheckpoints(trace);
  if (prepared) replay.whatIf = await whatIf(forked, prepared, at);
  if (odds) replay.odds = await oddsAlong(forked, trace, why === undefined ? trace : await traceRun(loaded, traced));
  return replay;
}
