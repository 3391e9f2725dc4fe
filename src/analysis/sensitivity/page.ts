// What this analysis's view in the workbench uses.
export { describeLeftOut, sensitivityCsv } from "./report.ts";
export type { Sensitivity, SensitivityStudy } from "./sensitivity.ts";
export { caveatOf, scatterOf, sensitivitySize, sensitivityWarnings } from "./summary.ts";
export { rankingChart } from "./tornado.ts";
export type { Varied } from "./vary-all.ts";
