import type { Change, MetricChange } from "../../batch/changes.ts";
import { naturalEntries } from "../../common/natural-order.ts";
import { sumOf } from "../../common/numbers.ts";
import { estimateOfChange, isOfOtherRuns, meanFormats, rateFormats } from "../../report/changes.ts";
import { tableCsv } from "../../report/csv.ts";
import { OPEN, OPEN_NOTE, percent } from "../../report/digits.ts";
import { alerts } from "../../report/errors.ts";
import {
  andMore,
  counted,
  headedTable,
  LINE_WIDTH,
  type Paint,
  sections,
  signed,
  span,
  table,
  wrapped,
} from "../../report/layout.ts";
import type { Output } from "../../report/output.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { excludesZero, intervalOf } from "../../stats/intervals.ts";
import type { Compared, CompareRequest } from "./command.ts";
import type { Comparison } from "./compare.ts";
import { variantIn } from "./sides.ts";

export interface ComparisonReportOptions {
  paint: Paint;
  /** How each side was asked for. */
  sources: [a: string, b: string];
  /** The commands that replay a run of each side, up to its number. */
  replayCommands: [a: string, b: string];
}

const MAX_ROWS = 60;
const MAX_FLIPS = 8;
const RUNS_PER_FLIP = 6;
const MAX_IN_MATRIX = 14;

export function comparisonReport(result: Comparison, options: ComparisonReportOptions): string {
  const { paint, sources } = options;
  const { a, b, runs, seed, warnings } = result;
  const sides = [a, b].map(({ name }, index) => {
    // An unnamed scenario is called by its source, which need not be said twice.
    const added = `${sources[index]}, `.startsWith(`${name}, `)
      ? sources[index].slice(name.length + 2)
      : sources[index];
    const source = added && ` (${printable(added)})`;
    return `${paint.bold(`${"AB"[index]}  ${printable(name)}`)}${source}`;
  });
  const errors = [a, b].flatMap((side, index) => side.errors.map((error) => ({ ...error, side: "AB"[index] })));
  return sections(
    [...sides, `${counted(runs, "run")} of each on the same luck, seed ${printable(seed)}`].join("\n"),
    isAlike(result) && "No difference: every run ended alike in both, with the same metrics.",
    endingsTable(result, paint),
    metricsTable(result, paint),
    flipped(result, options),
    alerts({ warnings, errors }, paint, ({ side }) => `In ${side}, `),
  );
}

function isAlike({ a, b, metrics }: Comparison): boolean {
  return a.digest === b.digest && Object.values(metrics).every((change) => change.a === change.b);
}

function cellsOf(change: Change, runs: number, formats: typeof meanFormats): string[] {
  const found = estimateOfChange(change);
  const { level, size } = formats(found);
  const sides = [change.a, change.b].map((value) => (value === null ? "none" : level(value)));
  if (!found) return [...sides, "", "", ""];
  const { value, low, high } = found;
  const move = (one: number): string => signed(one, size);
  const verdict = runs < 2 ? "" : low > 0 ? "▲ higher" : high < 0 ? "▼ lower" : low < high ? "within noise" : "";
  return [...sides, move(value), span(low, high, move), verdict];
}

/** Where the sides have the metric in different runs, the verdict goes to a second row: the runs that have both. */
function metricRows(name: string, change: MetricChange, runs: number): string[][] {
  const { n, paired } = change;
  const cells = cellsOf(change, n.both, meanFormats);
  const counts = change.difference !== null && n.both < runs ? `of ${grouped(n.a)} and ${grouped(n.b)} runs` : "";
  if (!isOfOtherRuns(change)) return [[printable(name), ...cells, counts]];
  const shared = n.both > 0 ? cellsOf(paired, n.both, meanFormats) : [];
  return [
    [printable(name), ...cells.with(-1, counts)],
    [`  in the ${counted(n.both, "run")} with both`, ...shared],
  ];
}

function changeTable(headings: string[], rows: string[][], paint: Paint): string {
  return headedTable([headings, ...rows], "lrrrrll", paint)
    .replace(/[▲▼] \w+/g, paint.cyan)
    .replace(/within noise/g, paint.dim);
}

export function endingsTable(
  { endings, runs }: Pick<Comparison, "endings" | "runs">,
  paint: Paint,
  sides = ["A", "B", "B - A"],
): string {
  const seen = Object.entries(endings).filter(([, { a, b }]) => a || b);
  const rows = seen
    .sort(([, x], [, y]) => (y.a ?? 0) + (y.b ?? 0) - (x.a ?? 0) - (x.b ?? 0))
    .map(([id, change]) => [id, ...cellsOf(change, runs, rateFormats)]);
  const headings = ["Ending", sides[0], sides[1], `${sides[2]}, points`, "95% interval"];
  return changeTable(headings, rows.slice(0, MAX_ROWS), paint) + andMore(rows.length - MAX_ROWS);
}

