// What an editor needs to complete and check one scenario file, of any model.
import * as z from "zod";
import type { Model } from "../rules/model.ts";
import { param } from "../rules/schema.ts";
import { ID, pathKey } from "../scenario/fields.ts";
import { BASE } from "../scenario/variants.ts";
import { MODELS } from "./index.ts";

type Schema = z.core.JSONSchema.JSONSchema;

/** `ID`, for validators that lack Unicode classes. */
const PORTABLE_ID = "^([A-Za-z_]|[^\\x00-\\x7f])(\\w|[^\\x00-\\x7f])*$";

const COMMON_KEYS: Record<string, Schema> = {
  $schema: { type: "string", description: "Where an editor finds this schema" },
  model: { type: "string", enum: [...MODELS.keys()], description: "The model that runs it" },
  variants: {
    type: "object",
    description: "Overlays with a name, for --variant. check and tune take each",
    propertyNames: { pattern: PORTABLE_ID, not: { const: BASE } },
    additionalProperties: { $ref: "#" },
  },
  extends: {
    description: "Presets, and files that start with ./ or ../, to merge beneath this one",
    anyOf: [{ type: "array", items: { type: "string" } }, { type: "string" }],
  },
};

/** A file is one layer of a scenario, so any key may be left to another. */
function loosen({ zodSchema, jsonSchema, path }: { zodSchema: unknown; jsonSchema: Schema; path: unknown[] }): void {
  delete jsonSchema.required;
  if (typeof jsonSchema.default === "object" && !Array.isArray(jsonSchema.default)) delete jsonSchema.default;
  // Its default is each model's own.
  if (path.at(-1) === "max_ticks") delete jsonSchema.default;
  if (jsonSchema.pattern === ID.source) jsonSchema.pattern = PORTABLE_ID;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  // A bare name is laid over another layer's table.
  if (zodSchema === param) jsonSchema.anyOf?.push({ type: "string" });
  if (!(zodSchema instanceof z.ZodRecord) || zodSchema.keyType !== pathKey) return;
  // A path without quotes reads as nested tables.
  jsonSchema.additionalProperties = { anyOf: [jsonSchema.additionalProperties as Schema, { type: "object" }] };
}

async function keysOf(open: () => Promise<Model>): Promise<Record<string, Schema>> {
  const { properties } = z.toJSONSchema((await open()).schema, { io: "input", target: "draft-7", override: loosen });
  return { ...(properties as Record<string, Schema>), ...COMMON_KEYS };
}

/**
 * Every model's keys stand side by side, because an overlay names no model, and because editors explain a mistake
 * badly under a choice of whole schemas. A file that names its model is held to that model's keys.
 */
export async function jsonSchema(): Promise<Schema> {
  const models = await Promise.all([...MODELS].map(async ([name, open]) => ({ name, keys: await keysOf(open) })));
  const properties: Record<string, Schema> = {};
  for (const key of new Set(models.flatMap(({ keys }) => Object.keys(keys)))) {
    const given = models.map(({ keys }) => keys[key]).filter(Boolean);
    const forms = [...new Map(given.map((form) => [JSON.stringify(form), form])).values()];
    properties[key] = forms.length === 1 ? forms[0] : { description: forms.at(-1)?.description, anyOf: forms };
  }
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Tickwright scenario",
    description: "A scenario, or one layer of one. `tickwright validate` also checks its formulas and names.",
    type: "object",
    properties,
    additionalProperties: false,
    allOf: models.map(({ name, keys }) => ({
      if: { properties: { model: { const: name } }, required: ["model"] },
      // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's word.
      then: { propertyNames: { enum: Object.keys(keys) } },
    })),
  };
}
