import * as z from "zod";
import { entityKeys, kindKeys, rulesSchema } from "../../rules/schema.ts";
import { displayText, ignoredColumns, named, number, sheetPath, whole } from "../../scenario/fields.ts";
import { LIMITS } from "../../scenario/limits.ts";

const kind = z.strictObject({
  within: z.string().optional().describe("The kind that its entities lie within"),
  from: sheetPath.optional().describe('A sheet, such as "./units.csv", with an entity in each row'),
  ignore: ignoredColumns,
  ...kindKeys,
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
});

export type World = z.output<typeof worldSchema>;
