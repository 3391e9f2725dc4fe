// What this analysis's view in the workbench uses.
export { heatMapChart } from "./heat-map.ts";
export { gateLines, lineChart, pointName } from "./line-chart.ts";
export { sweepCsv } from "./report.ts";
export { movers, type Series, seriesOf } from "./series.ts";
export type { Sweep, SweepPoint } from "./sweep.ts";
