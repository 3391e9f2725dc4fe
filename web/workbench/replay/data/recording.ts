// A trace, indexed once so that showing any tick is cheap.
import { capitalised, groupBy } from "../../../../src/page/helpers.ts";
import type { EventCause, ReplayEvent, Trace } from "../../../../src/page/replay.ts";
import type { Loaded } from "../../../../src/page/scenario.ts";
import { grouped } from "../../../../src/page/scenario.ts";

/** The position before the first tick. */
export const START = -1;

export type Change = ReplayEvent & { name: string; from: number; to: number; names?: string[]; cause: EventCause };

/** An entity that was spawned or removed: it is there from the end of `born` until the end of `removed`. */
export interface Life {
  kind: string;
  born: number;
  removed: number;
  /** A newcomer's first values. */
  values?: Record<string, number>;
}

export interface Recording {
  loaded: Loaded;
  seed: string;
  run: number;
  trace: Trace;
  lastTick: number;
  /** Every event but the changes. */
  story: ReplayEvent[];
  changes: Change[];
  changesByName: Map<string, Change[]>;
  /** By id. */
  lives: Map<string, Life>;
  /** The last tick of which `changes` is complete. It is below `lastTick` only if the trace omitted some. */
  auditedUntil: number;
}

export function record(loaded: Loaded, seed: string, run: number, trace: Trace): Recording {
  const changes = trace.events.filter(isChange);
  const lastTick = trace.frames.length - 1;
  return {
    loaded,
    seed,
    run,
    trace,
    lastTick,
    story: trace.events.filter((event) => !isChange(event)),
    changes,
    changesByName: groupBy(changes, (change) => change.name),
    lives: livesIn(trace),
    auditedUntil: trace.omittedChanges > 0 ? (trace.events.findLast(isOmittable)?.tick ?? START) - 1 : lastTick,
  };
}

const isOmittable = ({ type }: ReplayEvent): boolean => ["change", "move", "spawn", "remove"].includes(type);

function livesIn({ events }: Trace): Map<string, Life> {
  const lives = new Map<string, Life>();
  for (const event of events.filter(({ type }) => type === "spawn" || type === "remove")) {
    const { id, kind, tick, values } = event as ReplayEvent & Pick<Life, "kind" | "values"> & { id: string };
    if (values) lives.set(id, { kind, born: tick, removed: Infinity, values });
    else lives.set(id, { kind, born: START, ...lives.get(id), removed: tick });
  }
  return lives;
}

export function isChange(event: ReplayEvent): event is Change {
  return event.type === "change";
}

export function frameAt({ trace }: Recording, tick: number): Record<string, number | string> {
  return tick === START ? trace.start : trace.frames[tick];
}

/** "Day 12", as the terminal has it. */
export function tickLabel({ loaded }: Recording, tick: number): string {
  return tick === START ? "Start" : `${capitalised(loaded.model.tickName)} ${grouped(tick)}`;
}

/** How many of these, which are in order, have happened by the end of the tick. */
export function countUntil(items: readonly { tick: number }[], tick: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those of one tick. */
export function during<T extends { tick: number }>(items: readonly T[], tick: number): T[] {
  return items.slice(countUntil(items, tick - 1), countUntil(items, tick));
}
