import type * as z from "zod";
import { isTable, type Path, type Table, valueAt } from "./data.ts";
import { explainIssue } from "./explain.ts";
import type { Finding } from "./problem.ts";
import { placeholder, schemasAt } from "./shape.ts";

export interface Validated<T> {
  /** With defaults filled in and any bad value replaced, so that formulas can still be checked. */
  document: T | undefined;
  findings: Finding[];
}

export function validate<T>(data: Table, schema: z.ZodType<T>): Validated<T> {
  const result = schema.safeParse(data);
  if (result.success) return { document: result.data, findings: [] };

  const findings = result.error.issues.flatMap((issue) => explainIssue(issue, [], data, schema));
  const repaired = structuredClone(data);
  for (const finding of findings) repair(repaired, finding.path, finding.atKey ?? false, schema);
  return { document: schema.safeParse(repaired).data, findings };
}

function repair(data: Table, path: Path, atKey: boolean, schema: z.ZodType): void {
  const parent = valueAt(data, path.slice(0, -1));
  if (!isTable(parent) && !Array.isArray(parent)) return;
  const [expected] = schemasAt(schema, path);
  const key = path[path.length - 1];
  if (atKey || !expected) delete (parent as Table)[key];
  else (parent as Table)[key] = placeholder(expected);
}
