// What this analysis's view in the workbench uses.
export { endingChangesChart, flipsChart, metricChangesChart } from "./charts.ts";
export type { Comparison } from "./compare.ts";
export { comparisonCsv } from "./report.ts";
export { comparisonNotices, comparisonSize, SAME_SCENARIO } from "./summary.ts";
