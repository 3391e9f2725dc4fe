// Building blocks of every schema. Bounds are inclusive, because a drawn or modified number is clamped to them.
import * as z from "zod";

// A page with a strict content security policy forbids the functions that zod would otherwise generate.
z.config({ jitless: true });

export const ID = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export const id = z.string().regex(ID, "an id is letters, digits and underscores, and does not start with a digit");

export const number = z.number();
export const amount = z.number().min(0);
export const probability = z.number().min(0).max(1);
export const whole = z.int().min(0);

/** These two are recognised by identity, so that messages can tell a formula from text, and a number from a name. */
export const formulaText = z.string();
export const numberAsText = z.number();

/** A formula's text. A bare number or truth value is a formula too. */
export const formula = z.union([formulaText, z.number(), z.boolean()]);
export type FormulaSource = z.output<typeof formula>;

/** A number, which then has a path of its own, or a formula. */
export function numberOrFormula(range: z.ZodNumber = number): z.ZodUnion<[z.ZodNumber, z.ZodString]> {
  return z.union([range, formulaText]);
}

/** The key of a table of paths, also recognised by identity. */
export const pathKey = z.string();

/** Also recognised by identity: one statement of a list, and a whole list as one string. */
export const statementText = z.string();
export const scriptText = z.string();

export const statements = z.union([z.array(statementText), scriptText]);
export type Statements = string | readonly string[];

/** Recognised by identity, so that an editor can offer the sheets at hand. */
export const sheetPath = z.string();

export const ignoredColumns = z.array(z.string()).optional().describe("Headings of its sheet to pass over");

export const displayText = z.union([
  z.string(),
  numberAsText,
  z.record(z.string().regex(/^[a-z]{2,3}(-[A-Za-z0-9]+)*$/, "expected a language code, such as en or fr"), z.string()),
]);
export type DisplayText = string | number | Record<string, string>;

/** The text in this language, as `fr-CA` or else `fr`; failing that in English, or in the first language by code. */
export function inLanguage(text: DisplayText | undefined, language: string): string | undefined {
  if (typeof text !== "object") return text?.toString();
  const codes = [language, language.split("-")[0], "en", ...Object.keys(text).sort()];
  return text[codes.find((code) => Object.hasOwn(text, code)) ?? ""];
}

/** By the schema of a named table's keys, which copies of the table share. */
export const NAMED_TABLES = new WeakMap<z.core.$ZodType, ((entry: never) => boolean) | undefined>();

/**
 * A table of things that the user names. An entry counts as unused while nothing names it, unless it has keys that
 * it cannot do without, or `playsUnnamed` says that it takes part all the same.
 */
export function named<T extends z.ZodType>(
  entry: T,
  playsUnnamed?: (entry: z.output<T>) => boolean,
): z.ZodRecord<z.ZodString, T> {
  const key = id.clone();
  NAMED_TABLES.set(key, playsUnnamed);
  return z.record(key, entry);
}

export const always = (): boolean => true;
