import { listed } from "../../report/charts/text.ts";
import { tableCsv } from "../../report/csv.ts";
import { figure } from "../../report/digits.ts";
import { alerts } from "../../report/errors.ts";
import { counted, type Paint, sections, table, wrapped } from "../../report/layout.ts";
import type { Output } from "../../report/output.ts";
import type { Outcome } from "../../request/command.ts";
import { printable } from "../../scenario/problem.ts";
import { matchupSentences } from "./matchups.ts";
import { markOf, movers, type Series, seriesOf, seriesTitle } from "./series.ts";
import type { Sweep, SweepRequest } from "./sweep.ts";
import { bandChart, gateSpans, trends, VERDICTS } from "./text-chart.ts";
import { bestSentence, labelsOf, scaleOf } from "./wording.ts";

export interface SweepReportOptions {
  paint: Paint;
  /** True if the metrics were asked for by name. Otherwise the report draws whatever moves most. */
  isChosen: boolean;
}

const SHADES = "·░▒▓█";
const LINE_WIDTH = 120;

export function sweepReport(sweep: Sweep, { paint, isChosen }: SweepReportOptions): string {
  const { scenario, axes, points, runs, seed } = sweep;
  const all = seriesOf(sweep);
  const [endings, metrics] = ["ending", "metric"].map((kind) => all.filter((series) => series.kind === kind));
  const drawn = isChosen ? metrics : [endings, metrics].flatMap((group) => movers(group).slice(0, 1));
  const ranges = axes.map((axis) => {
    const labels = labelsOf(axis);
    return scaleOf(axis) ? `${axis.path} from ${labels[0]} to ${labels.at(-1)}` : `${axis.path} over ${listed(labels)}`;
  });
  const missing = Object.keys(points[0].metrics).filter((name) => points.every((point) => !point.metrics[name]));
  const isLine = axes.length === 1;

  return sections(
    `${paint.bold(printable(scenario.name))}: ${ranges.join(" and ")}\n` +
      `${counted(runs, "run")} at each of ${counted(points.length, "point")} on the same luck, seed ${printable(seed)}`,
    movers(all).length === 0 && "No variation: every ending and metric is the same at every point.",
    isChosen && missing.map((name) => `No values: ${printable(name)} is missing in every run.`).join("\n"),
    ...drawn.map((series) => (isLine ? bandChart : heatMap)(sweep, series, paint)),
    matchupSentences(sweep).join("\n"),
    isLine && trends(sweep, "Ending", movers(endings), paint),
    isLine && !isChosen && trends(sweep, "Metric", movers(metrics), paint),
    isLine ? gateSpans(sweep, paint) : gateMap(sweep, paint),
    !isChosen && drawn.length > 0 && paint.dim("The charts show what moves most. Choose others with --metric."),
    alerts(sweep, paint, ({ at }) => {
      const settings = Object.entries(at).map(([path, value]) => printable(`${path}=${value}`));
      return `First at ${settings.join(" and ")}, `;
    }),
  );
}

/** The first axis runs down and the second across. A grid too wide for its figures shows only each cell's mark. */
function grid({ axes: [down, across] }: Sweep, cells: readonly { mark: string; text: string }[], paint: Paint): string {
  const width = across.values.length;
  const [downward, headings] = [down, across].map((axis) => labelsOf(axis));
  const widest = cells.reduce((most, { text }) => Math.max(most, text.length), 0);
  const rowsOf = (row: (own: typeof cells) => string[]): string[][] =>
    downward.map((label, index) => [label, ...row(cells.slice(index * width, (index + 1) * width))]);
  const full = [
    [down.path, ...headings],
    ...rowsOf((own) => own.map(({ mark, text }) => `${mark} ${text.padStart(widest)}`.trimEnd())),
  ];
  const repeats = width > LINE_WIDTH / 3 ? 1 : 2;
  const [first, last] = [headings[0], headings[width - 1]];
  const compact = [
    [down.path, `${first} ${last.padStart(repeats * width - first.length - 1)}`],
    ...rowsOf((own) => [own.map(({ mark }) => mark.repeat(repeats)).join("")]),
  ];
  const wide = table(full, "r".repeat(width + 1));
  const fits = wide.indexOf("\n") <= LINE_WIDTH;
  // Names cannot be told from the two ends, so their columns are numbered instead.
  const isNumbered = !fits && !scaleOf(across);
  const numbered = [
    [down.path, ...headings.map((_, at) => `${at + 1}`)],
    ...rowsOf((own) => own.map(({ mark }) => mark)),
  ];
  const key = isNumbered ? [paint.dim(wrapped(headings.map((label, at) => `${at + 1} ${label}`)))] : [];
  const narrow = isNumbered ? table(numbered, "r".repeat(width + 1)) : table(compact, "rl");
  const [heading, ...lines] = (fits ? wide : narrow).split("\n");
  const margin = " ".repeat(heading.indexOf(down.path) + down.path.length + 2);
  const painted = lines.map((line) => line.replace(/[░▒▓█]+/g, paint.cyan));
  return [paint.dim(`${margin}${across.path} →`), paint.dim(heading), ...painted, ...key].join("\n");
}

