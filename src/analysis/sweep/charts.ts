// Which of a sweep's endings and metrics are drawn, and how.
import type { Chart } from "../../report/charts/chart.ts";
import { type Notice, noticesOf } from "../../report/charts/summary.ts";
import { printable } from "../../scenario/problem.ts";
import { heatMapChart, matchupsChart } from "./heat-map.ts";
import { lineChart } from "./line-chart.ts";
import { namesChart } from "./names-chart.ts";
import { movers, type Series, seriesOf } from "./series.ts";
import type { SweepSubject } from "./subject.ts";
import type { Sweep } from "./sweep.ts";
import { pointName, scaleOf } from "./wording.ts";

const MAX_LINES = 8;

/** Only a line can show more than the first of these. */
export function chartOf(subject: SweepSubject, group: readonly Series[]): Chart {
  const { axes, matchups } = subject.sweep;
  if (axes.length === 2) return matchups ? matchupsChart(subject, group[0], matchups) : heatMapChart(subject, group[0]);
  const scale = scaleOf(axes[0]);
  return scale ? lineChart(subject, scale, group) : namesChart(subject, group[0]);
}

/** The endings and one metric: that which was asked for, or else whichever move most. */
export function sweepCharts(subject: SweepSubject, metric?: string): Chart[] {
  const all = seriesOf(subject.sweep);
  const asked = all.findLast(({ name }) => name === printable(metric ?? ""));
  if (subject.sweep.matchups) return [chartOf(subject, all.slice(-1))];
  const [endings, metrics] = ["ending", "metric"].map((kind) => {
    const own = all.filter((series) => series.kind === kind && (kind === "metric" || series.most > 0));
    return asked?.kind === kind ? [asked] : [...new Set([...movers(own), ...own])];
  });
  // A scenario's own metrics say more than a value that merely follows the swept one.
  const isOwn = ({ name, movement }: Series): boolean => movement >= 1 && subject.declared.includes(name);
  const leading =
    metrics.find(isOwn) ?? metrics.find(({ movement }) => Number.isFinite(movement) && movement > 0) ?? metrics[0];
  const groups = [endings.slice(0, MAX_LINES), leading ? [leading] : []].filter((group) => group.length > 0);
  const charts = groups.map((group) => chartOf(subject, group));
  return asked?.kind === "metric" ? charts.toReversed() : charts;
}

/** A point's runs are not the scenario's own, so these offer no replay. */
export function sweepNotices(sweep: Sweep): Notice[] {
  const errors = sweep.errors.flatMap((error) =>
    noticesOf({ errors: [error], warnings: [] }).map(({ tone, text }) => ({
      tone,
      text: `First at ${pointName(sweep, error)}: ${text}`,
    })),
  );
  return [...errors, ...noticesOf({ errors: [], warnings: sweep.warnings })];
}
