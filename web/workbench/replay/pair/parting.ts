// Where the two sides of one run part: the first difference that is not just the arithmetic of what was changed.
import { groupBy, sumOf } from "../../../../src/page/helpers.ts";
import type { EventCause, ReplayEvent } from "../../../../src/page/replay.ts";
import { dotted, leaves, type Table } from "../../../../src/page/scenario.ts";
import { type Change, during, frameAt, type Recording, START } from "../data/recording.ts";
import { seriesOf } from "../data/values.ts";
import { amountOf, wordsIn } from "./amounts.ts";

type Sides = readonly Recording[];

export interface Parting {
  tick: number;
  /** The value that parts, where the logs tell the same story. */
  name?: string;
}

/** What is known to differ by arithmetic, by the names that a formula would use. */
interface Drift {
  /** The changed numbers, and the values that have followed them. */
  words: Set<string>;
  /** Changed numbers that are 0 on one side, where a statement that uses them may do nothing. */
  zeros: Set<string>;
  /** The changed tables. A model's phase has the name of its table. */
  tables: Set<string>;
}

const wordOf = (path: string): string =>
  path.split(".").findLast((part) => !/^(\d+|start|value|min|max)$/.test(part)) ?? "";
const isSame = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));

function driftOfChange(sides: Sides): Drift {
  const [a, b] = sides.map(({ loaded, trace }) => {
    const stated = leaves(loaded.document as Table).map(([path, value]) => [dotted(path), value] as const);
    return new Map<string, unknown>([...stated, ...Object.entries(trace.inputs)]);
  });
  const paths = [...new Set([...a.keys(), ...b.keys()])].filter((path) => `${a.get(path)}` !== `${b.get(path)}`);
  return {
    words: new Set(paths.map(wordOf)),
    zeros: new Set(paths.filter((path) => !a.get(path) || !b.get(path)).map(wordOf)),
    tables: new Set(paths.map((path) => path.split(".")[0])),
  };
}

/** What happened, without the figures and the wording. */
function gistOf({ text, routine, cause, ...fields }: ReplayEvent): string {
  const isWord = (value: unknown): boolean => ["string", "boolean"].includes(typeof value);
  const cards = fields.type === "move" ? Object.entries(fields.cards as object).sort() : [];
  return JSON.stringify([...Object.values(fields).flat().filter(isWord), ...cards]);
}

function differsInEvents(sides: Sides, tick: number): boolean {
  const [a, b] = sides.map((side) => `${during(side.story, tick).map(gistOf)}`);
  return a !== b;
}

/** A value at its least or greatest may be held there by a bound, so that a statement leaves no change. */
function isAtExtreme(side: Recording, name: string, tick: number): boolean {
  const levels = (side.changesByName.get(name) ?? []).flatMap(({ from, to }) => [from, to]);
  const { at } = seriesOf(side, name);
  return [at(tick - 1), at(tick)].some(
    (now) => levels.every((level) => level <= now) || levels.every((level) => level >= now),
  );
}

/** Whether the change explains that one cause moved one value differently in this tick. One side may have no changes. */
function isArithmetic(sides: Sides, changes: readonly Change[][], drift: Drift): boolean {
  const [{ name, tick, cause }] = changes.flat();
  const quiet = sides.find((_, side) => changes[side].length === 0);
  if (cause.type === "phase") {
    const hasActed = (side: Recording): boolean =>
      side.changes.some((change) => change.tick <= tick && change.cause.id === cause.id);
    return !quiet || hasActed(quiet) || drift.tables.has(cause.id);
  }
  // These repeat an amount that was worked out, and judged, in an earlier tick.
  if (cause.timing && !quiet) return true;
  const amounts = changes.flatMap(([first], side) => (first ? amountOf(first.cause, sides[side].loaded.document) : []));
  const words = amounts.flatMap(wordsIn);
  const hasDrifted = drift.words.has(wordOf(name));
  if (quiet) return words.some((word) => drift.zeros.has(word)) || (hasDrifted && isAtExtreme(quiet, name, tick));
  if (amounts[0] !== amounts[1] || words.some((word) => drift.words.has(word))) return true;
  // A value that has drifted needs another amount to be set to the same number, or to reach its bound.
  const [a, b] = changes.map((own) => own[own.length - 1].to);
  return hasDrifted && (isSame(a, b) || sides.some((side) => isAtExtreme(side, name, tick)));
}

/** The first number that parts in this tick. Those that only drift are noted. */
function partingNumber(sides: Sides, tick: number, drift: Drift): string | undefined {
  const actOf = ({ key, id, entity, timing }: EventCause): string => `${key ?? id} ${entity} ${timing}`;
  const acts = sides.map((side) => groupBy(during(side.changes, tick), ({ name, cause }) => `${name} ${actOf(cause)}`));
  for (const act of new Set(acts.flatMap((side) => [...side.keys()]))) {
    const changes = acts.map((side) => side.get(act) ?? []);
    const [a, b] = changes.map((own) => sumOf(own, ({ from, to }) => to - from));
    if (isSame(a, b)) continue;
    const [{ name }] = changes.flat();
    if (!isArithmetic(sides, changes, drift)) return name;
    drift.words.add(wordOf(name));
  }
  return undefined;
}

/** Undefined if the sides differ only in their figures, or not at all. */
export function partingOf(sides: Sides): Parting | undefined {
  const drift = driftOfChange(sides);
  const lastTick = Math.min(...sides.map((side) => side.lastTick));
  for (let tick = START; tick <= lastTick; tick++) {
    if (differsInEvents(sides, tick)) return { tick };
    const [a, b] = sides.map((side) => frameAt(side, tick));
    // A model moves some values, such as the miles, without a change to tell of it.
    const isUntold = (name: string): boolean => tick === START || sides.every((side) => !side.changesByName.has(name));
    for (const name of Object.keys(a))
      if (`${a[name]}` !== `${b[name]}` && isUntold(name)) drift.words.add(wordOf(name));
    const name =
      Object.keys(a).find((name) => typeof a[name] === "string" && name in b && a[name] !== b[name]) ??
      (sides.every((side) => tick <= side.auditedUntil) ? partingNumber(sides, tick, drift) : undefined);
    if (name !== undefined) return { tick, name };
  }
  return undefined;
}
