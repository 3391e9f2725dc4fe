import type * as z from "zod";
import { dotted, isTable, isWithin, type Path, type Table, valueAt } from "./data.ts";
import { explainIssue } from "./explain.ts";
import type { Finding } from "./problem.ts";
import { keysAt, placeholder, schemasAt } from "./shape.ts";
import { suggestion } from "./suggest.ts";

export interface Validated<T> {
  /** With defaults filled in and any bad value replaced, so that formulas can still be checked. */
  document: T | undefined;
  findings: Finding[];
}

export function validate<T>(data: Table, schema: z.ZodType<T>): Validated<T> {
  const result = schema.safeParse(data);
  const strays = strayDrops(data, schema);
  if (result.success) return { document: result.data, findings: strays };

  const explained = result.error.issues.flatMap((issue) => explainIssue(issue, [], data, schema));
  const findings = [
    ...strays,
    ...explained.filter(({ path }) => !strays.some((stray) => isWithin(dotted(path), dotted(stray.path)))),
  ];
  const repaired = structuredClone(data);
  for (const finding of findings) repair(repaired, finding.path, finding.atKey ?? false, schema);
  return { document: schema.safeParse(repaired).data, findings };
}

/** An entry that says only `enabled = false` has dropped nothing, so its id is probably misspelt. */
function strayDrops(data: Table, schema: z.ZodType): Finding[] {
  return Object.entries(data).flatMap(([name, table]) => {
    const entries = isTable(table) && keysAt(schema, [name, ""]).includes("enabled") ? Object.entries(table) : [];
    const isStray = ([, entry]: [string, unknown]): boolean =>
      isTable(entry) && entry.enabled === false && Object.keys(entry).length === 1;
    const others = entries.filter((entry) => !isStray(entry)).map(([id]) => id);
    return entries.filter(isStray).map(([id]) => ({
      path: [name, id],
      atKey: true,
      message: `nothing of this name is inherited, so there is nothing to drop${suggestion(id, others)}`,
    }));
  });
}

function repair(data: Table, path: Path, atKey: boolean, schema: z.ZodType): void {
  const parent = valueAt(data, path.slice(0, -1));
  if (!isTable(parent) && !Array.isArray(parent)) return;
  const [expected] = schemasAt(schema, path);
  const key = path[path.length - 1];
  if (atKey || !expected) delete (parent as Table)[key];
  else (parent as Table)[key] = placeholder(expected);
}
