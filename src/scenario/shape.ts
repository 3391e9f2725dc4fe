// Looks up a schema by path.
import * as z from "zod";
import { isTable, type Path } from "./data.ts";
import { formula, NAMED_TABLES, numberAsText } from "./fields.ts";

export interface Range {
  low: number;
  high: number;
  whole: boolean;
  /** It moves by multiples of this. */
  step?: number;
}

const opened = new WeakMap<z.core.$ZodType, z.core.$ZodType[]>();

/** The plain schemas that a value here may match, with optionals, defaults and unions opened up. */
function alternatives(schema: z.core.$ZodType | undefined): z.core.$ZodType[] {
  if (!schema) return [];
  if (!opened.has(schema)) opened.set(schema, open(schema));
  return opened.get(schema) as z.core.$ZodType[];
}

function open(schema: z.core.$ZodType): z.core.$ZodType[] {
  if (schema instanceof z.ZodUnion)
    return schema.options.filter((option) => option !== numberAsText).flatMap(alternatives);
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return alternatives(schema.unwrap());
  }
  return [schema];
}

function child(schema: z.core.$ZodType, key: string | number): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodObject) return Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined;
  if (schema instanceof z.ZodRecord) return schema.valueType;
  if (schema instanceof z.ZodArray) return schema.element;
  if (schema instanceof z.ZodTuple) return schema.def.items[Number(key)];
  return undefined;
}

/** What the value at this key may match, in a table or list that matches one of these. */
export function schemasUnder(parents: readonly z.core.$ZodType[], key: string | number): z.core.$ZodType[] {
  if (parents.length === 1) return alternatives(child(parents[0], key));
  return parents.flatMap((parent) => alternatives(child(parent, key)));
}

export function schemasAt(root: z.ZodType, path: Path): z.core.$ZodType[] {
  // A variant has the keys of a scenario.
  return (path[0] === "variants" && path.length > 1 ? path.slice(2) : path).reduce(schemasUnder, alternatives(root));
}

export function keysAt(root: z.ZodType, path: Path): string[] {
  return schemasAt(root, path).flatMap((schema) => (schema instanceof z.ZodObject ? Object.keys(schema.shape) : []));
}

/** The key's own schema, still in the wrappers that hold its description and its default. */
export function fieldAt(root: z.ZodType, path: Path): z.ZodType | undefined {
  const fields = schemasAt(root, path.slice(0, -1)).map((schema) => child(schema, path[path.length - 1]));
  return fields.find(Boolean) as z.ZodType | undefined;
}

/** Undefined if no number may stand here. */
export function rangeAt(root: z.ZodType, path: Path): Range | undefined {
  const schema = schemasAt(root, path).find((found) => found instanceof z.ZodNumber);
  return schema && { low: schema.minValue ?? -Infinity, high: schema.maxValue ?? Infinity, whole: schema.isInt };
}

/** The few values that may stand here, if the schema lists them. */
export function choicesAt(root: z.ZodType, path: Path): (string | number | boolean)[] {
  return schemasAt(root, path).flatMap((schema): (string | number | boolean)[] =>
    schema instanceof z.ZodEnum ? schema.options : schema instanceof z.ZodBoolean ? [false, true] : [],
  );
}

export function isNamedTable(schema: z.core.$ZodType): schema is z.ZodRecord {
  return schema instanceof z.ZodRecord && NAMED_TABLES.has(schema.keyType);
}

/**
 * Whether this entry of a named table takes part though nothing names it. "always" is for one that nobody adds by
 * accident, because it must be given a formula or some other key that is more than a label.
 */
export function actsAlone(tables: readonly z.core.$ZodType[], entry: unknown): boolean | "always" {
  const table = tables.find(isNamedTable);
  if (!table) return false;
  const forms = alternatives(table.valueType);
  const fields = forms.flatMap((form) => (form instanceof z.ZodObject ? Object.values<z.ZodType>(form.shape) : []));
  const isEssential = (field: z.ZodType): boolean =>
    !field.safeParse(undefined).success && !field.safeParse({ en: "a label" }).success;
  const isFormula = formula.options.every((option) => forms.includes(option));
  if (isFormula || (isTable(entry) && fields.some(isEssential))) return "always";
  return NAMED_TABLES.get(table.keyType)?.(entry as never) ?? false;
}

/** Some value that the schema accepts, to stand in for a bad one while the rest is checked. */
export function placeholder(schema: z.core.$ZodType): unknown {
  const [first] = alternatives(schema);
  if (first instanceof z.ZodNumber) return Math.min(Math.max(1, first.minValue ?? 1), first.maxValue ?? 1);
  if (first instanceof z.ZodString) return "0";
  if (first instanceof z.ZodBoolean) return true;
  if (first instanceof z.ZodEnum) return first.options[0];
  if (first instanceof z.ZodLiteral) return first.value;
  if (first instanceof z.ZodArray) return [];
  if (first instanceof z.ZodTuple) return first.def.items.map(placeholder);
  if (!(first instanceof z.ZodObject)) return {};
  const required = Object.entries<z.ZodType>(first.shape).filter(([, field]) => !field.safeParse(undefined).success);
  return Object.fromEntries(required.map(([key, field]) => [key, placeholder(field)]));
}
