import type { GateResult } from "../../batch/gates.ts";
import { gateFigures } from "../gates.ts";
import * as Plot from "../plot/index.ts";
import { type Canvas, type Chart, type Drawing, GRID, MUTED, type Subject } from "./chart.ts";
import { drawRows, type Lines, type Row } from "./rows.ts";
import { exact, listed, OPEN_EDGE, sentences, signed } from "./text.ts";

/** A gate, and the same gate in an earlier result. */
export interface GatePair {
  id: string;
  now?: GateResult;
  was?: GateResult;
  formula?: string;
  /** The part of its band that tuning aims for. Tuning keeps no interval of the earlier value. */
  target?: Pick<GateResult, "min" | "max">;
}

type GateRow = Row & GatePair;

const NOISE_SIGN = "≈";
const MIN_WIDTH_FOR_WORDS = 600;

const VERDICTS = {
  holds: { text: "✓ holds", colour: "var(--good)", symbol: "circle" },
  warns: { text: "! warns", colour: "var(--warn)", symbol: "triangle" },
  fails: { text: "✕ fails", colour: "var(--bad)", symbol: "square" },
} as const;

function verdictOf({ passed, level }: GateResult): keyof typeof VERDICTS {
  return passed ? "holds" : level === "warn" ? "warns" : "fails";
}

export function noiseSentence(gates: readonly GateResult[]): string | false {
  const ids = gates.filter(({ withinNoise }) => withinNoise).map(({ id }) => id);
  return ids.length > 0 && `${NOISE_SIGN} Within noise, so another seed could give the other verdict: ${listed(ids)}.`;
}

export function gatesHeld(gates: readonly GateResult[]): string {
  return `${gates.filter((gate) => gate.passed).length} of ${gates.length} hold`;
}

/** Undefined if neither scenario has gates. */
export function gatesChart({ survey, pinned }: Subject): Chart | undefined {
  const [gates, pinnedGates] = [survey.result.gates, pinned?.result.gates ?? []];
  const failedFirst = gates.toSorted((a, b) => +a.passed - +b.passed);
  const ids = [...new Set([...failedFirst, ...pinnedGates].map(({ id }) => id))];
  if (ids.length === 0) return undefined;

  const pairs = ids.map((id): GatePair => {
    const [now, was] = [gates, pinnedGates].map((side) => side.find((gate) => gate.id === id));
    return { id, now, was, formula: now && `${survey.loaded.document.gates[id].value}` };
  });
  const isCompared = pinned !== undefined;
  return {
    id: "gates",
    title: `Gates: ${gatesHeld(gates)}`,
    note: sentences(
      "Each value and its 95% interval, against the shaded band.",
      isCompared && `Hollow is the pinned result, where ${gatesHeld(pinnedGates)}.`,
      noiseSentence(gates),
      gates.some(({ value, low, high }) => value !== null && (low === null || high === null)) && OPEN_EDGE,
    ),
    draw: (canvas) => drawGates(canvas, pairs, pinned && "pinned"),
  };
}

/** `earlier` names the result that they are drawn against, if there is one. */
export function drawGates(canvas: Canvas, pairs: GatePair[], earlier?: string): Drawing {
  const columns = [{ heading: "Value" }, { heading: "Band", isOptional: true }, { heading: "Verdict" }];
  const noise = canvas.width < MIN_WIDTH_FOR_WORDS ? NOISE_SIGN : `${NOISE_SIGN} within noise`;
  const rows = pairs.map((pair) => rowOf(pair, noise, earlier));
  return drawRows(canvas, { rows, columns, isCompared: earlier !== undefined, most: 1, marks: gateMarks });
}

function bandText({ min, max }: GateResult): string {
  if (min === null) return `≤ ${exact(max as number)}`;
  return max === null ? `≥ ${exact(min)}` : `${exact(min)} to ${exact(max)}`;
}

function valueText(gate: GateResult): string {
  const figures = gateFigures(gate);
  if (!figures) return "none";
  // Whole numbers keep every digit, which is too many here.
  return Math.abs(figures[0]) >= 1e12 ? figures[0].toExponential(2) : exact(figures[0]);
}

