// What this analysis's view in the workbench uses.
export { blame } from "./blame.ts";
export { type MapValues, mapValues, pieceCounts, shareOf } from "./map-values.ts";
export { oddsChart } from "./odds/chart.ts";
export type { Odds } from "./odds/odds.ts";
export {
  causeTexts,
  chanceText,
  cutOffSentences,
  moveText,
  NO_MOVE,
  NO_TURN,
  oddsCsv,
  oddsErrors,
  settingsOf,
  ticksOf,
  turningPassages,
} from "./odds-report.ts";
export type { Replay } from "./replay.ts";
