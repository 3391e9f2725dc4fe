// A table of shaded cells, with a label for each row and column.

import { clamp } from "../../common/numbers.ts";
import { AXIS, type Canvas, type Drawing, drawPlot, MUTED, pixels, type Target } from "../../report/charts/chart.ts";
import { type KeyEntry, keyOf } from "../../report/charts/key.ts";
import { shortened, textWidth } from "../../report/charts/text.ts";
import * as Plot from "../../report/plot/index.ts";

/** Columns count from the left, and rows from the bottom. */
interface Place {
  x: number;
  y: number;
}

export interface Cell extends Target, Place {
  colour: string;
  opacity: number;
  text: string;
  /** Shown even where there is no room for the text. */
  mark: string;
}

interface Side {
  name: string;
  labels: string[];
}

export interface Cells {
  /** Along a scale, labels that would collide are skipped. Names are slanted instead. */
  across: Side & { isScale: boolean };
  up: Side;
  cells: Cell[];
  dashed?: Place;
  outlined?: Place;
  key: KeyEntry[];
}

const TOP = 22;
const AXIS_HEIGHT = 44;
const CELL = { least: 14, most: 44, all: 340 };
const TWO_LINES = 30;
const LONGEST_SLANT = 112;
/** A slanted label's height, as a share of its length. */
const SLANT_RISE = 0.77;

const boxed = <T extends Place>(place: T) => ({
  ...place,
  x1: place.x - 0.5,
  x2: place.x + 0.5,
  y1: place.y - 0.5,
  y2: place.y + 0.5,
});

export function drawCells(canvas: Canvas, { across, up, dashed, outlined, ...table }: Cells): Drawing {
  const cells = table.cells.map(boxed);
  const upLabels = up.labels.map((label) => shortened(label, canvas.width * 0.4));
  const cellHeight = clamp(CELL.all / upLabels.length, CELL.least, CELL.most);
  const floor = TOP + cellHeight * upLabels.length;
  const marginLeft = 10 + Math.max(...upLabels.map(textWidth));
  const cellWidth = (canvas.width - marginLeft) / across.labels.length;
  const widest = Math.max(...across.labels.map(textWidth));
  const isSlanted = !across.isScale && widest + 4 > cellWidth;
  const stride = across.isScale
    ? Math.ceil((8 + widest) / cellWidth)
    : isSlanted
      ? Math.ceil(CELL.least / cellWidth)
      : 1;
  const axisHeight = AXIS_HEIGHT + (isSlanted ? SLANT_RISE * Math.min(widest, LONGEST_SLANT) : 0);

  const joined = (mark: string, text: string): string => [mark, text].join(cellHeight >= TWO_LINES ? "\n" : " ").trim();
  const hasFigures = cells.every(
    ({ text, mark }) => textWidth(cellHeight >= TWO_LINES ? text : joined(mark, text)) + 4 <= cellWidth,
  );
  const key = keyOf(table.key, canvas.width, floor + axisHeight);
  const areas = { x1: "x1", x2: "x2", y1: "y1", y2: "y2" };
  const name = (text: string, x: number, y: number, textAnchor: "start" | "middle"): Plot.Markish =>
    Plot.text([shortened(text, canvas.width)], { x: pixels(() => x), y: pixels(() => y), textAnchor, fill: MUTED });
  const outline = (place: Place | undefined, style: Plot.RectOptions): Plot.Markish =>
    place && Plot.rect([boxed(place)], { ...areas, stroke: "currentColor", strokeWidth: 1.5, ...style });

  const options = {
    height: floor + axisHeight + key.height,
    marginTop: TOP,
    marginBottom: axisHeight + key.height,
    marginLeft,
    marginRight: 0,
    x: { domain: [-0.5, across.labels.length - 0.5] },
    y: { domain: [-0.5, upLabels.length - 0.5] },
    marks: [
      Plot.axisX({
        ...AXIS,
        ...(isSlanted && { tickRotate: -50 }),
        ticks: [...across.labels.keys()].filter((index) => index % stride === 0),
        tickFormat: (index: number) =>
          isSlanted ? shortened(across.labels[index], LONGEST_SLANT) : across.labels[index],
      }),
      Plot.axisY({ ...AXIS, ticks: [...upLabels.keys()], tickFormat: (index: number) => upLabels[index] }),
      name(up.name, 0, 8, "start"),
      name(across.name, (marginLeft + canvas.width) / 2, floor + axisHeight - 13, "middle"),
      Plot.rect(cells, { ...areas, inset: 0.5, fill: "colour", fillOpacity: "opacity" }),
      outline(outlined, { inset: 1 }),
      outline(dashed, { inset: 3, strokeDasharray: "3 3" }),
      Plot.text(cells, { x: "x", y: "y", text: ({ text, mark }) => (hasFigures ? joined(mark, text) : mark) }),
      key.marks,
    ],
  };
  return drawPlot(canvas, options, cells, areas);
}
