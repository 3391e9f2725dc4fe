import * as z from "zod";
import { entityKeys, kindKeys, rulesSchema } from "../../rules/schema.ts";
import { displayText, ID, ignoredColumns, named, number, sheetPath, whole } from "../../scenario/fields.ts";
import { LIMITS } from "../../scenario/limits.ts";

const copies = whole.max(LIMITS.cards);

const pile = z.strictObject({
  of: z.string().describe("The kind whose entities are its designs of card"),
  start: z
    .union([copies, z.record(z.string().regex(ID, "a design goes by its id, such as dire_wolf"), copies)])
    .optional()
    .describe("Its copies of each design, or one number for every design. Empty if left out"),
  refill: z.string().optional().describe("A pile whose cards all move here when a random take finds this one empty"),
  hidden: z
    .union([z.boolean(), z.enum(["own"])])
    .optional()
    .describe('true: only its owner knows what it holds. "own": others know what its hidden piles hold between them'),
});
export type PileTable = z.output<typeof pile>;

const side = z.int().min(1).max(LIMITS.entities);

const link = z.strictObject({
  of: z.string().describe("The kind whose entities it joins"),
  pairs: z
    .array(z.tuple([z.string(), z.string()]))
    .optional()
    .describe("The ids of each two neighbours"),
  from: sheetPath.optional().describe('A sheet, such as "./roads.csv", with a pair in each row'),
  grid: z.tuple([side, side]).optional().describe("[width, height]: the entities lie in rows, with four neighbours"),
  directed: z.boolean().optional().describe("true makes each pair lead only from its first to its second"),
});
export type LinkTable = z.output<typeof link>;

const kind = z.strictObject({
  within: z.string().optional().describe("The kind that its entities lie within"),
  from: sheetPath.optional().describe('A sheet, such as "./units.csv", with an entity in each row'),
  ignore: ignoredColumns,
  capacity: whole
    .max(LIMITS.entities)
    .optional()
    .describe("Lets spawn make its entities, up to this many at once, declared ones included"),
  ...kindKeys,
  piles: named(pile).optional().describe("Piles of cards that each of its entities has"),
});

const entity = z.strictObject({
  kind: z.string().describe("Its kind"),
  name: displayText.optional().describe("What stories call it. Its id if left out"),
  within: z
    .string()
    .optional()
    .describe("The entity that it lies within. Within one that has copies, each copy gets its own"),
  order: number.optional().describe("Entities of a kind run by order, then id. 0 if left out"),
  count: whole.max(LIMITS.entities).optional().describe("Makes copies, called ID_0, ID_1 and so on"),
  ...entityKeys,
});
export type Entity = z.output<typeof entity>;

export const worldSchema = rulesSchema.extend({
  kinds: named(kind).prefault({}).describe("Types of entity, with their state and behaviour"),
  entities: named(entity).prefault({}).describe("The things in the world"),
  piles: named(pile).optional().describe("The world's piles of cards"),
  links: named(link).optional().describe("Which entities are neighbours"),
});

export type World = z.output<typeof worldSchema>;
