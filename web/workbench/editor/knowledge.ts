// What the editor can say about a key, all of it read from the model's schema and the loaded scenario.
import * as z from "zod";
import { expectation } from "../../../src/page/editor.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import {
  dotted,
  fieldAt,
  formulaText,
  type Path,
  schemasAt,
  scriptText,
  statementText,
  type Table,
} from "../../../src/page/scenario.ts";
import type { Draft } from "../draft/draft.ts";

export interface Knowledge {
  /** The text being edited. */
  file: string;
  /** The user's other files. */
  files: readonly string[];
  schema: z.ZodType;
  /** The last version without errors. */
  loaded?: Loaded;
  /** The draft, if it may differ from that version, and its texts merged as they stand. */
  unchecked?: Draft;
  present?: Table;
}

export interface KeyHelp {
  description?: string;
  expected: string;
  fallback?: string;
}

/** Merging uses it up, so no schema has it. */
const EXTENDS: KeyHelp = {
  description: "Presets and files to start from, merged left to right. A file starts with ./",
  expected: "a list in [brackets]",
};

/** Undefined for a key that the schema lacks. */
export function helpFor(schema: z.ZodType, path: Path): KeyHelp | undefined {
  if (dotted(path) === "extends") return EXTENDS;
  const field = fieldAt(schema, path);
  if (!field) return undefined;
  const fallback = field instanceof z.ZodDefault ? JSON.stringify(field.def.defaultValue) : undefined;
  // An id has no description of its own, but its table has.
  const description = field.description ?? fieldAt(schema, path.slice(0, -1))?.description;
  return { description, expected: expectation(path, schema), fallback };
}

export function holdsStatements(schema: z.ZodType, path: Path): boolean {
  return schemasAt(schema, path).some((found) => found === statementText || found === scriptText);
}

export function holdsFormula(schema: z.ZodType, path: Path): boolean {
  return schemasAt(schema, path).includes(formulaText) || holdsStatements(schema, path);
}

export function isTableAt(schema: z.ZodType, path: Path): boolean {
  return schemasAt(schema, path).some((found) => found instanceof z.ZodObject || found instanceof z.ZodRecord);
}

/** A table whose keys are the paths of numbers, such as [tune], takes any text as a key rather than an id. */
export function isKeyedByPath(schema: z.ZodType, path: Path): boolean {
  return schemasAt(schema, path).some(
    (found) => found instanceof z.ZodRecord && z.safeParse(found.keyType, "").success,
  );
}
