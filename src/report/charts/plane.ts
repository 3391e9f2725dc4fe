// The frame of a chart of one number against another: two axes, the name of the lower one, and a key.

import { evenBins } from "../../stats/histogram.ts";
import { positionsAmong } from "../digits.ts";
import * as Plot from "../plot/index.ts";
import { AXIS, type Canvas, type Drawing, drawPlot, GRID, MUTED, pixels, type Target } from "./chart.ts";
import { type KeyEntry, keyOf } from "./key.ts";
import { shortened, textWidth, tickLabel } from "./text.ts";

export interface Plane {
  height: number;
  x: { name: string; domain: number[]; isWhole?: boolean };
  y: { domain: number[]; ticks: number[]; format(value: number): string };
  key: KeyEntry[];
  marks: Plot.Markish[];
  /** Each is the full height, between two values of x. */
  targets: (Target & { from: number; to: number })[];
}

export const PLANE_TOP = 10;
const AXIS_HEIGHT = 42;
const MAX_LEVELS = 6;

/** Round levels that enclose these values. */
export function levelsAround(values: readonly number[], format = tickLabel): Plane["y"] {
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const spare = min === max ? Math.abs(min) / 10 || 1 : 0;
  const extent = { min: min === 0 ? 0 : min - spare, max: max + spare, isWhole: false };
  const { spans } = evenBins(extent, MAX_LEVELS);
  const ticks = [spans[0].from, ...spans.filter(({ from }) => from < extent.max).map(({ to }) => to)];
  return { domain: [ticks[0], ticks[ticks.length - 1]], ticks, format };
}

/** Targets at these rising values of x, each reaching halfway to its neighbours. */
export function slices<T extends Target & { x: number }>(targets: readonly T[]): Plane["targets"] {
  return targets.map((target, index) => ({
    ...target,
    from: ((targets[index - 1] ?? target).x + target.x) / 2,
    to: (target.x + (targets[index + 1] ?? target).x) / 2,
  }));
}

export function drawPlane(canvas: Canvas, { height, x, y, key: entries, marks, targets }: Plane): Drawing {
  const floor = PLANE_TOP + height;
  const key = keyOf(entries, canvas.width, floor + AXIS_HEIGHT);
  const marginLeft = 12 + Math.max(...y.ticks.map(y.format).map(textWidth));
  const position = positionsAmong([0, (x.domain[1] - x.domain[0]) * 10], 3);
  const labelWidth = Math.max(...x.domain.map((end) => textWidth(tickLabel(+position(end)))));
  const room = Math.max(3, Math.floor((canvas.width - marginLeft) / (labelWidth + 60)));
  const ticks = x.isWhole ? Math.min(room, x.domain[1] - x.domain[0]) : room;
  const options = {
    height: floor + AXIS_HEIGHT + key.height,
    marginTop: PLANE_TOP,
    marginBottom: AXIS_HEIGHT + key.height,
    marginLeft,
    marginRight: 4 + labelWidth / 2,
    x: { domain: x.domain },
    y: { domain: y.domain },
    marks: [
      Plot.gridY({ ...GRID, ticks: y.ticks }),
      Plot.axisY({ ...AXIS, ticks: y.ticks, tickFormat: y.format }),
      Plot.axisX({ ...AXIS, ticks, tickFormat: tickLabel }),
      Plot.text([shortened(x.name, canvas.width - marginLeft)], {
        x: pixels(() => (marginLeft + canvas.width) / 2),
        y: pixels(() => floor + 30),
        fill: MUTED,
      }),
      marks,
      key.marks,
    ],
  };
  return drawPlot(canvas, options, targets, {
    x1: "from",
    x2: "to",
    y1: pixels(() => PLANE_TOP),
    y2: pixels(() => floor),
  });
}
