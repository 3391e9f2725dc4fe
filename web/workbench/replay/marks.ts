// Which events stand out.
import { groupBy } from "../../../src/page/helpers.ts";
import type { ReplayEvent } from "../../../src/page/replay.ts";
import type { Mark, View } from "./view.ts";

export interface Highlight {
  tick: number;
  event: ReplayEvent;
  mark: Mark;
}

const SHARED_MARKS = new Map<string, Mark>([
  ["incident.raised", { shape: "triangle", tone: "warn" }],
  ["card", { shape: "square", tone: "accent" }],
  ["spawn", { shape: "circle", tone: "good" }],
  ["remove", { shape: "cross", tone: "neutral" }],
  ["ending", { shape: "flag", tone: "neutral" }],
]);

/** The marks of the events that every model has. */
export function sharedMark(event: ReplayEvent): Mark | undefined {
  return event.type === "ending" && event.id === "error"
    ? { shape: "cross", tone: "bad" }
    : SHARED_MARKS.get(event.type);
}

export function highlightsOf(story: readonly ReplayEvent[], markOf: View["markOf"]): Highlight[] {
  return story.flatMap((event) => {
    const mark = markOf(event);
    return mark ? [{ tick: event.tick, event, mark }] : [];
  });
}

/** Those that fit at least one place apart. Where several would overlap, the rarest shape stays. */
export function thinned<T extends Highlight>(highlights: readonly T[], placeOf: (highlight: T) => number): T[] {
  const byShape = groupBy(highlights, ({ mark }) => mark.shape);
  const rarestFirst = [...byShape.values()].sort((a, b) => a.length - b.length).flat();
  const taken = new Map<number, T>();
  for (const highlight of rarestFirst) {
    const place = placeOf(highlight);
    const neighbours = [-1, 0, 1].map((offset) => taken.get(Math.floor(place) + offset));
    if (neighbours.every((other) => !other || Math.abs(placeOf(other) - place) >= 1))
      taken.set(Math.floor(place), highlight);
  }
  return [...taken.values()].sort((a, b) => a.tick - b.tick);
}
