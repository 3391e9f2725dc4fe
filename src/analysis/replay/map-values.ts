// One value of a linked kind, for each of its entities through a run.
import type { LinkMap } from "../../engine/maps.ts";
import type { ReplayEvent } from "../../engine/replay.ts";

export interface MapValues {
  /** The least and the greatest that any entity had as a tick closed. */
  low: number;
  high: number;
  /** Those that changed any, after -1 for the start. */
  ticks: number[];
  /** In the order of the map's entities, at the end of this tick. NaN for one that has been removed. */
  at(tick: number): number[];
}

type Step = { tick: number; place: number; value: number };

/** Without a value, each entity is 0 while it exists. */
export function mapValues(map: LinkMap, name: string | undefined, events: readonly ReplayEvent[]): MapValues {
  const places = new Map(map.entities.map((id, place) => [`entities.${id}.${name}`, place]));
  const steps: Step[] = [];
  const start = name === undefined ? map.entities.map(() => 0) : [...map.start[name]];
  for (const event of events) {
    const key = event.type === "remove" ? `entities.${event.id}.${name}` : event.type === "change" && event.name;
    const place = places.get(key as string);
    if (place === undefined) continue;
    const value = event.type === "remove" ? Number.NaN : (event.to as number);
    if (event.type === "remove") places.delete(key as string);
    if (event.tick < 0) start[place] = value;
    else steps.push({ tick: event.tick, place, value });
  }

  const closing = [...new Map(steps.map((step) => [`${step.tick} ${step.place}`, step])).values()];
  const known = [...start, ...closing.map(({ value }) => value)].filter(Number.isFinite);
  return {
    low: known.reduce((low, value) => Math.min(low, value), known[0] ?? 0),
    high: known.reduce((high, value) => Math.max(high, value), known[0] ?? 0),
    ticks: [-1, ...new Set(closing.map(({ tick }) => tick))],
    at(tick) {
      const values = [...start];
      for (let next = 0; closing[next]?.tick <= tick; next++) values[closing[next].place] = closing[next].value;
      return values;
    },
  };
}

/** Where a value lies from the least to the greatest, from 0 to 1. */
export function shareOf({ low, high }: MapValues, value: number): number {
  return high > low ? (value - low) / (high - low) : 0;
}
