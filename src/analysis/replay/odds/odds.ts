// Each ending's chance along one run.

import type { Chance } from "../../../batch/chance.ts";
import { chancesOf, type Outcomes } from "../../../batch/continuations.ts";
import type { Result } from "../../../batch/result.ts";
import { listedEndings } from "../../../batch/result.ts";
import type { Trace } from "../../../engine/replay.ts";
import type { ForkedRun } from "./forked-run.ts";
import { storiesOf } from "./moves.ts";
import { describeTurn, findTurns, narrowed, type TurningPoint } from "./turns.ts";

/** The odds just before `tick`, which is when that many ticks are complete. */
export interface Checkpoint {
  tick: number;
  endings: Record<string, Chance>;
}

export interface Odds {
  /** The continuations from each checkpoint. */
  forks: number;
  /** In order. The last is the run's end, where nothing is left to chance. */
  checkpoints: Checkpoint[];
  /** In order. */
  turningPoints: TurningPoint[];
  /** Why continuations ended in `error`. */
  errors: Result["errors"];
}

const MAX_CHECKPOINTS = 50;
/** A longer run is cut into this many even spans, and the other checkpoints close in on its turning points. */
const EVEN_SPANS = 25;

/** Not counting the run's end, which needs no continuations. */
export function mostCheckpoints({ frames }: Trace): number {
  return Math.min(frames.length, MAX_CHECKPOINTS - 1);
}

/** `whole` is the same run with the changes of every value. */
export async function oddsAlong(forked: ForkedRun, trace: Trace, whole: Trace): Promise<Odds> {
  const { length, loaded, plan } = forked;
  const { endings: ids } = loaded.compiled;
  const known = new Map([[length, new Uint32Array(plan.runs).fill(ids.indexOf(trace.ending)) as Outcomes["endings"]]]);
  const measure = async (ticks: number[]): Promise<void> => {
    ticks.sort((a, b) => a - b);
    const outcomes = await forked.continue(await forked.statesAt(ticks));
    for (const [index, tick] of ticks.entries()) known.set(tick, outcomes[index]);
  };

  const spans = length < MAX_CHECKPOINTS ? length : EVEN_SPANS;
  const even = Array.from({ length: spans }, (_, span) => Math.round((span * length) / spans));
  await measure(even);
  const turns = findTurns(known, [...even, length], ids.length, ids.indexOf(trace.ending));
  for (let open = turns; open.length > 0; ) {
    open = open.filter(({ from, to }) => to - from > 1).slice(0, MAX_CHECKPOINTS - known.size);
    const middles = open.map(({ from, to }) => (from + to) >> 1);
    await measure([...middles]);
    open = open.filter((turn, index) => narrowed(turn, middles[index], known));
  }
  forked.finish();

  const listed = listedEndings(loaded);
  const checkpoints = [...known].map(([tick, endings]): Checkpoint => {
    const chances = chancesOf(loaded.compiled, { endings });
    const chanceOf = (id: string): Chance =>
      tick < length ? chances[id] : { ...chances[id], low: chances[id].rate, high: chances[id].rate };
    return { tick, endings: Object.fromEntries(listed.map((id) => [id, chanceOf(id)])) };
  });
  const tell = storiesOf(trace, whole, loaded.document);
  return {
    forks: plan.runs,
    checkpoints: checkpoints.sort((a, b) => a.tick - b.tick),
    turningPoints: turns.sort((a, b) => a.from - b.from).map((turn) => describeTurn(turn, known, ids, tell)),
    errors: await forked.takeErrors(),
  };
}
