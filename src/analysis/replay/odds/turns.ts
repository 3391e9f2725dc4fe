// Where a run's odds moved most.

import { type Outcomes, type Shift, shiftOf } from "../../../batch/continuations.ts";
import { jointZ } from "../../../stats/intervals.ts";
import type { Story } from "./moves.ts";

/** Ticks `from` up to, but not including, `to` moved this ending's chance from `a` to `b`. Both are checkpoints. */
export interface TurningPoint extends Shift, Story {
  from: number;
  to: number;
  ending: string;
}

interface Turn {
  from: number;
  to: number;
  ending: number;
  /** The move over the whole span in which it was found. */
  difference: number;
}

/** By checkpoint. */
type Known = ReadonlyMap<number, Outcomes["endings"]>;

const MAX_TURNS = 5;
const MIN_MOVE = 0.1;
/** A turn is narrowed to a half that holds this much of its first move. */
const LION_SHARE = 0.6;

const at = (known: Known, tick: number): Outcomes["endings"] => known.get(tick) as Outcomes["endings"];

/** The largest moves between neighbouring `ticks` that luck cannot explain, largest first. */
export function findTurns(known: Known, ticks: readonly number[], endings: number, actual: number): Turn[] {
  const z = jointZ(ticks.length - 1);
  const turns = ticks.slice(1).flatMap((to, span): Turn[] => {
    const [before, after] = [at(known, ticks[span]), at(known, to)];
    const [gains, losses] = [new Float64Array(endings), new Float64Array(endings)];
    for (let round = 0; round < before.length; round++) {
      if (before[round] === after[round]) continue;
      losses[before[round]]++;
      gains[after[round]]++;
    }
    // McNemar's test: only the pairs that ended differently tell the two states apart.
    const net = gains.map((gained, ending) => gained - losses[ending]);
    const counts = (ending: number): boolean =>
      Math.abs(net[ending]) >= Math.max(MIN_MOVE * before.length, z * Math.sqrt(gains[ending] + losses[ending]));
    // On a tie, as between the only two endings, the story is that of the one that came.
    const ending = net.reduce((best, move, index) => (Math.abs(move) > Math.abs(net[best]) ? index : best), actual);
    return counts(ending) ? [{ from: ticks[span], to, ending, difference: net[ending] / before.length }] : [];
  });
  return turns.sort((a, b) => Math.abs(b.difference) - Math.abs(a.difference)).slice(0, MAX_TURNS);
}

/** Moves the turn into one of its halves. False if its move is spread over both. */
export function narrowed(turn: Turn, middle: number, known: Known): boolean {
  const [early, late] = [
    [turn.from, middle],
    [middle, turn.to],
  ].map(([from, to]) => shiftOf(at(known, from), at(known, to), turn.ending).difference / turn.difference);
  if (Math.max(early, late) < LION_SHARE) return false;
  turn[early > late ? "to" : "from"] = middle;
  return true;
}

export function describeTurn(
  { from, to, ending }: Turn,
  known: Known,
  ids: readonly string[],
  tell: (from: number, to: number) => Story,
): TurningPoint {
  const shift = shiftOf(at(known, from), at(known, to), ending);
  return { from, to, ending: ids[ending], ...shift, ...tell(from === 0 ? -1 : from, to) };
}
