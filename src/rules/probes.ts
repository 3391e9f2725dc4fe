// A probe is a hidden column: a formula of one finished run, for a gate, `replay --where` or a study's `--metric`.
import type { Routine, RoutineOptions } from "../formula/routine.ts";
import { Stage } from "../formula/symbols.ts";
import { type Code, F64, f64, i32, returns, when } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import type { Path } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";

export interface Probe {
  path: Path;
  build(routine: Routine): Code;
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
  const special: RoutineOptions["special"] = {
    names: columns.keys(),
    compile(node, routine) {
      if (node.type === "call" || routine.frames.length > 1) return undefined;
      if (node.name === "run") return f64.fromU32(i32.load(compilation.memory.run("index")));
      const column = columns.get(node.name);
      if (!column) return undefined;
      const value = routine.local(F64);
      return [when(f64.ne(value.tee(f64.load(column)), value.get), returns(value.get)), value.get];
    },
  };
  const noDraws = "this cannot be random; draw it in a metric instead";
  return compilation.define(
    { path, stage: Stage.Ended, special, noDraws, onFault: returns(f64.const(Infinity)) },
    build,
  );
}
