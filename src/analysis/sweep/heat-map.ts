// A sweep of two paths, which may still be filling in. A cell's `item` is its place in `points`.
import { ACCENT, type Chart, FALLING } from "../../report/charts/chart.ts";
import { swatch } from "../../report/charts/key.ts";
import { exact, percentLabel, sentences } from "../../report/charts/text.ts";
import { percent } from "../../report/digits.ts";
import type { AxisValue } from "../../request/vary.ts";
import type { Axis } from "./axes.ts";
import { type Cell, type Cells, drawCells } from "./cells.ts";
import type { Matchups } from "./matchups.ts";
import { bestOf, type Series, seriesTitle } from "./series.ts";
import type { SweepSubject } from "./subject.ts";
import type { Sweep } from "./sweep.ts";
import {
  bestSentence,
  gateLines,
  holdsGates,
  isFinished,
  labelsOf,
  movementSentence,
  pointName,
  readingLine,
  scaleOf,
} from "./wording.ts";

/** Figures stay readable on every shade up to the darkest, in either theme. */
const [PALEST, DARKEST] = [0.04, 0.72];
const KEY_STEPS = [0, 0.25, 0.5, 0.75, 1];
const HOLDS = "✓";

const opacityAt = (share: number): number => PALEST + (DARKEST - PALEST) * share;

function sideOf(axis: Axis, name: string): Cells["across"] {
  const isScale = scaleOf(axis) !== undefined;
  return { name, isScale, labels: labelsOf(axis, 4).map((label) => (isScale ? exact(+label) : label)) };
}

/** -1 if the value lies outside the axis. */
function placeNear(axis: Axis, value: AxisValue | undefined): number {
  const scale = scaleOf(axis);
  if (!scale || typeof value !== "number") return axis.values.indexOf(value as AxisValue);
  const distances = scale.map((step) => Math.abs(step - value));
  return value >= scale[0] && value <= scale[scale.length - 1] ? distances.indexOf(Math.min(...distances)) : -1;
}

type Shade = Pick<Cell, "colour" | "opacity">;

/** `place` is given a point's places on the first axis and the second. */
function cellsOf(
  sweep: Sweep,
  series: Series,
  place: (first: number, second: number) => Pick<Cell, "x" | "y">,
  shade: (value: number) => Shade,
): Cell[] {
  const width = sweep.axes[1].values.length;
  return sweep.points.map((point, item) => {
    const reading = series.readings[item];
    return {
      name: pointName(sweep, point),
      lines: [readingLine(series, reading), ...gateLines(point)],
      item,
      ...place(Math.floor(item / width), item % width),
      ...(reading ? shade(reading.value) : { colour: ACCENT, opacity: 0 }),
      text: reading ? series.format(reading.value) : "–",
      mark: holdsGates(point) ? HOLDS : "",
    };
  });
}

const gatesSentence = ({ points }: Sweep): string | false =>
  points.some(holdsGates) && `${HOLDS} marks where every gate holds.`;

/** The first axis runs across, and the second up. */
export function heatMapChart({ sweep, own }: SweepSubject, series: Series): Chart {
  const [across, up] = sweep.axes;
  const { least, most, format } = series;
  const [x, y] = sweep.axes.map((axis, index) => placeNear(axis, own[index]));
  const dashed = x < 0 || y < 0 ? undefined : { x, y };
  const best = bestOf(series)?.best;
  return {
    id: series.name,
    title: seriesTitle(series),
    note: sentences(
      gatesSentence(sweep),
      dashed && "The dashed cell is the nearest to the scenario's own values.",
      best !== undefined && "The outlined cell is the highest.",
      bestSentence(sweep, series),
      isFinished(sweep) && movementSentence([series]),
    ),
    draw(canvas) {
      const shade = (value: number): Shade => ({
        colour: ACCENT,
        opacity: opacityAt((value - least) / (most - least) || 0),
      });
      const cells = cellsOf(sweep, series, (first, second) => ({ x: first, y: second }), shade);
      const steps = most > least ? KEY_STEPS : [0];
      return drawCells(canvas, {
        across: sideOf(across, `${across.path} →`),
        up: sideOf(up, `↑ ${up.path}`),
        cells,
        dashed,
        outlined: best === undefined ? undefined : cells[best],
        key: steps.map((share) => swatch(format(least + share * (most - least)), ACCENT, opacityAt(share))),
      });
    },
  };
}

/** The first side runs down and the second across, as a match-up table is read. Shades part at an even chance. */
export function matchupsChart({ sweep }: SweepSubject, series: Series, { dominated, mix }: Matchups): Chart {
  const [down, across] = sweep.axes;
  const reach = Math.min(0.5, Math.max(0.1, Math.ceil(10 * Math.max(series.most - 0.5, 0.5 - series.least)) / 10));
  const shade = (value: number): Shade => ({
    colour: value < 0.5 ? FALLING : ACCENT,
    opacity: opacityAt(Math.abs(value - 0.5) / reach),
  });
  const labels = sideOf(down, "").labels.map((label, row) => {
    const name = down.values[row];
    return `${label} · ${dominated.includes(name) ? "✕" : percent(mix[`${name}`])}`;
  });
  return {
    id: "matchups",
    title: `Match-ups: ${series.name}`,
    note: sentences(
      "Each cell is the row's chance against the column. Beside each row is its share of the equilibrium.",
      dominated.length > 0 && "✕ marks a dominated row.",
      gatesSentence(sweep),
    ),
    draw: (canvas) =>
      drawCells(canvas, {
        across: sideOf(across, `against ${across.path}`),
        up: { name: down.path, labels: labels.toReversed() },
        cells: cellsOf(sweep, series, (row, column) => ({ x: column, y: labels.length - 1 - row }), shade),
        key: KEY_STEPS.map((step) => 0.5 + reach * (2 * step - 1)).map((value) =>
          swatch(percentLabel(+value.toFixed(3)), shade(value).colour, shade(value).opacity),
        ),
      }),
  };
}
