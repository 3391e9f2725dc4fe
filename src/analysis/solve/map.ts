// A slice of a strategy as a map: a colour for each option, stronger where it matters more.
import { AXIS, type Canvas, type Chart, type Drawing, drawPlot, MUTED, pixels } from "../../report/charts/chart.ts";
import { keyOf, swatch } from "../../report/charts/key.ts";
import { exact, sentences, shortened, textWidth } from "../../report/charts/text.ts";
import * as Plot from "../../report/plot/index.ts";
import { ANY, countsOf, type Slice, textOf } from "./slice.ts";
import type { StrategyColumn } from "./strategy-table.ts";

/** An axis with more values than this puts neighbours together. */
const MAX_STEPS = 128;
/** A larger map joins a column's cells that have one option, for the pointer. */
const MAX_SEPARATE_CELLS = 500;
const [COLOURS, MIXED, TIE] = [8, -1, 1e-9];
const OPACITIES = [0.18, 0.4, 0.68, 1];
const [TOP, AXIS_HEIGHT, MAX_HEIGHT, MAX_ROW_HEIGHT, MAX_COLUMN_WIDTH] = [24, 42, 400, 40, 120];

interface Axis {
  name: string;
  steps: number;
  /** The value of each step, where each has one number. */
  numbers?: number[];
  stepOf(row: number): number;
  /** The values from the first of these steps to the second. */
  text(from: number, to?: number): string;
}

type Range = [low: number, high: number];

/** A column's cells from `bottom` to `top`. */
export interface Patch {
  x: number;
  bottom: number;
  top: number;
  option: number;
  goal: Range;
  margin: Range;
}

const brief = (value: number, digits = 4): string => exact(+value.toPrecision(digits));
const span = (low: string, high: string): string => (low === high ? low : `${low} to ${high}`);
const union = (a: Range, b: Range): Range => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];

function axisOf(column: StrategyColumn | undefined, rows: Int32Array): Axis {
  if (!column) return { name: "", steps: 1, stepOf: () => 0, text: () => "" };
  const values = [...countsOf(column, rows).keys()].sort((a, b) => a - b);
  const each = Math.ceil(values.length / MAX_STEPS);
  const steps = new Map(values.map((value, place) => [value, Math.floor(place / each)]));
  const text = (place: number): string => (column.names ? textOf(column, values[place]) : brief(values[place], 8));
  return {
    name: column.name,
    steps: Math.ceil(values.length / each),
    numbers: each === 1 && !column.names ? values : undefined,
    stepOf: (row) => steps.get(column.values[row]) as number,
    text: (from, to) =>
      to === undefined
        ? text(from * each)
        : span(text(from * each), text(Math.min((to + 1) * each, values.length) - 1)),
  };
}

/** Column by column, from the bottom. */
function cellsOf({ table, rows }: Slice, across: Axis, up: Axis): Patch[] {
  const cells: Patch[] = new Array(across.steps * up.steps);
  for (const row of rows) {
    const [x, y, option] = [across.stepOf(row), up.stepOf(row), table.option.values[row]];
    const [goal, margin] = [table.goal, table.margin].map(({ values }): Range => [values[row], values[row]]);
    const cell = cells[x * up.steps + y];
    if (!cell) cells[x * up.steps + y] = { x, bottom: y, top: y, option, goal, margin };
    else absorb(cell, { option, goal, margin });
  }
  return cells.filter(Boolean);
}

function absorb(patch: Patch, { option, goal, margin }: Pick<Patch, "option" | "goal" | "margin">): void {
  if (option !== patch.option) patch.option = MIXED;
  [patch.goal, patch.margin] = [union(patch.goal, goal), union(patch.margin, margin)];
}

function joined(cells: readonly Patch[], shadeOf: (cell: Patch) => number): Patch[] {
  const patches: Patch[] = [];
  for (const [index, cell] of cells.entries()) {
    const [last, below] = [patches.at(-1) as Patch, cells[index - 1]];
    const isNext = below?.x === cell.x && below.top === cell.bottom - 1;
    if (isNext && below.option === cell.option && shadeOf(below) === shadeOf(cell)) {
      absorb(last, cell);
      last.top = cell.top;
    } else patches.push({ ...cell });
  }
  return patches;
}

/** Steps far enough apart for their labels, by 1, 2 or 5 times a power of ten. */
function ticksOf({ steps, numbers }: Axis, room: number): number[] {
  const every = [1, 2, 5, 10, 20, 50].find((apart) => steps / apart <= room) ?? MAX_STEPS;
  const all = Array.from({ length: steps }, (_, step) => step);
  // A value that never occurs would otherwise put every later label off its round number.
  const isDense = numbers?.every(Number.isInteger) && numbers[steps - 1] - numbers[0] < 1.1 * steps;
  return all.filter((step) => (numbers && isDense ? numbers[step] : step) % every === 0);
}

