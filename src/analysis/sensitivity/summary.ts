// What the workbench and `--html` both say around a ranking.
import type { Chart } from "../../report/charts/chart.ts";
import { listed } from "../../report/charts/text.ts";
import { figure } from "../../report/digits.ts";
import { counted } from "../../report/layout.ts";
import { grouped } from "../../scenario/limits.ts";
import { meanText } from "./report.ts";
import { scatterChart } from "./scatter-chart.ts";
import type { Sensitivity, SensitivityStudy } from "./sensitivity.ts";

export function sensitivitySize({ runs, totalRuns, varied }: Sensitivity): string {
  const size = `${totalRuns > runs ? `${grouped(totalRuns / runs)} batches of ` : ""}${counted(runs, "run")}`;
  return varied ? `${size} · ${counted(varied.count, "number")} varied by ±${figure(100 * varied.share)}%` : size;
}

/** `only` is what the surface calls that field. */
export function sensitivityWarnings({ warnings, varied }: Sensitivity, only: string): string[] {
  const skipped = Object.entries(varied?.skipped ?? {}).map(([table, count]) => `${table} (${grouped(count)})`);
  if (skipped.length === 0) return warnings;
  return [...warnings, `these tables hold too many numbers to vary, unless named in ${only}: ${listed(skipped)}`];
}

/** Why the ranking says little or nothing, if so. */
export function caveatOf(result: Sensitivity): { lead: string; text: string; hasRanking: boolean } | undefined {
  const { metric, output, verdict } = result;
  if (!output) return { lead: "No values.", text: `${metric} is missing in every run.`, hasRanking: false };
  if (verdict === "no variation") {
    const text = `${metric} is ${meanText(result)} in every run, so there is nothing to rank.`;
    return { lead: "No variation.", text, hasRanking: false };
  }
  if (verdict !== "within noise") return undefined;
  return { lead: "Within noise.", text: "No input stands out from chance. Try more runs.", hasRanking: true };
}

export function scatterOf({ result, loaded, scatter }: SensitivityStudy, path: string): Chart {
  const input = scatter.inputs[loaded.compiled.columns.inputs.indexOf(path)];
  return scatterChart({ path, metric: result.metric, input, output: scatter.output });
}
