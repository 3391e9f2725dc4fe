// What changed most in some ticks of a run, and what changed it.
import { groupBy } from "../../../common/collections.ts";
import { sumOf } from "../../../common/numbers.ts";
import { decidingWords } from "../../../engine/deciding.ts";
import type { EventCause } from "../../../engine/events.ts";
import type { ReplayEvent, Trace } from "../../../engine/replay.ts";
import type { Rules } from "../../../rules/schema.ts";

/** One value before and after those ticks. Some, such as who controls a region, are names. */
export interface Move {
  name: string;
  from: number | string;
  to: number | string;
  /** What moved it most, the largest first. For a number, each has the amount that it added. */
  causes: (EventCause & { amount?: number })[];
}

export interface Story {
  changes: Move[];
  /** Places in the replay's `events`: the unusual things that happened along with those changes, in order. */
  events: number[];
}

type Change = ReplayEvent & { name: string; from: number; to: number; names?: string[]; cause: EventCause };

const MAX_MOVES = 3;
const MAX_CAUSES = 2;
const MAX_EVENTS = 2;
/** Of the largest, below which a move or a cause is left out. */
const MIN_SHARE = 0.1;
/** Beside an event, a model's own move below this size is just its daily drift. */
const MIN_BESIDE_EVENTS = 0.03;
const WEIGHTS = { deciding: 4, flag: 0.1, unrecorded: 0.1, expiry: 0.1 };

const isChange = (event: ReplayEvent): event is Change => event.type === "change";
const isToldChange = (event: ReplayEvent): event is Change => isChange(event) && event.recorded !== false;
/** The same for that value of every entity. */
const measureOf = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
const peakOf = (changes: readonly Change[]): number =>
  changes.reduce((most, { from, to }) => Math.max(most, Math.abs(from), Math.abs(to)), 0);

/** By name, what one unit of a number's move counts for, or one change of a name. docs/methods.md has the rule. */
function scalesOf({ events, start }: Trace, document: Rules): Map<string, number> {
  const deciding = decidingWords(document);
  const scales = new Map<string, number>();
  for (const [measure, changes] of groupBy(events.filter(isChange), ({ name }) => measureOf(name))) {
    const values = groupBy(changes, ({ name }) => name);
    const isFlag = changes.every(({ from, to }) => from + to === 1 && from * to === 0);
    const isRecorded = changes.some(({ name }) => Object.hasOwn(start, name));
    const minor = (isFlag ? WEIGHTS.flag : 1) * (isRecorded ? 1 : WEIGHTS.unrecorded);
    const [weight, peak] = [deciding.has(measure) ? WEIGHTS.deciding : minor, peakOf(changes)];
    for (const [name, own] of values) {
      // Its own peak alone would put a pawn's scratch above a king's wound, and the greatest would hide the pawn's death.
      const unit = typeof start[name] === "string" ? changes.length / values.size : Math.sqrt(peak * peakOf(own));
      scales.set(name, weight / unit);
    }
  }
  return scales;
}

function largest<T>(items: T[], sizeOf: (item: T) => number, most: number): T[] {
  const ranked = items.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, most);
  return ranked.filter((item) => sizeOf(item) > MIN_SHARE * sizeOf(ranked[0]));
}

function moveOf(name: string, changes: readonly Change[], { start, frames }: Trace): Move {
  const [first, last] = [changes[0], changes[changes.length - 1]];
  if (first.names && last.names) return { name, from: first.names[0], to: last.names[1], causes: [last.cause] };
  if (typeof start[name] === "string") {
    const [from, to] = [first.tick - 1, last.tick].map((tick) => (frames[tick] ?? start)[name]);
    return { name, from, to, causes: [last.cause] };
  }
  const causes = [...groupBy(changes, ({ cause }) => `${cause.key ?? cause.id} ${cause.timing}`).values()].map(
    (own) => {
      const { entity, ...cause } = own[0].cause;
      const isOneEntity = entity !== undefined && own.every((change) => change.cause.entity === entity);
      return { ...cause, ...(isOneEntity && { entity }), amount: sumOf(own, ({ from, to }) => to - from) };
    },
  );
  return { name, from: first.from, to: last.to, causes: largest(causes, ({ amount }) => Math.abs(amount), MAX_CAUSES) };
}

/**
 * Returns the function that tells ticks `from` up to, but not including, `to`.
 * `whole` has the changes of every value, which `shown` may lack.
 */
export function storiesOf(shown: Trace, whole: Trace, document: Rules): (from: number, to: number) => Story {
  const scales = scalesOf(whole, document);
  function sizeOf({ name, from, to, causes }: Move): number {
    const units = typeof from === "number" && typeof to === "number" ? Math.abs(to - from) : Number(from !== to);
    // The odds already allow for an effect that was due to end.
    return units * (scales.get(name) ?? 0) * (causes[0]?.timing === "expiry" ? WEIGHTS.expiry : 1);
  }
  return (from, to) => {
    const isWithin = ({ tick }: ReplayEvent): boolean => tick >= from && tick < to;
    const byName = groupBy(whole.events.filter(isWithin).filter(isToldChange), ({ name }) => name);
    const moves = [...byName].map(([name, changes]) => moveOf(name, changes, whole));
    const changes = largest(moves, sizeOf, MAX_MOVES);
    const events = unusualEvents(shown, isWithin, changes);
    const isWorthTelling = (move: Move): boolean =>
      events.length === 0 || sizeOf(move) >= MIN_BESIDE_EVENTS || move.causes.some(({ type }) => type !== "phase");
    return { changes: changes.filter(isWorthTelling), events };
  };
}

/** Those behind the moves, and then the kinds that this run saw least often. */
function unusualEvents({ events, frames }: Trace, isWithin: (event: ReplayEvent) => boolean, moves: Move[]): number[] {
  const kindOf = ({ type, id, kind, routine }: ReplayEvent): string =>
    `${type} ${type === "spawn" || type === "remove" ? kind : id} ${routine}`;
  const told = [...events.entries()].filter(([, event]) => !isChange(event) && event.type !== "ending");
  const kinds = groupBy(told, ([, event]) => kindOf(event));
  const timesSeen = (event: ReplayEvent): number => kinds.get(kindOf(event))?.length ?? 0;
  const causes = moves.flatMap((move) => move.causes);
  // An incident acts in every tick that it lasts, so its end is behind a move only by what the end itself does.
  const isBehind = ({ type, id }: ReplayEvent): boolean =>
    causes.some(
      (cause) =>
        cause.id === id &&
        (type !== "incident.resolved" || cause.timing === "expiry" || cause.key?.includes(".on_resolve.")),
    );
  const isNews = (event: ReplayEvent): boolean =>
    !event.routine && event.type !== "incident.resolved" && timesSeen(event) <= Math.max(1, frames.length / 2);
  return told
    .filter(([, event]) => isWithin(event) && (isBehind(event) || isNews(event)))
    .sort(([, a], [, b]) => Number(isBehind(b)) - Number(isBehind(a)) || timesSeen(a) - timesSeen(b))
    .slice(0, MAX_EVENTS)
    .map(([index]) => index)
    .sort((a, b) => a - b);
}
