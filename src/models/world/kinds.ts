import { type Kind, lineage } from "../../compiler/ir/symbols.ts";
import { RESERVED } from "../../compiler/syntax/statement.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { inDependencyOrder } from "../../rules/order.ts";
import { byText } from "../../scenario/data.ts";
import { NEEDS_SHEET } from "../../scenario/sheets/references.ts";
import { unknown } from "../../scenario/suggest.ts";
import type { World } from "./schema.ts";

/** Declares the kinds, still empty of entities: outer ones first, and by id at each depth. */
export function declareKinds(compilation: Compilation<World>): void {
  const { document, symbols } = compilation;
  const ids = Object.keys(document.kinds).sort(byText);
  const outerOf = (id: string): string[] => ids.filter((other) => other === document.kinds[id].within);
  const nested = inDependencyOrder(ids, outerOf, (cycle) => {
    compilation.report({
      path: ["kinds", cycle[0], "within"],
      message: `these kinds lie within each other: ${cycle.join(" -> ")}`,
    });
  });

  const kinds = new Map<string, Kind>();
  for (const id of nested) {
    const { within = "world" } = document.kinds[id];
    if (RESERVED.has(id) || id === "world" || id === "entities") {
      compilation.report({ path: ["kinds", id], atKey: true, message: `"${id}" is a reserved word` });
    }
    if (within !== "world" && !ids.includes(within)) {
      compilation.report({ path: ["kinds", id, "within"], message: unknown("kind", within, ids) });
    }
    if (document.kinds[id].ignore)
      compilation.report({ path: ["kinds", id, "ignore"], atKey: true, message: NEEDS_SHEET });
    kinds.set(id, { id, parent: kinds.get(within) ?? symbols.world, entities: [], parents: [], cells: new Map() });
  }
  const outerFirst = [...kinds.values()].sort((a, b) => lineage(a).length - lineage(b).length || byText(a.id, b.id));
  for (const kind of outerFirst) symbols.kinds.set(kind.id, kind);
}
