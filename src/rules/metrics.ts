import type { Checker } from "../compiler/check/checker.ts";
import { choose, MISSING } from "../compiler/ir/build.ts";
import type { Node } from "../compiler/ir/nodes.ts";
import { declaredIn, isStillThere } from "../compiler/ir/rosters.ts";
import { type Kind, Stage } from "../compiler/ir/symbols.ts";
import { RESERVED } from "../compiler/syntax/statement.ts";
import { byText, isTable, type Path } from "../scenario/data.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { unknown } from "../scenario/suggest.ts";
import type { Compilation } from "./compilation.ts";
import type { Recorded } from "./model.ts";
import type { FillValues } from "./starts.ts";
import type { Watchers } from "./watchers.ts";

/** Where a column's value comes from. A formula runs inside the entity with this index. */
export type ColumnSource = Pick<FillValues, "source" | "formula"> & { entity?: number };

function kindCovered(compilation: Compilation, path: Path, id: string): Kind | undefined {
  const { kinds } = compilation.symbols;
  const kind = kinds.get(id);
  if (kind && declaredIn(kind) <= LIMITS.metricsOfKind) return kind;
  const message = kind
    ? `this would pass the limit of ${grouped(LIMITS.metricsOfKind)} metrics for one kind; use total or average instead`
    : unknown("kind", id, kinds.keys());
  compilation.report({ path, message });
  return undefined;
}

/**
 * Every metric in name order, with where its value comes from. `recorded` are those that need no asking;
 * the scenario's own metric replaces one of the same name.
 */
export function compileMetrics(
  compilation: Compilation,
  recorded: ReadonlyMap<string, Recorded>,
  watchers: Watchers,
): [string, ColumnSource][] {
  const metrics = new Map<string, ColumnSource>([["ticks", { source: compilation.memory.run("ticks") }]]);
  for (const [name, source] of recorded)
    metrics.set(name, typeof source === "number" ? { formula: source } : { source });

  for (const [name, metric] of Object.entries(compilation.document.metrics)) {
    const path = ["metrics", name];
    if (RESERVED.has(name)) compilation.report({ path, atKey: true, message: `"${name}" is a reserved word` });
    const each = isTable(metric) ? metric.each : undefined;
    const owner = each === undefined ? undefined : kindCovered(compilation, [...path, "each"], each);
    if (each !== undefined && !owner) continue;

    // One label for both forms, so that adding a `when` moves no draw.
    const options = { path, owner, stage: Stage.Ended, label: `metrics.${name}`, watch: watchers.forMetric };
    const measure = (checker: Checker): Node => {
      if (!isTable(metric)) return checker.formula(path, metric);
      const value = checker.formula([...path, "value"], metric.value);
      return metric.when === undefined
        ? value
        : choose(checker.condition([...path, "when"], metric.when), value, MISSING);
    };
    const formula = compilation.define(options, (checker) =>
      owner?.roster ? choose(isStillThere(checker.self), measure(checker), MISSING) : measure(checker),
    );
    for (const [entity, column] of (
      owner?.entities.slice(0, declaredIn(owner)).map((id) => `${name}.${id}`) ?? [name]
    ).entries()) {
      compilation.symbols.metrics.add(column);
      metrics.set(column, { formula, entity });
    }
  }
  return [...metrics].sort(([a], [b]) => byText(a, b));
}