function metricsTable({ metrics, runs }: Comparison, paint: Paint): string {
  const entries = naturalEntries(metrics);
  const same = entries.filter(([, change]) => change.unchanged).map(([name]) => printable(name));
  const moved = entries.filter(([, change]) => !change.unchanged);
  // Where some must be left out, those that clearly differ come first.
  const clarity = ({ paired }: MetricChange): number => +excludesZero(intervalOf(paired));
  if (moved.length > MAX_ROWS) moved.sort(([, x], [, y]) => clarity(y) - clarity(x));
  const rows = moved.slice(0, MAX_ROWS).flatMap(([name, change]) => metricRows(name, change, runs));
  const parts = [
    rows.length > 0 &&
      changeTable(["Metric", "A", "B", "B - A", "95% interval"], rows, paint) + andMore(moved.length - MAX_ROWS),
    rows.some((row) => row[4]?.includes(OPEN)) && paint.dim(OPEN_NOTE),
    same.length > 0 &&
      paint.dim(`Unchanged in every run:\n${wrapped(same.slice(0, MAX_ROWS))}${andMore(same.length - MAX_ROWS)}`),
  ];
  return parts.filter(Boolean).join("\n");
}

function flipped(result: Comparison, { paint, replayCommands }: ComparisonReportOptions): string {
  const { flips, runs } = result;
  if (flips.length === 0) return isAlike(result) ? "" : "No run changed its ending.";
  const count = sumOf(flips, (flip) => flip.count);
  const rows = flips.slice(0, MAX_FLIPS).map(({ from, to, count: times, runs: first }) => {
    const listed = first.slice(0, RUNS_PER_FLIP).join(", ");
    return [`${from} → ${to}`, grouped(times), times > RUNS_PER_FLIP ? `${listed}, ...` : listed];
  });
  const [example] = flips[0].runs;
  const rest = flips.length > MAX_FLIPS ? `\n... and ${grouped(flips.length - MAX_FLIPS)} rarer, in --json` : "";
  return sections(
    `${paint.bold(`${counted(count, "run")} of ${grouped(runs)} ended differently (${percent(count / runs)})`)}${matrix(result)}`,
    headedTable([["Flip", "Runs", "First runs"], ...rows], "lrl", paint) + rest,
    [
      paint.bold(`Both sides of run ${example}`),
      ...replayCommands.map((command) => paint.dim(`${printable(command)} ${example}`)),
    ].join("\n"),
  );
}

/** Columns are numbered where their names would not fit. */
function matrix({ endings, flips }: Comparison): string {
  const ids = Object.keys(endings).filter((id) => flips.some(({ from, to }) => from === id || to === id));
  if (ids.length > MAX_IN_MATRIX) return "";
  const cell = (from: string, to: string): string => {
    const count = flips.find((flip) => flip.from === from && flip.to === to)?.count;
    return count ? grouped(count) : from === to ? "" : "·";
  };
  const draw = (isNumbered: boolean): string => {
    const heading = ["In A ↓, in B →", ...ids.map((id, index) => (isNumbered ? `(${index + 1})` : id))];
    const rows = ids.map((from, index) => [
      isNumbered ? `(${index + 1}) ${from}` : from,
      ...ids.map((to) => cell(from, to)),
    ]);
    return `\n${table([heading, ...rows], `l${"r".repeat(ids.length)}`)}`;
  };
  return draw(draw(false).indexOf("\n", 1) > LINE_WIDTH);
}

export function comparisonCsv({ endings, metrics }: Comparison): string {
  const fields = ["a", "b", "difference", "low", "high"] as const;
  const rowsOf = (kind: string, changes: Record<string, Change>) =>
    Object.entries(changes).map(([name, change]) => [kind, name, ...fields.map((field) => change[field])]);
  const paired = Object.entries(metrics).flatMap(([name, one]) => (isOfOtherRuns(one) ? [[name, one.paired]] : []));
  return tableCsv([
    ["kind", "name", ...fields],
    ...rowsOf("ending", endings),
    ...rowsOf("metric", metrics),
    ...rowsOf("paired", Object.fromEntries(paired)),
  ]);
}

export const output: Output<CompareRequest, Compared> = {
  text({ result, sides }, { change = [] }, { paint, names: [a, b = a], replayCommand }) {
    const texts = (kind: "overlay" | "path"): string[] => change.filter((one) => kind in one).map(({ text }) => text);
    const [seedOfA, seedOfB] = sides.map(({ document }) => `${document.run.seed}`);
    const extra = {
      with: texts("overlay"),
      variant: variantIn(change),
      set: texts("path").filter((text) => !/^\s*variant\s*=/.test(text)),
      seed: seedOfA === seedOfB ? undefined : seedOfA,
    };
    return comparisonReport(result, {
      paint,
      sources: [a, [b, ...change.map(({ text }) => text)].join(", ")],
      replayCommands: [replayCommand(a), replayCommand(b, extra)],
    });
  },
  csv: ({ result }) => comparisonCsv(result),
  errors: ({ result }) => [...result.a.errors, ...result.b.errors],
};
