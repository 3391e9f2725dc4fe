// Histograms one above another on a shared axis, each with its percentiles beneath it.

import { type Binning, evenBins, type Span } from "../../stats/histogram.ts";
import type { Stats } from "../../stats/sample.ts";
import { percent } from "../digits.ts";
import { counted } from "../layout.ts";
import * as Plot from "../plot/index.ts";
import { axisOf } from "./axis.ts";
import { AXIS, type Canvas, type Drawing, drawPlot, GRID, MUTED, PINNED, pixels } from "./chart.ts";
import type { Selection } from "./data/selection.ts";
import { type KeyEntry, keyOf } from "./key.ts";
import { percentLabel, shortened, textWidth, tickLabel } from "./text.ts";

export interface Distribution {
  /** By bin, out of `runs`. */
  counts: number[];
  runs: number;
  stats: Stats;
}

export interface Strip {
  label: string;
  /** It stands opposite the label. */
  summary: string;
  colour: string;
  now?: Distribution;
  was?: Distribution;
  describe(span: Span): { name: string; selection: Selection };
}

export interface Histograms extends Binning {
  strips: Strip[];
  barHeight: number;
  isCompared: boolean;
}

const LABEL = 23;
const BAND = 9;
const AXIS_HEIGHT = 24;

/** It keeps grid lines out of the words. */
const HALO = { stroke: "var(--surface)", strokeWidth: 5 };

const KEY: KeyEntry[] = [
  { text: "median", colour: "currentColor", length: 2, thickness: 10 },
  { text: "middle 50%", colour: MUTED, length: 14, thickness: 5 },
  { text: "middle 80%", colour: MUTED, length: 14, thickness: 1.5 },
];

type PlacedStrip = Strip & { top: number; base: number };

export function drawHistograms(canvas: Canvas, histograms: Histograms): Drawing {
  const { barHeight, isCompared } = histograms;
  const stripHeight = LABEL + barHeight + (isCompared ? 2 : 1) * BAND + 10;
  const strips = histograms.strips.map((strip, index) => {
    const top = index * stripHeight;
    return { ...strip, top, base: top + LABEL + barHeight };
  });
  const bottom = strips.length * stripHeight - 6;
  const pinnedKey = { text: "pinned", colour: PINNED, length: 14, thickness: 10, opacity: 0.6 };
  const key = keyOf(isCompared ? [...KEY, pinnedKey] : KEY, canvas.width, bottom + AXIS_HEIGHT);

  const { shift, scale, ticks } = axisOf(histograms, canvas.width);
  const bins = strips.flatMap((strip) => binsOf(strip, histograms, shift));
  // Several strips have as many height scales, which their counts of runs explain better than axes would.
  const levels = strips.length === 1 ? levelsOf(strips[0], barHeight) : [];
  const marginLeft = 4 + Math.max(0, ...levels.map(({ text }) => textWidth(text) + 8));
  const targets = bins.filter(({ height, pinnedHeight }) => height > 0 || pinnedHeight > 0);

  const options = {
    height: bottom + AXIS_HEIGHT + key.height,
    marginTop: LABEL,
    marginBottom: AXIS_HEIGHT + key.height,
    marginLeft,
    marginRight: 4,
    x: { ...scale },
    y: { type: "identity" } as const,
    marks: [
      Plot.ruleY(levels, { ...GRID, y: "y" }),
      Plot.text(levels, { y: "y", text: "text", x: pixels(() => marginLeft - 6), textAnchor: "end", fill: MUTED }),
      strips.length > 1 ? Plot.gridX({ ...GRID, ticks, strokeOpacity: 0.6 }) : null,
      Plot.axisX({ ...AXIS, ticks, tickSize: 4, tickPadding: 3, stroke: PINNED, tickFormat: tickLabel }),
      barMarks(bins),
      Plot.ruleY(strips, { y: "base", stroke: PINNED }),
      bandMarks(strips),
      labelMarks(strips, canvas.width),
      key.marks,
    ],
  };
  return drawPlot(canvas, options, targets, { x1: "from", x2: "to", y1: "top", y2: "base" });
}

