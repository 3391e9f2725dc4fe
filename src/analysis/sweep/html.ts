import type { StudyPage } from "../../report/html/study.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { chartOf, sweepCharts, sweepNotices } from "./charts.ts";
import type { Swept } from "./command.ts";
import { matchupSentences } from "./matchups.ts";
import { movers, type Series, seriesOf } from "./series.ts";
import { subjectOf } from "./subject.ts";
import type { SweepRequest } from "./sweep.ts";
import { gateLines, pointName, sweepSize } from "./wording.ts";

const MOST = { charts: 12, columns: 8, rows: 1000 };

export function page({ result: sweep, loaded }: Swept, { metrics }: SweepRequest): StudyPage {
  const subject = subjectOf(sweep, loaded);
  const all = seriesOf(sweep);
  const shown = metrics ? all.filter(({ kind }) => kind === "metric") : movers(all);
  const main = metrics ? shown.slice(0, MOST.charts).map((series) => chartOf(subject, [series])) : sweepCharts(subject);
  const others = metrics ? [] : shown.filter(({ name }) => main.every(({ id }) => id !== name));
  const missing = (metrics ?? []).filter((name) => sweep.points.every((point) => !point.metrics[name]));

  const columns = shown.slice(0, MOST.columns);
  const hasGates = sweep.points.some((point) => gateLines(point).length > 0);
  const cell = ({ readings, format }: Series, at: number): string => {
    const reading = readings[at];
    return reading ? `${format(reading.value)} (${format(reading.low)} to ${format(reading.high)})` : "–";
  };
  const rows = sweep.points
    .slice(0, MOST.rows)
    .map((point, at) => [
      pointName(sweep, point),
      ...columns.map((series) => cell(series, at)),
      ...(hasGates ? [gateLines(point).join("; ")] : []),
    ]);
  const cut =
    rows.length < sweep.points.length ? ` These are the first ${grouped(rows.length)}; --csv has them all.` : "";
  return {
    ...sweep,
    caption: `How it responds · ${sweepSize(sweep)} · seed ${printable(sweep.seed)}`,
    findings: [
      ...matchupSentences(sweep),
      ...missing.map((name) => `No values: ${printable(name)} is missing in every run.`),
    ],
    notices: sweepNotices(sweep),
    charts: main,
    small: {
      title: "What else moves",
      charts: others.slice(0, MOST.charts).map((series) => chartOf(subject, [series])),
      total: others.length,
    },
    tables: [
      {
        title: "Each point",
        headings: ["Point", ...columns.map(({ name }) => name), ...(hasGates ? ["Gates"] : [])],
        rows,
        note: `Rates and means, with their 95% intervals.${cut}`,
      },
    ],
  };
}
