// What this analysis's view in the workbench uses.
export { optionsChart, policiesChart } from "./charts.ts";
export { ladderCsv } from "./report.ts";
export type { Ladder, PlayerResult } from "./result.ts";
export { ladderNotices, ladderSize } from "./summary.ts";
