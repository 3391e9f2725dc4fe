// What this analysis's view in the workbench uses.
export { besideCsv, tablesBeside } from "./beside.ts";
export { strategyMap } from "./map.ts";
export { errorText, strategyCsv, unresolvedText } from "./report.ts";
export { ANY, type Picked, sliceOf } from "./slice.ts";
export type { SolveFound } from "./solve.ts";
export type { StrategyTable } from "./strategy-table.ts";
