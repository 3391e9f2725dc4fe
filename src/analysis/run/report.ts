import { knownOf } from "../../batch/precision.ts";
import type { Frequency, Result } from "../../batch/result.ts";
import { naturalEntries } from "../../common/natural-order.ts";
import { figure, hasOpenMean, OPEN_NOTE, percent, statsText } from "../../report/digits.ts";
import { alerts } from "../../report/errors.ts";
import { paintedGateLine } from "../../report/gates.ts";
import { andMore, counted, headedTable, type Paint, sections, table, wrapped } from "../../report/layout.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import type { Stats } from "../../stats/sample.ts";
import { endingsTable, histogram } from "./endings.ts";

export interface RunReportOptions {
  paint: Paint;
  tickName: string;
  /** The command that replays a run, up to its number. */
  replayCommand: string;
}

/** More than this many rows would bury the rest; `--json` has them all. */
const MAX_ROWS = 60;

export function title({ scenario, runs, seed, digest }: Result, paint: Paint): string {
  return `${paint.bold(printable(scenario.name))}: ${counted(runs, "run")}, seed ${printable(seed)}, digest ${digest.slice(0, 12)}`;
}

export function runReport(result: Result, options: RunReportOptions): string {
  const { paint, tickName } = options;
  return sections(
    title(result, paint),
    precisionReached(result),
    endingsTable(result, tickName, paint),
    histogram(result, tickName, paint),
    statsTable("Metric", result.metrics, paint),
    statsTable("Uncertain input", result.inputs, paint),
    hasOpenMean(result) && paint.dim(OPEN_NOTE),
    frequencies("Incident", result.incidents, result.runs, paint),
    frequencies("Card", result.cards, result.runs, paint),
    frequencies("Choice", result.choices, result.runs, paint),
    searches(result, paint),
    gates(result, paint),
    examples(result, options),
    alerts(result, paint),
  );
}

/** A precision that was not reached is among the warnings. */
function precisionReached({ precision, runs }: Result): string {
  if (precision?.stoppedBy !== "precision") return "";
  return `Precision reached after ${counted(runs, "run")}: ${knownOf(precision, runs)}.`;
}

function statsTable(heading: string, all: Record<string, Stats | null>, paint: Paint): string {
  const entries = naturalEntries(all);
  if (entries.length === 0) return "";
  const shown = entries.slice(0, MAX_ROWS);
  const countsDiffer = new Set(shown.map(([, stats]) => stats?.n)).size > 1;
  const rows = shown.map(([name, stats]) => {
    if (!stats) return [name, "none"];
    const { sd, min, p10, p50, p90, max, n } = stats;
    const { mean, reach, format } = statsText(stats);
    return [
      name,
      mean,
      reach,
      figure(sd),
      ...[min, p10, p50, p90, max].map(format),
      ...(countsDiffer ? [grouped(n)] : []),
    ];
  });
  const headings = [
    heading,
    "Mean",
    "±95%",
    "SD",
    "Min",
    "p10",
    "p50",
    "p90",
    "Max",
    ...(countsDiffer ? ["Runs"] : []),
  ];
  return headedTable([headings, ...rows], "lrrrrrrrrr", paint) + andMore(entries.length - shown.length);
}

/** A few get a table, with each card's answers. Many get a list. */
function frequencies(
  noun: string,
  all: Record<string, Frequency & { options?: Record<string, Frequency> }>,
  runs: number,
  paint: Paint,
): string {
  const entries = naturalEntries(all).sort(([, a], [, b]) => b.count - a.count);
  const seen = entries.filter(([, { count }]) => count > 0);
  const never = entries.filter(([, { count }]) => count === 0).map(([id]) => id);
  const perRun = (count: number): string => figure(+(count / runs).toPrecision(3));
  const lines: string[] = [];

  if (seen.length > MAX_ROWS / 4) {
    lines.push(paint.bold(`${noun}s, times per run`), wrapped(seen.map(([id, { count }]) => `${id} ${perRun(count)}`)));
  } else if (seen.length > 0) {
    const rows = seen.map(([id, { count, runs: within, options = {} }]) => {
      const answers = naturalEntries(options).map(([name, option]) => `${name} ${percent(option.count / count)}`);
      return [id, perRun(count), percent(within / runs), answers.join(", ")];
    });
    const headings = [noun, "Times per run", "Share of runs", rows.some((row) => row[3]) ? "Answers" : ""];
    lines.push(headedTable([headings, ...rows], "lrrl", paint));
  }
  if (never.length > 0) lines.push(paint.yellow(`${noun}s that never occurred:`), wrapped(never));
  return lines.join("\n");
}

function searches({ players, runs }: Result, paint: Paint): string {
  const searching = Object.entries(players).filter(([, player]) => player.searches > 0);
  if (searching.length === 0) return "";
  const rows = searching
    .slice(0, MAX_ROWS)
    .map(([id, { searches: count, rollouts }]) => [
      id,
      figure(+(count / runs).toPrecision(3)),
      grouped(Math.round(rollouts / count)),
    ]);
  const headings = ["Player", "Searches per run", "Rollouts per search"];
  return headedTable([headings, ...rows], "lrr", paint) + andMore(searching.length - rows.length);
}

function gates({ gates: all }: Result, paint: Paint): string {
  if (all.length === 0) return "";
  const heading = paint.bold(`Gates: ${all.filter((gate) => gate.passed).length} of ${all.length} hold`);
  const doubtful = all.filter((gate) => !gate.passed || gate.withinNoise);
  return [heading, ...doubtful.map((gate) => paintedGateLine(gate, paint))].join("\n");
}

function examples({ examples: all }: Result, { paint, tickName, replayCommand }: RunReportOptions): string {
  if (!all) return "";
  const rows = Object.entries(all).map(([label, { run, ticks, ending }]) => [
    label,
    `run ${run}`,
    counted(ticks, tickName),
    ending,
  ]);
  return [
    paint.bold("Runs to replay"),
    table(rows, "llrl"),
    paint.dim(`${printable(replayCommand)} ${all.median.run}`),
  ].join("\n");
}
