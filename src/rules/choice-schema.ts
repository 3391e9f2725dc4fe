// The keys of choices, and of the players who make them.
import * as z from "zod";
import { always, displayText, formula, named, numberOrFormula, statements } from "../scenario/fields.ts";
import { LIMITS } from "../scenario/limits.ts";

/** Of a card too. */
export const option = z.strictObject({
  label: displayText.optional().describe("What a replay calls it"),
  when: formula.optional().describe("It may be chosen only while this holds"),
  effects: statements.optional().describe("Runs when it is chosen"),
  score: numberOrFormula().optional().describe('The "best" answer is the one with the highest score'),
});

const each = z.string().optional().describe("A kind, pile or link: it is one option for each entity that this covers");

export const choice = z.strictObject({
  scope: z.string().optional().describe('"world", or the kind whose entities make it'),
  options: named(option.extend({ each }), always).describe("What may be chosen"),
});

export const player = z.strictObject({
  policy: z.enum(["best", "random", "search", "perfect"]).optional().describe('How it chooses. "best" if left out'),
  goal: formula.optional().describe("What it tries to make large, as the run ends. By default, winning"),
  rollouts: z
    .int()
    .min(1)
    .max(LIMITS.rollouts)
    .optional()
    .describe("Of a search, for each open option. 200 if left out"),
  playout: z.enum(["best", "random"]).optional().describe("How everyone plays inside its rollouts"),
  horizon: z.int().min(1).max(LIMITS.ticks).optional().describe("Ticks after which a rollout stops, and goal is read"),
  without: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe('Options that it may not take while another is open, as "throw.hold"'),
});
export type PlayerKeys = z.output<typeof player>;
