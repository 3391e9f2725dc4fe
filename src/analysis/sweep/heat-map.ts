// A sweep of two numbers, which may still be filling in. The first runs across, and the second up.

import { clamp } from "../../common/numbers.ts";
import {
  ACCENT,
  AXIS,
  type Canvas,
  type Chart,
  type Drawing,
  drawPlot,
  MUTED,
  pixels,
} from "../../report/charts/chart.ts";
import { keyOf, swatch } from "../../report/charts/key.ts";
import { exact, sentences, shortened, textWidth } from "../../report/charts/text.ts";
import { positionsAmong } from "../../report/digits.ts";
import * as Plot from "../../report/plot/index.ts";
import type { Axis } from "./axes.ts";
import {
  gateLines,
  holdsGates,
  movementSentence,
  pointName,
  readingLine,
  type SweepSubject,
  seriesTitle,
} from "./line-chart.ts";
import type { Series } from "./series.ts";

const TOP = 22;
const AXIS_HEIGHT = 44;
const CELL = { least: 14, most: 44, all: 340 };
/** Figures stay readable on every shade up to the darkest, in either theme. */
const [PALEST, DARKEST] = [0.04, 0.72];
const KEY_STEPS = [0, 0.25, 0.5, 0.75, 1];
const TWO_LINES = 30;
const HOLDS = "✓";

const opacityAt = (share: number): number => PALEST + (DARKEST - PALEST) * share;

function labelsOf({ values }: Axis): string[] {
  const position = positionsAmong(values, 4);
  return values.map((value) => exact(+position(value)));
}

/** A cell's `item` is its place in `points`. */
export function heatMapChart(subject: SweepSubject, series: Series): Chart {
  const { axes, points } = subject.sweep;
  return {
    id: series.name,
    title: seriesTitle(series),
    note: sentences(
      points.some(holdsGates) && `${HOLDS} marks where every gate holds.`,
      ownCell(subject).length > 0 && "The dashed cell is the nearest to the scenario's own values.",
      points.length === axes[0].values.length * axes[1].values.length && movementSentence([series]),
    ),
    draw: (canvas) => drawHeatMap(canvas, subject, series),
  };
}

const cellAt = (x: number, y: number) => ({ x, y, x1: x - 0.5, x2: x + 0.5, y1: y - 0.5, y2: y + 0.5 });

/** None if the scenario lies outside the grid. */
function ownCell({ sweep, own }: SweepSubject): ReturnType<typeof cellAt>[] {
  const [x, y] = sweep.axes.map(({ values }, axis) => {
    const value = own[axis] ?? NaN;
    const distances = values.map((step) => Math.abs(step - value));
    return value >= values[0] && value <= values[values.length - 1] ? distances.indexOf(Math.min(...distances)) : -1;
  });
  return x < 0 || y < 0 ? [] : [cellAt(x, y)];
}

function drawHeatMap(canvas: Canvas, subject: SweepSubject, series: Series): Drawing {
  const {
    axes: [across, up],
    points,
  } = subject.sweep;
  const { least, most, format, readings } = series;
  const cells = points.map((point, item) => {
    const reading = readings[item];
    return {
      name: pointName(subject.sweep, point),
      lines: [readingLine(series, reading), ...gateLines(point)],
      item,
      ...cellAt(Math.floor(item / up.values.length), item % up.values.length),
      opacity: reading ? opacityAt((reading.value - least) / (most - least) || 0) : 0,
      text: reading ? format(reading.value) : "–",
      mark: holdsGates(point) ? HOLDS : "",
    };
  });

  const [acrossLabels, upLabels] = [across, up].map(labelsOf);
  const cellHeight = clamp(CELL.all / up.values.length, CELL.least, CELL.most);
  const floor = TOP + cellHeight * up.values.length;
  const marginLeft = 10 + Math.max(...upLabels.map(textWidth));
  const cellWidth = (canvas.width - marginLeft) / across.values.length;
  const stride = Math.ceil((8 + Math.max(...acrossLabels.map(textWidth))) / cellWidth);
  const joined = (mark: string, text: string): string => [mark, text].join(cellHeight >= TWO_LINES ? "\n" : " ").trim();
  const hasFigures = cells.every(
    ({ text, mark }) => textWidth(cellHeight >= TWO_LINES ? text : joined(mark, text)) + 4 <= cellWidth,
  );
  const shades = (most > least ? KEY_STEPS : [0]).map((share) =>
    swatch(format(least + share * (most - least)), ACCENT, opacityAt(share)),
  );
  const key = keyOf(shades, canvas.width, floor + AXIS_HEIGHT);
  const areas = { x1: "x1", x2: "x2", y1: "y1", y2: "y2" };
  const name = (text: string, x: number, y: number, textAnchor: "start" | "middle"): Plot.Markish =>
    Plot.text([shortened(text, canvas.width)], { x: pixels(() => x), y: pixels(() => y), textAnchor, fill: MUTED });

  const options = {
    height: floor + AXIS_HEIGHT + key.height,
    marginTop: TOP,
    marginBottom: AXIS_HEIGHT + key.height,
    marginLeft,
    marginRight: 0,
    x: { domain: [-0.5, across.values.length - 0.5] },
    y: { domain: [-0.5, up.values.length - 0.5] },
    marks: [
      Plot.axisX({
        ...AXIS,
        ticks: [...across.values.keys()].filter((index) => index % stride === 0),
        tickFormat: (index: number) => acrossLabels[index],
      }),
      Plot.axisY({ ...AXIS, ticks: [...up.values.keys()], tickFormat: (index: number) => upLabels[index] }),
      name(`↑ ${up.path}`, 0, 8, "start"),
      name(`${across.path} →`, (marginLeft + canvas.width) / 2, floor + 31, "middle"),
      Plot.rect(cells, { ...areas, inset: 0.5, fill: ACCENT, fillOpacity: "opacity" }),
      Plot.rect(ownCell(subject), {
        ...areas,
        inset: 1,
        stroke: "currentColor",
        strokeWidth: 1.5,
        strokeDasharray: "3 3",
      }),
      Plot.text(cells, { x: "x", y: "y", text: ({ text, mark }) => (hasFigures ? joined(mark, text) : mark) }),
      key.marks,
    ],
  };
  return drawPlot(canvas, options, cells, areas);
}
