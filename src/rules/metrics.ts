import { numberAt, truthAt } from "../formula/compile.ts";
import { RESERVED } from "../formula/statement.ts";
import { Stage } from "../formula/symbols.ts";
import { choose, F64, f64 } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import { byText, isTable } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";
import type { FillValues } from "./starts.ts";

/**
 * Every metric in name order, with where its value comes from. `recorded` are those that need no asking;
 * the scenario's own metric replaces one of the same name.
 */
export function compileMetrics(
  compilation: Compilation,
  recorded: ReadonlyMap<string, Address>,
): [string, FillValues][] {
  const metrics = new Map<string, FillValues>([["ticks", { source: compilation.memory.run("ticks") }]]);
  for (const [name, source] of recorded) metrics.set(name, { source });

  for (const [name, metric] of Object.entries(compilation.document.metrics)) {
    const path = ["metrics", name];
    compilation.symbols.metrics.add(name);
    if (RESERVED.has(name)) compilation.report({ path, atKey: true, message: `"${name}" is a reserved word` });
    // One label for both forms, so that adding a `when` moves no draw.
    const formula = compilation.define({ path, stage: Stage.Ended, label: `metrics.${name}` }, (routine) => {
      if (!isTable(metric)) return numberAt(routine, path, metric);
      const value = numberAt(routine, [...path, "value"], metric.value);
      return metric.when === undefined
        ? value
        : choose(F64, truthAt(routine, [...path, "when"], metric.when), value, f64.const(NaN));
    });
    metrics.set(name, { formula });
  }
  return [...metrics].sort(([a], [b]) => byText(a, b));
}
