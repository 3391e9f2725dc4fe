// Turns each sheet in use into a layer, which holds what the scenario would have written out instead.
import type * as z from "zod";
import { dotted, isTable, valueAt } from "../data.ts";
import type { Layer, SheetFile } from "../layer.ts";
import { merge } from "../merge.ts";
import { type Finding, type Problem, problemsOf } from "../problem.ts";
import { keysAt } from "../shape.ts";
import { KindSheet } from "./kinds.ts";
import { readLinkSheet } from "./links.ts";
import { entityMatcherOf } from "./names.ts";
import { type SheetReference, sheetsNamedIn } from "./references.ts";
import { readTableSheet } from "./tables.ts";

export interface WithSheets {
  layers: Layer[];
  /** In the sheets themselves. */
  problems: Problem[];
  /** In the keys that name them. */
  findings: Finding[];
}

interface SheetInUse extends SheetReference {
  file: SheetFile;
  /** The last to give its `from`. */
  namedBy: Layer;
}

/** The keys that a sheet stands for. */
const REPLACED = { kinds: [], tables: ["columns", "rows"], links: ["pairs"] };

/**
 * A kind's rows go beneath everything, so that any `[entities.ID]` lays over them. Other rows are a list, and replace
 * what was there when their sheet was named.
 */
export function withSheetLayers(given: readonly Layer[], schema: z.ZodType): WithSheets {
  const merged = merge(given);
  const [problems, findings]: [Problem[], Finding[]] = [[], []];
  const inUse = sheetsNamedIn(merged).flatMap((reference): SheetInUse[] => {
    const { owner, id } = reference;
    const namedBy = given.findLast(({ data }) => valueAt(data, [owner, id, "from"]) !== undefined) as Layer;
    const file = namedBy.sheets?.get(dotted([owner, id]));
    for (const key of REPLACED[owner].filter((one) => valueAt(namedBy.data, [owner, id, one]) !== undefined))
      findings.push({
        path: [owner, id, key],
        atKey: true,
        message: `the sheet gives these; keep either from or ${key}`,
      });
    if (!keysAt(schema, [owner, id]).includes("from")) return [];
    if (!file) findings.push({ path: [owner, id, "from"], message: "a sheet cannot be named here" });
    return file ? [{ ...reference, file, namedBy }] : [];
  });

  function readEach<T>(owner: SheetReference["owner"], read: (sheet: SheetInUse) => T): T[] {
    return inUse.flatMap((sheet) => {
      try {
        return sheet.owner === owner ? [read(sheet)] : [];
      } catch (error) {
        problems.push(...problemsOf(error));
        return [];
      }
    });
  }

  const taken = new Map<string, string>();
  const kinds = readEach("kinds", ({ file, id }) => new KindSheet(file, id, valueAt(merged, ["kinds", id]), taken));
  const written = Object.keys(isTable(merged.entities) ? merged.entities : {});
  const matchEntity = entityMatcherOf([...written, ...taken.keys()]);
  const lists = [
    ...readEach("tables", ({ file, id, namedBy }) => ({
      namedBy,
      ...readTableSheet(file, id, valueAt(merged, ["tables", id, "ignore"])),
    })),
    ...readEach("links", ({ file, id, namedBy }) => ({ namedBy, ...readLinkSheet(file, id, matchEntity) })),
  ];
  const layers = [
    ...kinds.map((kind) => kind.layer(matchEntity)),
    ...given.flatMap((layer) => [...lists.filter(({ namedBy }) => namedBy === layer).map((list) => list.layer), layer]),
  ];
  for (const { sheet } of [...kinds, ...lists])
    problems.push(...sheet.problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)));
  return { layers, problems, findings };
}
