// What this analysis's view in the workbench uses.
export { VARIANT } from "./axes.ts";
export { sweepCharts, sweepNotices } from "./charts.ts";
export { matchupSentences } from "./matchups.ts";
export { sweepCsv } from "./report.ts";
export { subjectOf } from "./subject.ts";
export type { Sweep, SweepPoint } from "./sweep.ts";
export { gateLines, pointName, sweepSize } from "./wording.ts";
