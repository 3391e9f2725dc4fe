// A term of office, as its recording tells it.

import { capitalised } from "../../../../src/page/helpers.ts";
import type { Nation } from "../../../../src/page/nation.ts";
import type { ReplayEvent } from "../../../../src/page/replay.ts";
import { inLanguage } from "../../../../src/page/scenario.ts";
import { frameAt, type Recording } from "../data/recording.ts";
import { type Series, seriesOf } from "../data/values.ts";
import { sharedMark } from "../marks.ts";
import type { Mark } from "../view.ts";

export const SHOWN = ["opinion", "stability", "order", "civil_rights", "economy", "hard_power", "soft_power"];

export const nationOf = ({ loaded }: Recording): Nation => loaded.document as Nation;

export const labelOf = (id: string): string =>
  ["gdp", "vat"].includes(id) ? id.toUpperCase() : capitalised(id.replaceAll("_", " "));

export const readerAt =
  (recording: Recording, tick: number) =>
  (name: string): number =>
    frameAt(recording, tick)[name] as number;

export const labelled = (recording: Recording, names: readonly string[]): Series[] =>
  names.map((name) => ({ ...seriesOf(recording, name), title: labelOf(name) }));

export const eventsOf = ({ story }: Recording, wanted: string): ReplayEvent[] =>
  story.filter(({ type }) => type === wanted);

const MARKS = new Map<string, Mark>([
  ["warning", { shape: "cross", tone: "bad" }],
  ["decision", { shape: "diamond", tone: "neutral" }],
  ["verdict", { shape: "star", tone: "accent" }],
]);

/** A card that comes every week is no highlight. */
export function markOf(event: ReplayEvent): Mark | undefined {
  if (event.type === "card" && event.deck === "weekly") return undefined;
  return MARKS.get(event.type) ?? sharedMark(event);
}

/** The log has hundreds of cards, so it gives only each one's title and answer. */
export function textOf(event: ReplayEvent, recording: Recording): string {
  if (event.type === "decision") return `${labelOf(event.id as string)} set.`;
  if (event.type !== "card") return event.text;
  const { title, options } = nationOf(recording).cards[event.id as string];
  const answer = event.option === null ? [] : [options?.[event.option as string].label ?? `${event.option}`];
  return [title ?? `${event.id}`, ...answer].map((text) => inLanguage(text, recording.loaded.language)).join(" → ");
}
