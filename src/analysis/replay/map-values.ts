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
  return throughSteps(start, steps);
}

/** How many of one kind of piece stand at each place. */
export function pieceCounts(
  map: LinkMap,
  pieces: LinkMap["pieces"][number],
  events: readonly ReplayEvent[],
): MapValues {
  const placeOf = new Map(Object.entries(pieces.start).map(([id, place]) => [`entities.${id}.${pieces.value}`, place]));
  const counts = map.entities.map(() => 0);
  for (const place of placeOf.values()) if (place in counts) counts[place]++;
  const [start, steps]: [number[], Step[]] = [[...counts], []];
  const add = (tick: number, place: number | undefined, amount: number): void => {
    if (place === undefined || !(place in counts)) return;
    counts[place] += amount;
    steps.push({ tick, place, value: counts[place] });
  };

  for (const { tick, type, id, kind, name, to, values } of events) {
    const isOwn = (type === "spawn" || type === "remove") && kind === pieces.kind;
    const key = isOwn ? `entities.${id}.${pieces.value}` : (name as string);
    if (tick < 0 || !(isOwn || (type === "change" && placeOf.has(key)))) continue;
    const place = type === "spawn" ? (values as Record<string, number>)[pieces.value] : (to as number | undefined);
    add(tick, placeOf.get(key), -1);
    add(tick, place, 1);
    if (place === undefined) placeOf.delete(key);
    else placeOf.set(key, place);
  }
  return throughSteps(start, steps);
}

function throughSteps(start: readonly number[], steps: readonly Step[]): MapValues {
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
