// What the journey's picture is drawn from.

import type { Journey, ReplayEvent } from "../../../../src/page/replay.ts";
import { inLanguage } from "../../../../src/page/scenario.ts";
import { frameAt, type Recording } from "../data/recording.ts";
import { parameterAt } from "../data/values.ts";
import { type Highlight, highlightsOf, sharedMark } from "../marks.ts";
import type { Mark } from "../view.ts";

export interface Crossing {
  id: string;
  name: string;
  mile: number;
  /** Absent if the party never got there. */
  met?: ReplayEvent;
}

export interface Trail {
  miles: number;
  endgameMile?: number;
  /** In the order of the road. */
  crossings: Crossing[];
  /** Breakdowns and camps, at the mile where their day ended. */
  stops: (Highlight & { mile: number })[];
  boss?: ReplayEvent;
}

export const BREAKDOWN: Mark = { shape: "diamond", tone: "bad" };
export const CAMP: Mark = { shape: "circle", tone: "good" };

const OUTCOME_MARKS: Record<string, Mark> = {
  pass: { shape: "check", tone: "good" },
  detour: { shape: "turn", tone: "warn" },
  terminal: { shape: "cross", tone: "bad" },
};

export function markOf(event: ReplayEvent): Mark | undefined {
  switch (event.type) {
    case "crossing":
      return OUTCOME_MARKS[event.outcome as string];
    case "boss":
      return event.won ? { shape: "star", tone: "good" } : OUTCOME_MARKS.terminal;
    case "breakdown":
      return BREAKDOWN;
    case "day":
      return (event.tags as string[]).some((tag) => tag === "rest" || tag === "forage") ? CAMP : undefined;
    // One comes every few days, and they would bury the rest.
    case "card":
      return undefined;
    default:
      return sharedMark(event);
  }
}

export function journeyOf({ loaded }: Recording): Journey {
  return loaded.document as Journey;
}

export function mileAt(recording: Recording, tick: number): number {
  return frameAt(recording, tick).miles as number;
}

export function trailOf(recording: Recording): Trail {
  const { story, lastTick, loaded } = recording;
  const document = journeyOf(recording);
  const miles = parameterAt(recording, "route.miles", lastTick);
  const meetings = new Map(story.filter(({ type }) => type === "crossing").map((event) => [event.crossing, event]));
  const crossings = Object.entries(document.crossings).map(([id, { name }]): Crossing => {
    const met = meetings.get(id);
    const mile = parameterAt(recording, `crossings.${id}.mile`, met?.tick ?? lastTick);
    return { id, name: inLanguage(name, loaded.language) ?? id.replaceAll("_", " "), mile, met };
  });
  return {
    miles,
    endgameMile: document.endgame && parameterAt(recording, "endgame.miles", lastTick),
    crossings: crossings.filter(({ mile, met }) => met || mile <= miles).sort((a, b) => a.mile - b.mile),
    stops: highlightsOf(story, markOf)
      .filter(({ mark }) => mark === BREAKDOWN || mark === CAMP)
      .map((stop) => ({ ...stop, mile: mileAt(recording, stop.tick) })),
    boss: story.find(({ type }) => type === "boss"),
  };
}

/** The picture gives nothing away before it has happened. */
export function ifPast(event: ReplayEvent | undefined, tick: number): ReplayEvent | undefined {
  return event && event.tick <= tick ? event : undefined;
}