function heatMap(sweep: Sweep, series: Series, paint: Paint): string {
  const { isRate, readings, format, least, most, verdict } = series;
  const cells = readings.map((reading) =>
    reading
      ? { mark: markOf(SHADES, series, reading.value), text: format(reading.value) }
      : { mark: " ", text: "none" },
  );
  const reach = Math.max(...readings.map((one) => (one ? (one.high - one.low) / 2 : 0)));
  const noise = reach > 0 ? `; 95% intervals reach up to ±${(isRate ? format : figure)(+reach.toPrecision(2))}` : "";
  const key = `${format(least)} ${SHADES} ${format(most)}${noise}${verdict === "clear" ? "" : `; ${VERDICTS[verdict]}`}`;
  const title = paint.bold(seriesTitle(series));
  return [
    title,
    grid(sweep, cells, paint),
    paint.dim(verdict !== "flat" ? key : "It shows no variation."),
    !sweep.matchups && bestSentence(sweep, series),
  ]
    .filter(Boolean)
    .join("\n");
}

const gateIds = ({ points }: Sweep): string[] => [...new Set(points.flatMap(({ gates }) => Object.keys(gates)))];

function gateMap(sweep: Sweep, paint: Paint): string {
  const count = gateIds(sweep).length;
  if (count === 0) return "";
  const cells = sweep.points.map(({ gates, withinNoise }) => {
    const failed = Object.values(gates).filter((holds) => !holds).length;
    return { mark: failed === 0 ? "✓" : failed > 9 ? "+" : `${failed}`, text: withinNoise.length > 0 ? "~" : "" };
  });
  const map = grid(sweep, cells, paint).replace(/✓/g, paint.green);
  const key = map.includes("~") ? `\n${paint.dim("~ marks a verdict that is within noise.")}` : "";
  return `${paint.bold(`How many of ${counted(count, "gate")} fail`)}\n${map}${key}`;
}

const RATE_FIELDS = ["rate", "low", "high"] as const;
const METRIC_FIELDS = ["mean", "low", "high", "p10", "p50", "p90", "n"] as const;

export function sweepCsv(sweep: Sweep): string {
  const ids = gateIds(sweep);
  const rows = sweep.points.map(({ at, endings, metrics, gates }) => [
    ...Object.entries(at).map(([path, value]) => [path, typeof value === "boolean" ? `${value}` : value] as const),
    ...Object.entries(endings).flatMap(([id, ending]) =>
      RATE_FIELDS.map((field) => [`endings.${id}.${field}`, ending[field]] as const),
    ),
    ...Object.entries(metrics).flatMap(([name, stats]) =>
      METRIC_FIELDS.map((field) => [`metrics.${name}.${field}`, stats?.[field]] as const),
    ),
    ...ids.map((id) => [`gates.${id}`, Object.hasOwn(gates, id) ? +gates[id] : null] as const),
  ]);
  return tableCsv([rows[0].map(([name]) => name), ...rows.map((row) => row.map(([, value]) => value))]);
}

export const output: Output<SweepRequest, Outcome<Sweep>> = {
  text: ({ result }, { metrics }, { paint }) => sweepReport(result, { paint, isChosen: metrics !== undefined }),
  csv: ({ result }) => sweepCsv(result),
  errors: ({ result }) => result.errors,
};
