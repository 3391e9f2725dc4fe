// The frame of a chart that has one row for each thing: its name, its marks, and columns of figures.
import * as Plot from "@observablehq/plot";
import { AXIS, type Canvas, type Drawing, drawPlot, GRID, MUTED, pixels, type Target } from "./chart.ts";
import { shortened, textWidth } from "./text.ts";

export interface Cell {
  text: string;
  /** A second line, about the pinned batch. */
  below?: string;
  isStrong?: boolean;
  colour?: string;
}

export interface Row extends Target {
  /** If it is shorter than the name. It is then indented, as part of the row above. */
  subLabel?: string;
  cells: Cell[];
}

export interface Column {
  heading: string;
  /** It gives way if the marks would have too little room. */
  isOptional?: boolean;
}

/** The middles of a row's two lines, in pixels. */
export interface Lines {
  y: number;
  pinnedY: number;
}

export interface RowChart<R extends Row> {
  rows: R[];
  columns: Column[];
  isCompared: boolean;
  /** The marks' scale starts at 0 and ends here. */
  most: number;
  /** Without it, the scale has no axis. */
  tickFormat?(value: number): string;
  marks(rows: (R & Lines)[]): Plot.Markish[];
}

const HEADING = 20;
const LINE = 16;
const ROW_PADDING = 10;
const GAP = 12;
const INDENT = 14;
const LEAST_PLOT = 110;
const LEAST_CUT_LABEL = 170;

/** Each column that fits, with its right edge, and where the first of them starts. */
function placeColumns<R extends Row>({ rows, columns }: RowChart<R>, width: number) {
  const sized = columns.map((column, index) => {
    const texts = rows.flatMap(({ cells }) => [cells[index].text, cells[index].below ?? ""]);
    return { ...column, index, width: GAP + Math.max(...[column.heading, ...texts].map(textWidth)) };
  });
  const needed = sized.reduce((sum, column) => sum + column.width, LEAST_PLOT);
  const shown = sized.filter((column) => needed <= width || !column.isOptional);
  const start = shown.reduce((left, column) => left - column.width, width);
  let right = start;
  const placed = shown.map((column) => {
    right += column.width;
    return { ...column, right };
  });
  return { placed, start };
}

export function drawRows<R extends Row>(canvas: Canvas, chart: RowChart<R>): Drawing {
  const { placed, start } = placeColumns(chart, canvas.width);
  const labelOf = (row: Row): string => row.subLabel ?? row.name;
  const indentOf = (row: Row): number => (row.subLabel ? INDENT : 0);
  const labelWidth = GAP + Math.max(...chart.rows.map((row) => indentOf(row) + textWidth(labelOf(row))));
  // Names go above their marks where they would leave too little room beside them.
  const room = start - Math.max(LEAST_PLOT, canvas.width / 4);
  const isStacked = room < Math.min(labelWidth, LEAST_CUT_LABEL);
  const nameLine = isStacked ? LINE : 0;
  const rowHeight = nameLine + (chart.isCompared ? 2 : 1) * LINE + ROW_PADDING;
  const rows = chart.rows.map((row, index) => {
    const top = HEADING + index * rowHeight;
    const y = top + nameLine + (ROW_PADDING + LINE) / 2;
    return { ...row, top, y, pinnedY: y + LINE };
  });
  const bottom = HEADING + rows.length * rowHeight;
  const left = isStacked ? 1 : Math.min(labelWidth, room, Math.max(LEAST_CUT_LABEL, canvas.width * 0.4));

  const labels = rows.map((row) => ({
    x: indentOf(row),
    y: row.y - nameLine,
    text: shortened(labelOf(row), (isStacked ? canvas.width : left - GAP) - indentOf(row)),
    colour: row.subLabel ? MUTED : "currentColor",
  }));
  const figures = placed.flatMap(({ heading, index, right: x }) => [
    { x, y: HEADING / 2 - 2, text: heading, colour: MUTED, isStrong: false },
    ...rows.flatMap(({ cells: { [index]: cell }, y, pinnedY }) => [
      {
        x,
        y,
        text: cell.text,
        colour: cell.colour ?? (cell.isStrong ? "currentColor" : MUTED),
        isStrong: cell.isStrong,
      },
      { x, y: pinnedY, text: cell.below ?? "", colour: MUTED, isStrong: false },
    ]),
  ]);
  const written = { x: pixels(({ x }: { x: number }) => x), y: "y", text: "text", fill: "colour" };
  const ticks = Math.max(2, Math.floor((start - left) / 80));

  const options = {
    height: bottom + (chart.tickFormat ? HEADING : 0),
    margin: 0,
    marginTop: HEADING,
    marginBottom: chart.tickFormat ? HEADING : 0,
    x: { domain: [0, chart.most], range: [left, start - GAP / 2], axis: null },
    y: { type: "identity", axis: null } as const,
    marks: [
      chart.tickFormat && [
        // Grid lines would strike through names that stand above their marks.
        !isStacked ? Plot.gridX({ ...GRID, ticks }) : null,
        Plot.axisX({ ...AXIS, ticks, tickFormat: chart.tickFormat, textAnchor: isStacked ? "start" : "middle" }),
      ],
      chart.marks(rows),
      Plot.text(labels, { ...written, textAnchor: "start" }),
      ...[true, false].map((isStrong) =>
        Plot.text(
          figures.filter((figure) => Boolean(figure.isStrong) === isStrong),
          { ...written, textAnchor: "end", fontWeight: isStrong ? 600 : undefined },
        ),
      ),
    ],
  };
  return drawPlot(canvas, options, rows, {
    x1: pixels(() => -4),
    x2: pixels(() => canvas.width + 4),
    y1: "top",
    y2: ({ top }: { top: number }) => top + rowHeight,
  });
}
