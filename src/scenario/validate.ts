import type * as z from "zod";
import { acceptorOf, REFUSED } from "./accept.ts";
import { dotted, isTable, isWithin, type Path, type Table, valueAt } from "./data.ts";
import { explainIssue } from "./explain.ts";
import { type Finding, MAX_FINDINGS } from "./problem.ts";
import { keysAt, placeholder, schemasAt } from "./shape.ts";
import { suggestion } from "./suggest.ts";

export interface Validated<T> {
  /** With defaults filled in and any bad value replaced, so that formulas can still be checked. */
  document: T | undefined;
  findings: Finding[];
}

export function validate<T>(data: Table, schema: z.ZodType<T>): Validated<T> {
  const accepted = acceptorOf(schema)(data);
  if (accepted !== REFUSED) return { document: accepted as T, findings: strayDrops(data, schema) };

  const result = attempt(data, schema);
  if (!result) {
    const key = Object.keys(data).find((name) => !attempt({ [name]: data[name] }, schema));
    const message = "too many of these values are wrong to list them; try a few of them first";
    return { document: undefined, findings: [{ path: key === undefined ? [] : [key], message }] };
  }
  const strays = strayDrops(data, schema);
  if (result.success) return { document: result.data, findings: strays };

  const issues = result.error.issues.slice(0, MAX_FINDINGS);
  const explained = issues.flatMap((issue) => explainIssue(issue, [], data, schema));
  const findings = [
    ...strays,
    ...explained.filter(({ path }) => !strays.some((stray) => isWithin(dotted(path), dotted(stray.path)))),
  ];
  if (findings.length >= MAX_FINDINGS) return { document: undefined, findings };
  const repaired = { ...data };
  const copies = new Set<unknown>();
  for (const { path, atKey } of findings) {
    const parent = ownCopyAt(repaired, path.slice(0, -1), copies);
    if (!parent) continue;
    const [expected] = schemasAt(schema, path);
    const key = path[path.length - 1];
    if (atKey || !expected) delete parent[key];
    else parent[key] = placeholder(expected);
  }
  return { document: schema.safeParse(repaired).data, findings };
}

/** Undefined if the library ran out of stack, as it does on about 100,000 mistakes in one table. */
function attempt<T>(data: unknown, schema: z.ZodType<T>): z.ZodSafeParseResult<T> | undefined {
  try {
    return schema.safeParse(data);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** An entry that says only `enabled = false` has dropped nothing, so its id is probably misspelt. */
function strayDrops(data: Table, schema: z.ZodType): Finding[] {
  return Object.entries(data).flatMap(([name, table]) => {
    const entries = isTable(table) && keysAt(schema, [name, ""]).includes("enabled") ? Object.entries(table) : [];
    const isStray = ([, entry]: [string, unknown]): boolean =>
      isTable(entry) && entry.enabled === false && Object.keys(entry).length === 1;
    const others = entries.filter((entry) => !isStray(entry)).map(([id]) => id);
    return entries
      .filter(isStray)
      .slice(0, MAX_FINDINGS)
      .map(([id]) => ({
        path: [name, id],
        atKey: true,
        message: `nothing of this name is inherited, so there is nothing to drop${suggestion(id, others)}`,
      }));
  });
}

/** The table or list at this path, safe to change. Only what lies on the way is copied, and only once. */
function ownCopyAt(root: Table, path: Path, copies: Set<unknown>): Table | undefined {
  let parent = root;
  for (const key of path) {
    const child = valueAt(parent, [key]);
    if (!isTable(child) && !Array.isArray(child)) return undefined;
    if (!copies.has(child)) parent[key] = Array.isArray(child) ? [...child] : { ...child };
    parent = parent[key] as Table;
    copies.add(parent);
  }
  return parent;
}
