import { tableCsv } from "../../report/csv.ts";
import { describeRunError } from "../../report/errors.ts";
import { andMore, counted, headedTable, type Paint, sections } from "../../report/layout.ts";
import { printable } from "../../scenario/problem.ts";
import type { ExactGate } from "./gates.ts";
import type { ExactStats, Solution } from "./solve.ts";
import type { StrategyColumn, StrategyTable } from "./strategy-table.ts";

const DIGITS = 6;
const MAX_ROWS = 60;
const ROWS_AT_ONCE = 2_000;
/** Below this, a probability is easier to read as one in so many. */
const RARE = 1e-4;

export const exactFigure = (value: number): string =>
  `${+value.toPrecision(Math.abs(value) < 10 ** DIGITS ? DIGITS : 15)}`;

export function exactRate(rate: number): string {
  if (rate === 0 || rate >= RARE)
    return rate > 1 - RARE && rate < 1 ? `${+(100 * rate).toPrecision(12)}%` : `${exactFigure(100 * rate)}%`;
  const notation = rate < 1e-15 ? "scientific" : "standard";
  const oneIn = Number((1 / rate).toPrecision(3)).toLocaleString("en", { notation });
  return `${rate.toExponential(DIGITS - 1)} (1 in ${oneIn})`;
}

export function solveReport(solution: Solution, tickName: string, paint: Paint): string {
  const { scenario, states, endings, metrics, inputs, players, gates, unresolved, errors } = solution;
  const endingRows = Object.entries(endings).map(([id, { rate, ticks, winner }]) => [
    winner ? `${id} (${printable(winner)})` : id,
    exactRate(rate),
    ...(ticks ? [ticks.mean, ticks.sd].map(exactFigure) : []),
  ]);
  const goals = Object.entries(players).map(([id, { goal }]) => [id, exactFigure(goal)]);
  return sections(
    `${paint.bold(printable(scenario.name))}: solved exactly, over ${counted(states, "state")}`,
    headedTable([["Ending", "Probability", `Mean ${tickName}s`, "SD"], ...endingRows], "lrrr", paint),
    goals.length > 0 && headedTable([["Perfect player", "Expected goal"], ...goals], "lr", paint),
    statsTable("Metric", metrics, paint),
    statsTable("Uncertain input", inputs, paint),
    gates.length > 0 &&
      [
        paint.bold(`Gates: ${gates.filter(({ passed }) => passed).length} of ${gates.length} hold`),
        ...gates.map((gate) => gateLine(gate, paint)),
      ].join("\n"),
    unresolved > 0 && paint.dim(unresolvedText(solution)),
    errors.map((error) => paint.red(errorText(error))).join("\n"),
  );
}

export function unresolvedText({ unresolved }: Solution): string {
  return `Not followed, as too unlikely to matter: ${unresolved.toExponential(1)} of the probability.`;
}

export function errorText({ rate, ...error }: Solution["errors"][number]): string {
  return describeRunError({ ...error, run: 0 }, `With probability ${exactRate(rate)} a run ends in error, first`);
}

function statsTable(heading: string, all: Record<string, ExactStats | null>, paint: Paint): string {
  const entries = Object.entries(all);
  if (entries.length === 0) return "";
  const isPartial = entries.some(([, stats]) => stats && stats.rate < 1 - 1e-9);
  const rows = entries
    .slice(0, MAX_ROWS)
    .map(([name, stats]) =>
      stats
        ? [
            name,
            ...[stats.mean, stats.sd, stats.min, stats.max].map(exactFigure),
            ...(isPartial ? [exactRate(stats.rate)] : []),
          ]
        : [name, "none"],
    );
  const headings = [heading, "Mean", "SD", "Min", "Max", ...(isPartial ? ["Share of runs"] : [])];
  return headedTable([headings, ...rows], "lrrrrr", paint) + andMore(entries.length - rows.length);
}

function gateLine({ id, level, value, min, max, passed }: ExactGate, paint: Paint): string {
  const verdict = passed ? paint.green("ok") : level === "error" ? paint.red("ERROR") : paint.yellow("WARN");
  const found = value === null ? "has no value" : `= ${exactFigure(value)}`;
  return `${verdict} ${printable(id)} ${found}, expected ${min ?? ""}..${max ?? ""}`;
}

/** A few rows at a time. Every text is an id, which needs no quotes. */
export function* strategyCsv({ rows, player, choice, state, option, goal, margin }: StrategyTable): Generator<string> {
  const columns = [player, choice, ...state, option, goal, margin];
  const cell = ({ values, names }: StrategyColumn, row: number): string | number =>
    names ? (names[values[row]] ?? "none") : values[row];
  yield tableCsv([columns.map(({ name }) => name)]);
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    let text = "";
    for (let row = first; row < Math.min(first + ROWS_AT_ONCE, rows); row++)
      text += `${columns.map((column) => cell(column, row)).join(",")}\n`;
    yield text;
  }
}
