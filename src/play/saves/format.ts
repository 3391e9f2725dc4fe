// A save's format, and the checks that need no scenario.
import * as z from "zod";
import { Fault, FIRST_LOOKAHEAD_BRANCH, FOREVER, MAX_REPLIES } from "../../generated/layout.ts";
import { byName } from "../../rules/records.ts";
import { dotted, isTable, type Table } from "../../scenario/data.ts";
import { explainIssue } from "../../scenario/explain.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { InputError, type Problem } from "../../scenario/problem.ts";

export const SAVE_FORMAT = 1;

/** By format: what turns a save of that format into one of the next. Raising `SAVE_FORMAT` needs an entry here. */
const MIGRATIONS: Record<number, (save: Table) => Table> = {};

/** In all of a save's tables and lists together. */
const MAX_SAVED_VALUES = 5_000_000;
const MAX_PROBLEMS = 20;

export const FAULTS: Map<string, number> = byName(Fault);

const name = z.string();
const number = z.number();
const ticks = z.int().min(0).max(FOREVER);

/** The statement behind an effect, in words, so that it outlives the card that held it. */
const cause = z.strictObject({ key: name, statement: name, entity: name.optional(), list: name.optional() }).optional();
const modifier = { target: name, add: number, multiply: number, cause };

const effect = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("share"), target: name, amount: number, ticks, cause }),
  z.strictObject({ type: z.literal("modifier"), ...modifier, ticks }),
  z.strictObject({ type: z.literal("held"), ...modifier, incident: name, scope: name }),
  z.strictObject({ type: z.literal("start"), incident: name, scope: name, ticks, cause }),
  z.strictObject({ type: z.literal("deal"), card: name, ticks, cause }),
]);

const waiting = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("card"), id: name, deck: name, luck: z.number().min(0).lt(1) }),
  z.strictObject({ type: z.literal("decision"), id: name }),
]);

const upTo = (max: number): z.ZodInt => z.int().min(0).max(max);

const branch = upTo(FIRST_LOOKAHEAD_BRANCH - 1);
const ask = z.int().min(1).max(FOREVER);

/** The rest of the save is then the state from which `from` was played. */
const choice = z.strictObject({
  id: name,
  player: name,
  /** Which of the choices met since, from 1. */
  ask,
  branch,
  from: z.discriminatedUnion("type", [
    z.strictObject({ type: z.enum(["start", "tick"]) }),
    z.strictObject({ type: z.literal("answer"), answer: z.union([name, z.record(name, number)]).optional() }),
    z.strictObject({ type: z.literal("rest"), deck: ticks, decision: ticks }),
  ]),
  replies: z.array(z.strictObject({ ask, option: name.optional(), branch })).max(MAX_REPLIES),
});
export type SavedChoice = z.output<typeof choice>;

const index = upTo(2 * LIMITS.entities);

const roster = z.strictObject({
  /** The number in the next newcomer's id. */
  next: upTo(2_000_000_000),
  newcomers: z.array(z.strictObject({ id: name, index, within: name.optional() })),
  /** Of the declared entities. */
  removed: z.array(name),
  /** Indexes that stay out of use until the next tick. */
  vacated: z.array(index),
});

const schema = z.strictObject({
  format: z.literal(SAVE_FORMAT),
  engine: name,
  scenario: z.strictObject({ name, model: name, hash: name }),
  seed: name,
  run: upTo(LIMITS.runs - 1),
  branch,
  human: z.array(name).optional(),
  ticks: upTo(LIMITS.ticks),
  waiting: waiting.optional(),
  choice: choice.optional(),
  ending: name.optional(),
  error: z
    .strictObject({ fault: z.enum([...FAULTS.keys()]), tick: z.int().min(-1).max(LIMITS.ticks), cause })
    .optional(),
  values: z.record(name, z.unknown()),
  records: z.record(name, z.record(name, z.unknown())),
  /** By name, the copies of each design. */
  piles: z.record(name, z.record(name, upTo(LIMITS.cards))).optional(),
  /** By kind. */
  rosters: z.record(name, roster).optional(),
  effects: z.array(effect),
  /** By target: where its shares will end, and what the last of them wrote. */
  spreads: z.record(name, z.strictObject({ goal: number, written: number })),
  /** By target, for more modifiers than the core folds afresh: their running totals. */
  totals: z.record(name, z.strictObject({ add: number, multiply: number, undone: ticks })),
});

/** A game between two calls, as plain JSON. */
export interface SavedGame {
  format: number;
  engine: string;
  scenario: { name: string; model: string; hash: string };
  seed: string;
  run: number;
  ticks: number;
  ending?: string;
  /** Its state, which only `play` needs to understand. */
  [part: string]: unknown;
}

export type Save = z.output<typeof schema>;
export type SavedEffect = Save["effects"][number];
export type SavedCause = z.output<typeof cause>;

export function saveError(problems: readonly Problem[]): InputError {
  return new InputError(problems.slice(0, MAX_PROBLEMS).map((problem) => ({ file: "save", ...problem })));
}

/** Brings an older save up to date, and refuses one whose shape is wrong. */
export function readSave(data: unknown): Save {
  if (!isTable(data) || !Number.isInteger(data.format) || (data.format as number) < 1) {
    const hint = typeof data === "string" ? "; parse the JSON first" : "";
    throw saveError([{ message: `this is not a saved game${hint}` }]);
  }
  if ((data.format as number) > SAVE_FORMAT) {
    const message = `format ${data.format} is newer than this version of Tickwright, which reads format ${SAVE_FORMAT}`;
    throw saveError([{ key: "format", message }]);
  }
  checkSize(data);

  let save = data;
  for (let format = data.format as number; format < SAVE_FORMAT; format++) save = MIGRATIONS[format](save);
  const issues = schema.safeParse(save).error?.issues.slice(0, MAX_PROBLEMS) ?? [];
  const findings = issues.flatMap((issue) => explainIssue(issue, [], save, schema));
  if (findings.length > 0) throw saveError(findings.map(({ path, message }) => ({ key: dotted(path), message })));
  // The schema's own copy would lack a var called `__proto__`.
  return save as Save;
}

/** Also ends the walk of an object that holds itself. */
function checkSize(data: Table): void {
  const pending: object[] = [data];
  let count = 0;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const items = Array.isArray(next) ? next : Object.values(next);
    count += items.length;
    if (count > MAX_SAVED_VALUES)
      throw saveError([{ message: `a save is limited to ${grouped(MAX_SAVED_VALUES)} values` }]);
    for (const item of items) if (typeof item === "object" && item !== null) pending.push(item);
  }
}
