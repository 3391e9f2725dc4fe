import { choose, MISSING } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { Stage } from "../compiler/ir/symbols.ts";
import { RESERVED } from "../compiler/syntax/statement.ts";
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
    const formula = compilation.define({ path, stage: Stage.Ended, label: `metrics.${name}` }, (checker) => {
      if (!isTable(metric)) return checker.formula(path, metric);
      const value = checker.formula([...path, "value"], metric.value);
      return metric.when === undefined
        ? value
        : choose(checker.condition([...path, "when"], metric.when), value, MISSING);
    });
    metrics.set(name, { formula });
  }
  return [...metrics].sort(([a], [b]) => byText(a, b));
}
