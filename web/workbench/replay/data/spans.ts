// Stretches of time: incidents in their scopes, and runs of like frames.
import { groupBy } from "../../../../src/page/helpers.ts";
import { countUntil, type Recording } from "./recording.ts";
import type { Series } from "./values.ts";

/** From the end of `tick` to the end of `end`, which is Infinity if the run ended first. */
export interface Span {
  tick: number;
  end: number;
}

export interface IncidentLane {
  scope: string;
  id: string;
  spans: Span[];
}

/** One lane for each incident in each scope where it happened: the world's first, then in the entities' own order. */
export function incidentLanes({ story, loaded }: Recording): IncidentLane[] {
  const events = story.filter(({ type }) => type === "incident.raised" || type === "incident.resolved");
  const lanes = [...groupBy(events, ({ scope, id }) => `${scope} ${id}`).values()].map((turns): IncidentLane => {
    const spans: Span[] = [];
    for (const { type, tick } of turns) {
      if (type === "incident.raised") spans.push({ tick, end: Infinity });
      else spans[spans.length - 1].end = tick;
    }
    return { scope: turns[0].scope as string, id: turns[0].id as string, spans };
  });
  const scopes = [...loaded.compiled.symbols.kinds.values()].flatMap((kind) => kind.entities);
  const places = new Map(scopes.map((scope, index) => [scope, index]));
  return lanes.sort((a, b) => (places.get(a.scope) ?? -1) - (places.get(b.scope) ?? -1));
}

export function isActive(spans: readonly Span[], tick: number): boolean {
  const latest = spans[countUntil(spans, tick) - 1];
  return latest !== undefined && tick < latest.end;
}

/** For each incident, the number of scopes in which it is active. */
export function activeCounts(lanes: readonly IncidentLane[], lastTick: number): Series[] {
  const inOrder = (ticks: number[]): { tick: number }[] =>
    ticks
      .filter(Number.isFinite)
      .sort((a, b) => a - b)
      .map((tick) => ({ tick }));
  return [...groupBy(lanes, ({ id }) => id)].map(([name, group]) => {
    const spans = group.flatMap((lane) => lane.spans);
    const [starts, ends] = [inOrder(spans.map(({ tick }) => tick)), inOrder(spans.map(({ end }) => end))];
    return { name, until: lastTick, at: (tick) => countUntil(starts, tick) - countUntil(ends, tick) };
  });
}

/** For each value that a column of the frames takes, the ticks that have it. A tick spans from the end of the last. */
export function spansByValue({ trace }: Recording, column: string): Map<string, Span[]> {
  const groups = groupBy(trace.frames, (frame) => String(frame[column]));
  const spanOf = ({ tick }: { tick: number }): Span => ({ tick: tick - 1, end: tick });
  return new Map([...groups].map(([value, frames]) => [value, frames.map(spanOf)]));
}

/** Joins spans that are no more than `gap` ticks apart. */
export function joined(spans: readonly Span[], gap: number): Span[] {
  const result: Span[] = [];
  for (const span of spans) {
    const last = result.at(-1);
    if (last && span.tick - last.end <= gap) last.end = span.end;
    else result.push({ ...span });
  }
  return result;
}
