// A probe is a hidden column: a formula of one finished run, for a gate, `replay --where` or a study's `--metric`.
import type { Checker, CheckOptions } from "../compiler/check/checker.ts";
import { resolve } from "../compiler/check/names.ts";
import { block, constant, declare, get, load, MISSING, orElse } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { type Local, make, type Node } from "../compiler/ir/nodes.ts";
import { type NameList, Stage } from "../compiler/ir/symbols.ts";
import type { Name } from "../compiler/syntax/expression.ts";
import { FormulaError } from "../compiler/syntax/lexer.ts";
import { type Path, valueAt } from "../scenario/data.ts";
import { unknown } from "../scenario/suggest.ts";
import type { Compilation } from "./compilation.ts";
import type { Watchers } from "./watchers.ts";

export interface Probe {
  path: Path;
  build(checker: Checker): Node;
}

/** That of the var or input behind a column. */
function listOfColumn(checker: Checker, name: Name): NameList | undefined {
  const { metrics, world, paths } = checker.symbols;
  if (metrics.has(name.name)) return undefined;
  if (paths.has(name.name) || !name.name.startsWith("entities."))
    return (world.cells.get(name.name) ?? paths.get(name.name))?.of;
  return resolve(checker, name).cell.of;
}

function refuseMetricOfKind({ document, symbols }: Compilation, { name, at }: Name): void {
  const [id, ...rest] = name.split(".");
  const kind = symbols.kinds.get(valueAt(document.metrics, [id, "each"]) as string);
  if (!kind || symbols.world.cells.has(name) || symbols.paths.has(name) || symbols.kinds.has(id)) return;
  if (rest.length > 0) throw new FormulaError(unknown(kind.id, rest.join("."), kind.entities), at + id.length + 1);
  throw new FormulaError(
    `each ${kind.id} has its own "${id}"; name one, such as ${id}.${kind.entities[0] ?? "ID"}`,
    at,
  );
}

/**
 * A probe never changes how a run ends. It is NaN where a metric that it reads is missing, and infinite where its
 * own arithmetic fails. `columns` gives the place of each metric and input in the row.
 */
export function defineProbe(
  compilation: Compilation,
  { path, build }: Probe,
  columns: ReadonlyMap<string, Address>,
  watchers: Watchers,
): number {
  const special: CheckOptions["special"] = {
    names: columns.keys(),
    check(node, checker) {
      if (node.type === "call" || checker.entered.length > 1) return undefined;
      if (node.name === "run") return make("run", "number", []);
      const column = columns.get(node.name);
      if (!column) return void refuseMetricOfKind(compilation, node);
      const value: Local = { type: "number", of: listOfColumn(checker, node) };
      return block([declare(value, orElse(load(column), MISSING)), get(value)]);
    },
  };
  const noDraws = "this cannot be random; draw it in a metric instead";
  return compilation.define(
    { path, stage: Stage.Ended, special, noDraws, watch: watchers.forProbe, onFault: constant(Infinity) },
    build,
  );
}
