import { isVast } from "../../batch/histograms.ts";
import { own } from "../../common/collections.ts";
import { naturally } from "../../common/natural-order.ts";
import type { EndedRuns } from "../../engine/retrace.ts";
import { grouped } from "../../scenario/limits.ts";
import { evenBins, logarithmicBins } from "../../stats/histogram.ts";
import { figuresAmong, figuresOfSpread } from "../digits.ts";
import { counted } from "../layout.ts";
import * as Plot from "../plot/index.ts";
import { ACCENT, AXIS, type Canvas, type Chart, type Drawing, drawPlot, GRID, MUTED, PINNED, pixels } from "./chart.ts";
import { type Fan, type FanPoint, numericGauges } from "./data/fans.ts";
import type { Survey } from "./data/survey.ts";
import { type KeyEntry, keyOf } from "./key.ts";
import { slices } from "./plane.ts";
import { percentilesText, sentences, signed, textWidth, tickLabel } from "./text.ts";

export interface FanSubject {
  fan: Fan;
  /** Null if a result is pinned and has no such fan. */
  pinned?: Fan | null;
  ended: EndedRuns;
  tickName: string;
}

const ENDED_RUNS: Record<EndedRuns, string> = {
  kept: "A run that has ended keeps its last value.",
  dropped: "A run that has ended drops out, so late values describe the survivors.",
};

/** Those that end far apart from run to run come first, so that a flag or a small count does not. */
export function gaugesByInterest({ loaded, result }: Survey): string[] {
  const spread = (name: string): number => Math.min(3, own(result.metrics, name)?.sd ?? 0);
  return numericGauges(loaded).sort((a, b) => spread(b) - spread(a) || naturally(a, b));
}

export function fanChart(subject: FanSubject, plotHeight: number): Chart {
  const { fan, pinned, ended } = subject;
  const [last, pinnedLast] = [fan, pinned].map((side) => side?.points.kept.at(-1)?.p50);
  return {
    id: `${fan.gauge}-over-time`,
    title: `${fan.gauge} over time`,
    note: sentences(
      `From the batch's first ${fan.runs === 1 ? "run" : `${grouped(fan.runs)} runs`} without an error.`,
      ENDED_RUNS[ended],
      valueAxisOf(subject).scale.type === "log" && "The scale is logarithmic.",
      pinned === null && "The pinned result has no value of it.",
      last !== undefined &&
        pinnedLast !== undefined &&
        `The median last value is ${[last, pinnedLast].map(figuresAmong([last, pinnedLast])).join(", against ")} pinned.`,
    ),
    draw: (canvas) => drawFan(canvas, subject, plotHeight),
  };
}

const [OUTER, INNER] = [0.18, 0.3];
const KEY: KeyEntry[] = [
  { text: "median", colour: ACCENT, length: 14, thickness: 2 },
  { text: "middle 50%", colour: ACCENT, length: 14, thickness: 10, opacity: OUTER + INNER - OUTER * INNER },
  { text: "middle 80%", colour: ACCENT, length: 14, thickness: 10, opacity: OUTER },
  { text: "runs still going", colour: PINNED, length: 14, thickness: 10, opacity: 0.6 },
];
const PINNED_KEY: KeyEntry = { text: "pinned median and middle 80%", colour: "currentColor", length: 14, thickness: 1 };

const TOP = 8;
const GOING = { gap: 12, height: 20 };
const AXIS_HEIGHT = 24;
const MAX_LEVELS = 6;
const MAX_TARGETS = 30;

/** Round values that enclose both fans. The scale is logarithmic if the median would mostly lie on the floor. */
function valueAxisOf({ fan, pinned, ended }: FanSubject): { scale: Plot.ScaleOptions; ticks: number[] } {
  const points = [...fan.points[ended], ...(pinned?.points[ended] ?? [])];
  const [min, max] = [Math.min(...points.map(({ p10 }) => p10)), Math.max(...points.map(({ p90 }) => p90))];
  const spare = min === max ? Math.abs(min) / 10 || 1 : 0;
  const extent = { min: min - spare, max: max + spare, isWhole: false };
  const flat = points.filter(({ p50 }) => p50 < max / 50);
  const isLost = isVast(min, max) && flat.length > points.length / 2;
  const { spans, isLogarithmic } = (isLost ? logarithmicBins : evenBins)(extent, MAX_LEVELS);
  const ticks = [spans[0].from, ...spans.filter(({ from }) => from < extent.max).map(({ to }) => to)];
  return { scale: { type: isLogarithmic ? "log" : "linear", domain: [ticks[0], ticks[ticks.length - 1]] }, ticks };
}

