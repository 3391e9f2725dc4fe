// What The Desk saves of a term besides the engine's state. Its keys are the save format.

import * as z from "zod";
import { PRONOUNS } from "../../../src/models/nation/display.ts";
import { WARNINGS } from "../text/desk.ts";
import { keysOf, MEASURES } from "../text/names.ts";

export const MAX_NAME_LENGTH = 28;

const measure = z.enum(keysOf(MEASURES));
const day = z.int().min(0).max(100_000);

const decision = z.object({
  day,
  card: z.string(),
  option: z.string(),
  weight: z.number().min(0),
  effects: z.array(z.object({ measure, change: z.number() })).max(3),
});
export type CardChoice = z.output<typeof decision>;

const telegram = z.union([z.object({ danger: z.enum(keysOf(WARNINGS)) }), z.object({ incident: z.string() })]);
export type Telegram = z.output<typeof telegram>;

export const journalSchema = z.object({
  country: z.string().min(1).max(MAX_NAME_LENGTH),
  pronouns: z.enum(PRONOUNS),
  /** A reading at the start, and one after each week. */
  history: z.record(measure, z.array(z.number()).min(1).max(2000)),
  decisions: z.array(decision),
  /** Those not yet acknowledged. */
  telegrams: z.array(telegram),
  /** Those that were, oldest first. */
  filed: z.array(z.object({ day, telegram })).default([]),
  /** The changes to a budget that waits to be signed. */
  draft: z.record(z.string(), z.number()).default({}),
  /** Whether the player has gone on from the ending to the review. */
  isReviewing: z.boolean().default(false),
  /** The latest incident, for the newspaper. */
  event: z.object({ incident: z.string(), day }).optional(),
});
export type Journal = z.output<typeof journalSchema>;
