import type { Result, Stats } from "../../src/index.ts";
import { figure } from "../../src/report/layout.ts";
import { grouped } from "../../src/scenario/limits.ts";
import { table } from "./dom.ts";

const HEADINGS = ["Metric", "Mean", "±95%", "p10", "Median", "p90", "Min", "Max"];

function cells({ mean, high, p10, p50, p90, min, max }: Stats): string[] {
  return [mean, +(high - mean).toPrecision(2), p10, p50, p90, min, max].map(figure);
}

/** Runs are counted only if some metric is missing from some of them. */
export function metricsTable({ metrics, runs }: Result): HTMLElement {
  const hasGaps = Object.values(metrics).some((stats) => stats?.n !== runs);
  const rows = Object.entries(metrics).map(([name, stats]) => [
    name,
    ...(stats ? cells(stats) : HEADINGS.slice(1).map(() => "–")),
    ...(hasGaps ? [grouped(stats?.n ?? 0)] : []),
  ]);
  return table("Metrics", hasGaps ? [...HEADINGS, "Runs"] : HEADINGS, rows);
}
