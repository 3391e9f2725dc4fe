// What the terminal, the workbench and `--html` all call a sweep's parts.
import { listed } from "../../report/charts/text.ts";
import { positionsAmong } from "../../report/digits.ts";
import { counted } from "../../report/layout.ts";
import { printable } from "../../scenario/problem.ts";
import type { Axis } from "./axes.ts";
import { bestOf, type Reading, type Series } from "./series.ts";
import type { Sweep, SweepPoint } from "./sweep.ts";

/** The values of an axis that is a line. Undefined for names, and for numbers out of order. */
export function scaleOf({ values }: Axis): number[] | undefined {
  const rises = values.every(
    (value, at) => typeof value === "number" && (at === 0 || value > (values[at - 1] as number)),
  );
  return rises ? (values as number[]) : undefined;
}

/** Numbers have at least `digits`, and as many as tell them apart. */
export function labelsOf(axis: Axis, digits?: number): string[] {
  const scale = scaleOf(axis);
  return scale ? scale.map(positionsAmong(scale, digits)) : axis.values.map((value) => printable(`${value}`));
}

const labels = new WeakMap<Axis, Map<unknown, string>>();

function labelAt(axis: Axis, { at }: Pick<SweepPoint, "at">): string {
  if (!labels.has(axis)) labels.set(axis, new Map(labelsOf(axis).map((label, place) => [axis.values[place], label])));
  return labels.get(axis)?.get(at[axis.path]) ?? "";
}

export function pointName({ axes }: { axes: readonly Axis[] }, point: Pick<SweepPoint, "at">): string {
  return axes.map((axis) => `${axis.path} = ${labelAt(axis, point)}`).join(", ");
}

export function sweepSize({ axes, points, runs }: Sweep): string {
  const size = `${axes.map(({ values }) => values.length).join(" × ")} points of ${counted(runs, "run")}`;
  return isFinished({ axes, points }) ? size : `the first ${points.length} of ${size}`;
}

export function isFinished({ axes, points }: Pick<Sweep, "axes" | "points">): boolean {
  return points.length === axes.reduce((product, { values }) => product * values.length, 1);
}

/** Names a rate's highest point, which is the best one if the rate is of something wanted. */
export function bestSentence(sweep: Sweep, series: Series): string | false {
  const found = bestOf(series);
  if (!found) return false;
  const near = found.near.map((at) => sweep.axes.map((axis) => labelAt(axis, sweep.points[at])).join(" and "));
  const rivals = near.length > 0 ? `Within noise of it: ${listed(near)}.` : "No other point is within noise of it.";
  return `Best, if more is better: ${pointName(sweep, sweep.points[found.best])}, at ${series.format(series.most)}. ${rivals}`;
}

export function movementSentence(all: readonly Series[]): string | false {
  const has = (verdict: Series["verdict"]): boolean => all.some((series) => series.verdict === verdict);
  if (has("clear")) return false;
  if (has("noise")) return "The whole change is within noise; more runs would show whether it is real.";
  if (has("selection")) return "No run's value changes: the mean moves because other runs have a value.";
  return "No variation: it is the same at every point.";
}

export function readingLine({ name, format }: Series, reading: Reading | null): string {
  return reading
    ? `${name} ${format(reading.value)} (${format(reading.low)} to ${format(reading.high)})`
    : `${name} has no value`;
}

export function gateLines({ gates, withinNoise }: SweepPoint): string[] {
  if (Object.keys(gates).length === 0) return [];
  const failing = Object.keys(gates).filter((id) => !gates[id]);
  const verdict = failing.length > 0 ? `gates that fail: ${listed(failing)}` : "every gate holds";
  return withinNoise.length > 0 ? [verdict, `within noise: ${listed(withinNoise)}`] : [verdict];
}

export function holdsGates({ gates }: SweepPoint): boolean {
  return Object.keys(gates).length > 0 && Object.values(gates).every(Boolean);
}
