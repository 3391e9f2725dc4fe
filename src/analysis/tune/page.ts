// What this analysis's view in the workbench uses.

export { withEachVariant } from "../../engine/each-variant.ts";
export { type Tuned, tunedGatesChart, tunedNumbersChart } from "./charts.ts";
export { knobsOf } from "./knobs.ts";
export { describeObjective } from "./overlay.ts";
export { tuneCsv, whyUnmet } from "./report.ts";
export type { TuneProgress, TuneResult } from "./result.ts";
