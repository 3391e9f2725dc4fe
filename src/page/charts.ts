// A batch's charts.
export { atLeastTable } from "../report/charts/at-least.ts";
export { type Chart, type Drawing, type Subject, type Target, targetText } from "../report/charts/chart.ts";
export { choicesChart } from "../report/charts/choices.ts";
export { endingsChart } from "../report/charts/endings.ts";
export { fanChart, gaugesByInterest } from "../report/charts/fan.ts";
export { frequenciesChart } from "../report/charts/frequencies.ts";
export { gatesChart } from "../report/charts/gates.ts";
export { lengthsChart } from "../report/charts/lengths.ts";
export { byInterest, MEASURE_GROUPS, measureChart, measuresOf } from "../report/charts/measure.ts";
export {
  batchText,
  measuresNote,
  measuresTable,
  type Notice,
  noticesOf,
  precisionText,
} from "../report/charts/summary.ts";