function describe(gate: GateResult | undefined, hasInterval = true): string {
  if (!gate) return "not in the scenario";
  const interval = hasInterval && gateFigures(gate)?.slice(1).map(exact).join(" to ");
  const value = gate.value === null ? "no value" : `${valueText(gate)}${interval ? ` (95% interval ${interval})` : ""}`;
  return `${verdictOf(gate)}: ${value}, expected ${bandText(gate)}${gate.withinNoise ? ", within noise" : ""}`;
}

function rowOf(pair: GatePair, noise: string, earlier?: string): GateRow {
  const { id, now, was, formula } = pair;
  const both = (text: (gate: GateResult) => string) => ({
    text: now ? text(now) : "",
    below: was && text(was),
  });
  const change = now?.value != null && was?.value != null && `change ${signed(now.value - was.value)}`;
  return {
    ...pair,
    name: id,
    lines: [describe(now), earlier && `${earlier}: ${describe(was, !pair.target)}`, change, formula].filter(
      (line) => !!line,
    ) as string[],
    cells: [
      { ...both(valueText), isStrong: true },
      both(bandText),
      {
        ...both((gate) => VERDICTS[verdictOf(gate)].text + (gate.withinNoise ? ` ${noise}` : "")),
        ...(!now && { text: "gone" }),
        isStrong: true,
        colour: now && VERDICTS[verdictOf(now)].colour,
      },
    ],
  };
}

const EDGE = 0.1;

/** Each gate has a scale of its own, which holds its band and both results. */
function placed({ now, was, target, y, pinnedY }: GateRow & Lines) {
  const sides = [now && { ...now, y, isPinned: false }, was && { ...was, y: pinnedY, isPinned: true }].filter(
    (side) => side !== undefined,
  );
  const shown = sides.flatMap(({ value, low, high, min, max }) =>
    [value, low, high, min, max].filter((x) => x !== null),
  );
  const [least, most] = [Math.min(...shown), Math.max(...shown)];
  const place = (x: number | null, otherwise: number): number =>
    x === null ? otherwise : most > least ? EDGE + ((1 - 2 * EDGE) * (x - least)) / (most - least) : 0.5;
  return sides.map((side) => ({
    ...VERDICTS[verdictOf(side)],
    y: side.y,
    isPinned: side.isPinned,
    from: place(side.min, 0),
    to: place(side.max, 1),
    aim: target && !side.isPinned ? [place(target.min, 0), place(target.max, 1)] : [],
    edges: [place(side.min, NaN), place(side.max, NaN)],
    value: place(side.value, NaN),
    // An open interval runs to the edge.
    low: side.value === null ? NaN : place(side.low, 0),
    high: side.value === null ? NaN : place(side.high, 1),
  }));
}

function gateMarks(rows: (GateRow & Lines)[]): Plot.Markish[] {
  const gates = rows.flatMap(placed);
  type Placed = (typeof gates)[number];
  const across = { y1: ({ y }: { y: number }) => y - 7, y2: ({ y }: { y: number }) => y + 7 };
  const stroke = ({ isPinned, colour }: Placed): string => (isPinned ? MUTED : colour);
  const edges = gates.flatMap(({ edges: xs, y }) => xs.map((x) => ({ x, y })));
  return [
    Plot.ruleY(gates, { ...GRID, x1: 0, x2: 1, y: "y" }),
    Plot.rect(gates, { ...across, x1: "from", x2: "to", fill: "var(--neutral)", fillOpacity: 0.28 }),
    Plot.rect(gates, {
      ...across,
      x1: ({ aim }: Placed) => aim[0] ?? NaN,
      x2: ({ aim }: Placed) => aim[1] ?? NaN,
      fill: "var(--neutral)",
      fillOpacity: 0.4,
    }),
    Plot.ruleX(edges, { ...across, x: "x", stroke: MUTED }),
    Plot.ruleY(gates, { x1: "low", x2: "high", y: "y", stroke, strokeWidth: 2 }),
    Plot.dot(gates, {
      x: "value",
      y: "y",
      r: 3.5,
      symbol: "symbol",
      stroke,
      fill: ({ isPinned, colour }: Placed) => (isPinned ? "var(--surface)" : colour),
    }),
  ];
}
