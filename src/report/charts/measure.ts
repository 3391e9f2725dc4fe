import { meanDifference } from "../../analysis/difference.ts";
import { valueHistograms } from "../../analysis/distribution.ts";
import { type Measure, measured } from "../../analysis/survey.ts";
import { own } from "../../common/collections.ts";
import { grouped } from "../../scenario/limits.ts";
import type { Stats } from "../../stats/summary.ts";
import { counted, figure } from "../layout.ts";
import { ACCENT, type Chart, type Subject } from "./chart.ts";
import { type Distribution, drawHistograms, type Strip } from "./histograms.ts";
import { samplingNote } from "./lengths.ts";
import { exact, sentences, signed, spanText } from "./text.ts";

export const MEASURE_GROUPS = { metrics: "Metrics", inputs: "Uncertain inputs" } as const;

/** Those of both batches. */
export function measuresOf({ survey, pinned }: Subject): Measure[] {
  return (["metrics", "inputs"] as const).flatMap((group) =>
    Object.keys({ ...survey.result[group], ...pinned?.result[group] }).map((name) => ({ group, name })),
  );
}

/** A scenario's own metrics come first, then those that its gates read. Any that vary come before any that do not. */
export function byInterest({ survey }: Subject, measures: Measure[]): Measure[] {
  const { metrics, gates } = survey.loaded.document;
  const gated = new Set(Object.values(gates).flatMap(({ value }) => `${value}`.split(/[^\w.]+/)));
  const interest = ({ group, name }: Measure): number => {
    const stats = own(survey.result[group], name);
    if (!stats?.sd) return stats ? -1 : -2;
    // The length of runs has a chart of its own, and a yes or no makes a poor histogram.
    if (name === "ticks" || (stats.min === 0 && stats.max === 1)) return 0;
    return Object.hasOwn(metrics, name) ? 3 : gated.has(name) ? 2 : 1;
  };
  return measures.toSorted((a, b) => interest(b) - interest(a));
}

export function measureChart(subject: Subject, measure: Measure, barHeight: number): Chart {
  const { survey, pinned } = subject;
  const { group, name } = measure;
  const sides = pinned ? [survey, pinned] : [survey];
  const stats = sides.map(({ result }) => own(result[group], name));
  const histograms = valueHistograms(sides.map((side) => measured(side, measure) ?? new Float64Array(0)));
  const chart = {
    id: name,
    title: `Distribution of ${name}`,
    note: sentences(
      describe(stats[0], survey.result.runs),
      pinned && compare(subject, measure, stats[1]),
      histograms?.isLogarithmic && "The scale is logarithmic.",
      samplingNote(survey),
    ),
  };
  if (!histograms) return chart;

  const { counts, ...binning } = histograms;
  const [now, was] = stats.map((own, side): Distribution | undefined =>
    own ? { counts: counts[side], runs: sides[side].result.sampleSize, stats: own } : undefined,
  );
  const shift = now && was ? ` (${signed(now.stats.p50 - was.stats.p50)})` : "";
  const strip: Strip = {
    label: name,
    summary: now ? `median ${figure(now.stats.p50)}${shift}` : "pinned only",
    colour: ACCENT,
    now,
    was,
    describe: (span) => ({
      name: `${name} ${spanText(span, binning.isWhole)}`,
      selection: { type: "measure", measure, span },
    }),
  };
  const isCompared = pinned !== undefined;
  return {
    ...chart,
    draw: (canvas) => drawHistograms(canvas, { ...binning, strips: [strip], barHeight, isCompared }),
  };
}

/** Half the width of the mean's interval. */
export function reachText({ mean, high }: Stats): string {
  return figure(+(high - mean).toPrecision(2));
}

function describe(stats: Stats | null | undefined, runs: number): string {
  if (!stats) return stats === null ? "No run has a value." : "This scenario does not have it.";
  const { n, mean, sd, min, max } = stats;
  return sentences(
    min === max
      ? `Always ${exact(min)}.`
      : `Mean ${figure(mean)} ± ${reachText(stats)} (95%), SD ${figure(sd)}, from ${figure(min)} to ${figure(max)}.`,
    n < runs && `Missing in ${grouped(runs - n)} of ${counted(runs, "run")}.`,
  );
}

function compare({ survey, pinned }: Subject, measure: Measure, was: Stats | null | undefined): string {
  if (!pinned || !was) return "The pinned result has no value of it.";
  const change = meanDifference(survey, pinned, measure);
  const stated = change && `; change ${signed(change.value)} (${signed(change.low)} to ${signed(change.high)})`;
  return `Pinned mean ${figure(was.mean)}${stated ?? ""}.`;
}