/** Heights are shares of a batch, so that batches of two sizes compare. */
function share(side: Distribution | undefined, bin: number): number {
  return side ? side.counts[bin] / side.runs : 0;
}

function peakOf({ now, was }: Pick<Strip, "now" | "was">): number {
  return Math.max(0, ...[now, was].flatMap((side) => side?.counts.map((_, bin) => share(side, bin)) ?? []));
}

/** Round shares of the runs, and the heights at which they stand. */
function levelsOf(strip: PlacedStrip, barHeight: number): { y: number; text: string }[] {
  const peak = peakOf(strip);
  const { spans } = evenBins({ min: 0, max: peak, isWhole: false }, 5);
  return spans.map(({ from }) => ({ y: strip.base - (barHeight * from) / peak, text: percentLabel(from) }));
}

/** Each strip is scaled to its own peak. */
function binsOf({ now, was, colour, top, base, describe }: PlacedStrip, histograms: Histograms, shift: number) {
  const { spans, barHeight, isCompared } = histograms;
  const peak = peakOf({ now, was });
  // Even one run in 100,000 must show.
  const heightOf = (value: number): number => (value > 0 ? Math.max(1.5, (barHeight * value) / peak) : 0);
  const line = (side: Distribution | undefined, bin: number): string =>
    `${counted(side?.counts[bin] ?? 0, "run")} (${percent(share(side, bin))})`;
  return spans.map((span, bin) => ({
    ...describe(span),
    lines: [line(now, bin), ...(isCompared ? [`pinned: ${line(was, bin)}`] : [])],
    from: span.from - shift,
    to: span.to - shift,
    height: heightOf(share(now, bin)),
    pinnedHeight: heightOf(share(was, bin)),
    top: top + LABEL,
    base,
    colour,
  }));
}

type Bin = ReturnType<typeof binsOf>[number];

/** A pinned bar stands behind, and its top is drawn again in front, where a taller bar would hide it. */
function barMarks(bins: Bin[]): Plot.Markish {
  const [bars, pinned] = [bins.filter((bin) => bin.height > 0), bins.filter((bin) => bin.pinnedHeight > 0)];
  const across = { x1: "from", x2: "to", insetLeft: 0.5, insetRight: 0.5 };
  const pinnedTop = ({ base, pinnedHeight }: Bin): number => base - pinnedHeight;
  return [
    Plot.rect(pinned, { ...across, y1: "base", y2: pinnedTop, fill: PINNED, fillOpacity: 0.6 }),
    Plot.rect(bars, { ...across, y1: "base", y2: ({ base, height }: Bin) => base - height, fill: "colour" }),
    Plot.ruleY(pinned, { ...across, y: pinnedTop, strokeWidth: 1.25 }),
  ];
}

function bandMarks(strips: PlacedStrip[]): Plot.Markish {
  const bands = strips.flatMap(({ now, was, colour, base }) => [
    ...(now ? [{ ...now.stats, colour, y: base + BAND - 1 }] : []),
    ...(was ? [{ ...was.stats, colour: PINNED, y: base + 2 * BAND }] : []),
  ]);
  type Band = (typeof bands)[number];
  return [
    Plot.ruleY(bands, { x1: "p10", x2: "p90", y: "y", stroke: "colour", strokeWidth: 1.5 }),
    Plot.ruleY(bands, { x1: "p25", x2: "p75", y: "y", stroke: "colour", strokeWidth: 5 }),
    Plot.ruleX(bands, { x: "p50", y1: ({ y }: Band) => y - 4.5, y2: ({ y }: Band) => y + 4.5, strokeWidth: 2 }),
  ];
}

function labelMarks(strips: PlacedStrip[], width: number): Plot.Markish {
  const y = ({ top }: PlacedStrip): number => top + 9;
  const text = ({ label, summary }: PlacedStrip): string => shortened(label, width - textWidth(summary) - 12);
  return [
    Plot.text(strips, {
      ...HALO,
      x: pixels(() => 0),
      y,
      text,
      textAnchor: "start",
      fill: "currentColor",
      fontWeight: 600,
    }),
    Plot.text(strips, { ...HALO, x: pixels(() => width), y, text: "summary", textAnchor: "end", fill: MUTED }),
  ];
}
