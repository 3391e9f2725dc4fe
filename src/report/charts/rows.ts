// The frame of a chart that has one row for each thing: its name, its marks, and columns of figures.
import * as Plot from "../plot/index.ts";
import { AXIS, type Canvas, type Drawing, drawPlot, GRID, MUTED, pixels, type Target } from "./chart.ts";
import { type KeyEntry, keyOf } from "./key.ts";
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
  /** It moves up beside the name if the marks would have too little room. At most one is. */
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
  /** The ends of the marks' scale. It starts at 0 unless told otherwise. */
  least?: number;
  most: number;
  /** Without it, the scale has no axis. */
  tickFormat?(value: number): string;
  marks(rows: (R & Lines)[]): Plot.Markish[];
  key?: KeyEntry[];
}

const HEADING = 20;
const LINE = 16;
const ROW_PADDING = 10;
const GAP = 12;
const INDENT = 14;
const MIN_PLOT = 110;
const MIN_CUT_LABEL = 170;

interface Layout {
  columns: (Column & { index: number; right: number })[];
  /** The marks' extent. */
  left: number;
  right: number;
  /** The height of a line above the marks for the name and an optional column, or 0 if all fit beside them. */
  nameLine: number;
}

const labelOf = (row: Row): string => row.subLabel ?? row.name;
const indentOf = (row: Row): number => (row.subLabel ? INDENT : 0);

function layoutOf<R extends Row>({ rows, columns }: RowChart<R>, width: number): Layout {
  const widths = columns.map(({ heading }, index) => {
    const texts = rows.flatMap(({ cells }) => [cells[index].text, cells[index].below ?? ""]);
    return GAP + Math.max(...[heading, ...texts].map(textWidth));
  });
  const labelWidth = GAP + Math.max(...rows.map((row) => indentOf(row) + textWidth(labelOf(row))));
  const room = widths.reduce((rest, taken) => rest - taken, width - Math.max(MIN_PLOT, width / 4));
  const isStacked = room < Math.min(labelWidth, MIN_CUT_LABEL);

  let right = width;
  const placed = columns.map((column, index) => ({ ...column, index, right }));
  for (const column of placed.toReversed().filter(({ isOptional }) => !(isStacked && isOptional))) {
    column.right = right;
    right -= widths[column.index];
  }
  const left = isStacked ? 1 : Math.min(labelWidth, room, Math.max(MIN_CUT_LABEL, width * 0.4));
  return { columns: placed, left, right: right - GAP / 2, nameLine: isStacked ? LINE : 0 };
}

type Word = Cell & { x: number; y: number };

/** A row's name, and its figures, which are aligned to the right. */
function wordsOf(row: Row & Lines, { columns, left, nameLine }: Layout, width: number): [Word, Word[]] {
  let nameRoom = (nameLine ? width : left - GAP) - indentOf(row);
  const figures = columns.flatMap(({ heading, isOptional, index, right: x }): Word[] => {
    const cell = row.cells[index];
    if (!nameLine || !isOptional)
      return [
        { ...cell, x, y: row.y },
        { text: cell.below ?? "", x, y: row.pinnedY },
      ];
    const text = cell.text && `${heading.toLowerCase()} ${cell.text}`;
    nameRoom -= textWidth(text);
    return [{ text, x, y: row.y - nameLine }];
  });
  const colour = row.subLabel ? MUTED : "currentColor";
  return [{ text: shortened(labelOf(row), nameRoom), colour, x: indentOf(row), y: row.y - nameLine }, figures];
}

function wordMarks(rows: (Row & Lines)[], layout: Layout, width: number): Plot.Markish {
  const words = rows.map((row) => wordsOf(row, layout, width));
  const headings = layout.columns
    .filter(({ isOptional }) => !(layout.nameLine && isOptional))
    .map(({ heading, right }): Word => ({ text: heading, x: right, y: HEADING / 2 - 2 }));
  const figures = [...headings, ...words.flatMap(([, ofRow]) => ofRow)].filter(({ text }) => text !== "");
  const names = words.map(([name]) => name);
  const [strong, plain] = [figures.filter((word) => word.isStrong), figures.filter((word) => !word.isStrong)];
  const fill = ({ colour, isStrong }: Word): string => colour ?? (isStrong ? "currentColor" : MUTED);
  const written = { x: pixels(({ x }: Word) => x), y: "y", text: "text", fill };
  return [
    Plot.text(names, { ...written, textAnchor: "start" }),
    Plot.text(strong, { ...written, textAnchor: "end", fontWeight: 600 }),
    Plot.text(plain, { ...written, textAnchor: "end" }),
  ];
}

export function drawRows<R extends Row>(canvas: Canvas, chart: RowChart<R>): Drawing {
  const { tickFormat, isCompared, least = 0, most } = chart;
  const layout = layoutOf(chart, canvas.width);
  const { left, right, nameLine } = layout;
  const rowHeight = nameLine + (isCompared ? 2 : 1) * LINE + ROW_PADDING;
  const rows = chart.rows.map((row, index) => {
    const top = HEADING + index * rowHeight;
    const y = top + nameLine + (ROW_PADDING + LINE) / 2;
    return { ...row, top, bottom: top + rowHeight, y, pinnedY: y + LINE };
  });
  const ticks = Math.max(least < 0 ? 3 : 2, Math.floor((right - left) / 80));
  const axisHeight = tickFormat ? HEADING : 0;
  const key = chart.key && keyOf(chart.key, canvas.width, HEADING + rows.length * rowHeight + axisHeight);
  const marginBottom = axisHeight + (key?.height ?? 0);

  const options = {
    height: HEADING + rows.length * rowHeight + marginBottom,
    marginTop: HEADING,
    marginBottom,
    x: { domain: [least, most], range: [left, right] },
    y: { type: "identity" } as const,
    marks: [
      tickFormat && [
        // Grid lines would strike through names that stand above their marks.
        nameLine ? null : Plot.gridX({ ...GRID, ticks }),
        Plot.axisX({ ...AXIS, ticks, tickFormat }),
      ],
      chart.marks(rows),
      wordMarks(rows, layout, canvas.width),
      key?.marks,
    ],
  };
  const areas = { x1: pixels(() => -4), x2: pixels(() => canvas.width + 4), y1: "top", y2: "bottom" };
  return drawPlot(canvas, options, rows, areas);
}
