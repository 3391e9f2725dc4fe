// A probe is a hidden column: a formula of one finished run, for a gate, `replay --where` or a study's `--metric`.
import type { Checker, CheckOptions } from "../compiler/check/checker.ts";
import { constant, load, MISSING, orElse } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { make, type Node } from "../compiler/ir/nodes.ts";
import { Stage } from "../compiler/ir/symbols.ts";
import type { Path } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";

export interface Probe {
  path: Path;
  build(checker: Checker): Node;
}

/**
 * A probe never changes how a run ends. It is NaN where a metric that it reads is missing, and infinite where its
 * own arithmetic fails. `columns` gives the place of each metric and input in the row.
 */
export function defineProbe(
  compilation: Compilation,
  { path, build }: Probe,
  columns: ReadonlyMap<string, Address>,
): number {
  const special: CheckOptions["special"] = {
    names: columns.keys(),
    check(node, { entered }) {
      if (node.type === "call" || entered.length > 1) return undefined;
      if (node.name === "run") return make("run", "number", []);
      const column = columns.get(node.name);
      return column && orElse(load(column), MISSING);
    },
  };
  const noDraws = "this cannot be random; draw it in a metric instead";
  return compilation.define({ path, stage: Stage.Ended, special, noDraws, onFault: constant(Infinity) }, build);
}