function drawFan(canvas: Canvas, subject: FanSubject, plotHeight: number): Drawing {
  const { fan, pinned, ended, tickName } = subject;
  const [points, pinnedPoints] = [fan.points[ended], pinned?.points[ended] ?? []];
  const all = [...points, ...pinnedPoints];
  const values = valueAxisOf(subject);
  const lastTime = Math.max(1, ...all.map(({ time }) => time));
  const floor = TOP + plotHeight + GOING.gap + GOING.height;
  const key = keyOf(pinned ? [...KEY, PINNED_KEY] : KEY, canvas.width, floor + AXIS_HEIGHT);
  const going = ({ runs }: Fan) => pixels((point: FanPoint) => floor - (GOING.height * point.going) / runs);
  const ticks = Math.min(lastTime, Math.floor(canvas.width / 90));

  const options = {
    height: floor + AXIS_HEIGHT + key.height,
    marginTop: TOP,
    marginBottom: AXIS_HEIGHT + key.height,
    marginLeft: 12 + Math.max(...[...values.ticks.map(tickLabel), `${tickName}s`].map(textWidth)),
    marginRight: 4 + textWidth(tickLabel(lastTime)) / 2,
    x: { domain: [0, lastTime] },
    y: { ...values.scale, range: [TOP + plotHeight, TOP] },
    marks: [
      Plot.gridY({ ...GRID, ticks: values.ticks }),
      Plot.axisY({ ...AXIS, ticks: values.ticks, tickFormat: tickLabel }),
      Plot.axisX({ ...AXIS, ticks, tickFormat: tickLabel }),
      Plot.text([`${tickName}s`], {
        x: pixels(() => 0),
        y: pixels(() => floor + 11),
        textAnchor: "start",
        fill: MUTED,
      }),
      Plot.areaY(points, { x: "time", y1: "p10", y2: "p90", fill: ACCENT, fillOpacity: OUTER }),
      Plot.areaY(points, { x: "time", y1: "p25", y2: "p75", fill: ACCENT, fillOpacity: INNER }),
      Plot.line(points, { x: "time", y: "p50", stroke: ACCENT, strokeWidth: 2 }),
      Plot.areaY(points, { x: "time", y1: pixels(() => floor), y2: going(fan), fill: PINNED, fillOpacity: 0.6 }),
      pinned && [
        ["p10", "p90"].map((edge) =>
          Plot.line(pinnedPoints, { x: "time", y: edge, strokeWidth: 1, strokeDasharray: "2 3" }),
        ),
        Plot.line(pinnedPoints, { x: "time", y: "p50", strokeWidth: 1.25 }),
        Plot.line(pinnedPoints, { x: "time", y: going(pinned), strokeWidth: 1 }),
      ],
      key.marks,
    ],
  };
  const areas = { x1: "from", x2: "to", y1: pixels(() => TOP), y2: pixels(() => floor) };
  return drawPlot(canvas, options, targetsOf(subject), areas);
}

/** Evenly spaced moments and the last, each reaching halfway to its neighbours. */
function targetsOf({ fan, pinned, ended, tickName }: FanSubject) {
  const points = fan.points[ended];
  const stride = Math.ceil(points.length / MAX_TARGETS);
  const chosen = points.filter((_, index) => index % stride === 0 || index === points.length - 1);
  const targets = chosen.map((point) => {
    const { time, going, p50 } = point;
    const was = pinned?.points[ended].find((other) => other.time === time);
    return {
      name: `${fan.gauge} after ${counted(time, tickName)}`,
      lines: [
        ...percentilesText(point),
        `${grouped(going)} of ${counted(fan.runs, "run")} lasted this long`,
        ...(was ? [`pinned median ${figuresOfSpread(was)(was.p50)}, change ${signed(p50 - was.p50)}`] : []),
      ],
      x: time,
    };
  });
  return slices(targets);
}