export function strategyMap(slice: Slice): Chart {
  const { table, player, choice, given } = slice;
  const [across, up] = [slice.across, slice.up].map((column) => axisOf(column, slice.rows));
  const cells = cellsOf(slice, across, up);
  const options = [...countsOf(table.option, slice.rows).keys()].sort((a, b) => a - b);
  // By its place in its choice, so that an option keeps its colour from map to map.
  const colourOf = (option: number): string =>
    option === MIXED ? "var(--neutral)" : `var(--series-${1 + (table.places[option] % COLOURS)})`;
  const nameOf = (option: number): string => (option === MIXED ? "it depends" : textOf(table.option, option));

  const widest = cells.reduce((most, { margin }) => Math.max(most, margin[0]), 0);
  const edges = widest > TIE ? [TIE, ...[widest / 16, widest / 4].map((edge) => +edge.toPrecision(1))] : [TIE];
  const shadeOf = ({ option, margin }: Patch): number =>
    option === MIXED ? OPACITIES.length - 1 : edges.filter((edge) => margin[0] >= edge).length;
  const shades = edges.map((edge, place) =>
    place === 0
      ? `margin under ${exact(edges[1])}`
      : place === 1
        ? `under ${exact(edges[2])}`
        : `${exact(edge)} or more`,
  );
  const isMixed = cells.some(({ option }) => option === MIXED);
  const entries = [
    ...[...options, ...(isMixed ? [MIXED] : [])].map((option) => swatch(nameOf(option), colourOf(option))),
    ...["a tie", ...(widest > TIE ? shades : [])].map((text, shade) => swatch(text, MUTED, OPACITIES[shade])),
  ];
  const targets = (cells.length > MAX_SEPARATE_CELLS ? joined(cells, () => 0) : cells).map((patch) => ({
    ...patch,
    name:
      [
        across.name && `${across.name} ${across.text(patch.x, patch.x)}`,
        up.name && `${up.name} ${up.text(patch.bottom, patch.top)}`,
      ]
        .filter(Boolean)
        .join(", ") || "Always",
    lines: [
      nameOf(patch.option),
      `expected goal ${span(brief(patch.goal[0]), brief(patch.goal[1]))}`,
      `margin ${span(brief(patch.margin[0], 2), brief(patch.margin[1], 2))}`,
    ],
  }));

  function draw(canvas: Canvas): Drawing {
    const rowHeight = Math.min(MAX_ROW_HEIGHT, Math.floor(MAX_HEIGHT / up.steps));
    const floor = TOP + rowHeight * up.steps;
    const levels = ticksOf(up, (floor - TOP) / 24);
    const marginLeft = 12 + Math.min(canvas.width / 4, Math.max(...levels.map((step) => textWidth(up.text(step)))));
    const width = Math.min(canvas.width - marginLeft - 12, MAX_COLUMN_WIDTH * across.steps);
    const labelWidth = Math.max(...Array.from({ length: across.steps }, (_, step) => textWidth(across.text(step))));
    const key = keyOf(entries, canvas.width, floor + AXIS_HEIGHT);
    const area = {
      x1: ({ x }: Patch) => x - 0.5,
      x2: ({ x }: Patch) => x + 0.5,
      y1: ({ bottom }: Patch) => bottom - 0.5,
      y2: ({ top }: Patch) => top + 0.5,
    };
    const isRoomy = rowHeight >= 16 && width / across.steps >= 16;
    const labelled =
      isRoomy && options.every((option) => textWidth(nameOf(option)) < width / across.steps - 4)
        ? cells.filter(({ option }) => option !== MIXED)
        : [];
    const marks = [
      Plot.rect(isRoomy ? cells : joined(cells, shadeOf), {
        ...area,
        inset: isRoomy ? 1 : 0,
        className: "strategy-cells",
        fill: ({ option }) => colourOf(option),
        fillOpacity: (patch) => OPACITIES[shadeOf(patch)],
      }),
      Plot.text(labelled, {
        x: "x",
        y: "top",
        text: ({ option }) => nameOf(option),
        stroke: "var(--surface)",
        strokeWidth: 3,
      }),
      Plot.axisY({ ...AXIS, ticks: levels, tickFormat: (step) => shortened(up.text(step), canvas.width / 4) }),
      Plot.axisX({ ...AXIS, ticks: ticksOf(across, width / (labelWidth + 12)), tickFormat: across.text }),
      Plot.text([up.name], { x: pixels(() => 0), y: pixels(() => TOP / 3), textAnchor: "start", fill: MUTED }),
      Plot.text([across.name], { x: pixels(() => marginLeft + width / 2), y: pixels(() => floor + 30), fill: MUTED }),
      key.marks,
    ];
    const frame = {
      height: floor + AXIS_HEIGHT + key.height,
      marginTop: TOP,
      marginBottom: AXIS_HEIGHT + key.height,
      marginLeft,
      marginRight: canvas.width - marginLeft - width,
      x: { domain: [-0.5, across.steps - 0.5] },
      y: { domain: [-0.5, up.steps - 0.5] },
    };
    const drawing = drawPlot(canvas, { ...frame, marks }, targets, area);
    // Smoothed edges would leave seams between columns.
    drawing.svg.querySelector(".strategy-cells")?.setAttribute("shape-rendering", "crispEdges");
    return drawing;
  }

  const held = given.filter(({ chosen }) => chosen !== ANY).map(({ name, chosen }) => `${name} is ${chosen}`);
  return {
    id: "strategy",
    title: `What ${player.chosen} does at ${choice.chosen}`,
    note: sentences(
      held.length > 0 && `Where ${held.join(", ")}.`,
      "A margin is how much more of its goal it expects than from its next best option.",
      isMixed && "Where it depends, states in one cell differ in something that is not shown.",
      cells.length < across.steps * up.steps && "A blank is a state that never comes, or that leaves no choice.",
    ),
    draw,
  };
}
