import { valueHistograms } from "../../batch/histograms.ts";
import { own } from "../../common/collections.ts";
import { inNaturalOrder } from "../../common/natural-order.ts";
import { grouped } from "../../scenario/limits.ts";
import type { Stats } from "../../stats/sample.ts";
import { meanFormats } from "../changes.ts";
import { figure, figuresOfSpread, statsText } from "../digits.ts";
import { counted } from "../layout.ts";
import { ACCENT, type Chart, type Subject } from "./chart.ts";
import { arePaired, meanDifference } from "./data/difference.ts";
import { distributionOf, type Measure } from "./data/survey.ts";
import { type Distribution, drawHistograms, type Strip } from "./histograms.ts";
import { changeText, exact, sentences, signed, spanText } from "./text.ts";

export const MEASURE_GROUPS = { metrics: "Metrics", inputs: "Uncertain inputs" } as const;

/** Those of both batches. */
export function measuresOf({ survey, pinned }: Subject): Measure[] {
  return (["metrics", "inputs"] as const).flatMap((group) =>
    inNaturalOrder(Object.keys({ ...survey.result[group], ...pinned?.result[group] })).map((name) => ({ group, name })),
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
  const histograms = valueHistograms(sides.map((side) => distributionOf(side, measure)));
  const chart = {
    id: name,
    title: `Distribution of ${name}`,
    note: sentences(
      describe(stats[0], survey.result.runs),
      pinned && compare(subject, measure, stats[1]),
      histograms?.isLogarithmic && "The scale is logarithmic.",
    ),
  };
  if (!histograms) return chart;

  const { counts, ...binning } = histograms;
  const [now, was] = stats.map((own, side): Distribution | undefined =>
    own ? { counts: counts[side], runs: sides[side].result.runs, stats: own } : undefined,
  );
  const shift = now && was ? ` (${signed(now.stats.p50 - was.stats.p50)})` : "";
  const strip: Strip = {
    label: name,
    summary: now ? `median ${figuresOfSpread(now.stats)(now.stats.p50)}${shift}` : "pinned only",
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

function describe(stats: Stats | null | undefined, runs: number): string {
  if (!stats) return stats === null ? "No run has a value." : "This scenario does not have it.";
  const { n, sd, min, max, low, high } = stats;
  const { mean, reach, format } = statsText(stats);
  const margin = reach.startsWith("-") ? reach : `± ${reach}`;
  return sentences(
    min === max
      ? `Always ${exact(min)}${low === null ? " in these runs, though luck could move it" : ""}.`
      : `Mean ${mean} ${margin} (95%), SD ${figure(sd)}, from ${format(min)} to ${format(max)}.`,
    min < max && (low === null || high === null) && "A few runs carry the mean, so this batch cannot bound it.",
    n < runs && `Missing in ${grouped(runs - n)} of ${counted(runs, "run")}.`,
  );
}

function compare({ survey, pinned }: Subject, measure: Measure, was: Stats | null | undefined): string {
  if (!pinned || !was) return "The pinned result has no value of it.";
  const change = meanDifference(survey, pinned, measure);
  const moved = change && changeText(change, meanFormats(change));
  const among = was.n < pinned.result.runs || own(survey.result[measure.group], measure.name)?.n !== survey.result.runs;
  const stated =
    moved &&
    `; change ${moved.value} (${moved.interval})${among && arePaired(survey, pinned) ? " in the runs with both" : ""}`;
  return `Pinned mean ${statsText(was).mean}${stated ?? ""}.`;
}
