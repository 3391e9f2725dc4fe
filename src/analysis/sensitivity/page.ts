// What this analysis's view in the workbench uses.
export { describeLeftOut, meanText, sensitivityCsv } from "./report.ts";
export { scatterChart } from "./scatter-chart.ts";
export type { Sensitivity, SensitivityStudy } from "./sensitivity.ts";
export { rankingChart } from "./tornado.ts";
export type { Varied } from "./vary-all.ts";
