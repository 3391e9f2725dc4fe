// What tuning found, or has found so far: the gates before and after, and the numbers that it moved.

import type { GateResult } from "../../batch/gates.ts";
import { clamp } from "../../common/numbers.ts";
import { ACCENT, type Chart, GRID, MUTED } from "../../report/charts/chart.ts";
import { drawGates, gatesHeld, noiseSentence } from "../../report/charts/gates.ts";
import { drawRows } from "../../report/charts/rows.ts";
import { exact, listed, sentences } from "../../report/charts/text.ts";
import * as Plot from "../../report/plot/index.ts";
import { formerly, noChange } from "./overlay.ts";
import type { TunedGate, TuneResult } from "./result.ts";

export type Tuned = Pick<TuneResult, "changes" | "gates" | "objective" | "candidates">;

function asItWas(gate: TunedGate): GateResult {
  const { before: value, min, max } = gate;
  const passed = value !== null && value >= (min ?? -Infinity) && value <= (max ?? Infinity);
  return { ...gate, value, low: value, high: value, passed, withinNoise: false };
}

export function tunedGatesChart({ gates, changes }: Tuned): Chart {
  const isMoved = changes.length > 0;
  const isShared = gates.some(({ scenario }) => scenario !== gates[0].scenario);
  const hasAims = gates.some(({ target, min, max }) => target.min !== min || target.max !== max);
  const pairs = gates
    .toSorted((a, b) => +a.passed - +b.passed)
    .map((gate) => ({
      id: isShared ? `${gate.scenario.split("/").at(-1)}: ${gate.id}` : gate.id,
      now: gate,
      was: isMoved ? asItWas(gate) : undefined,
      target: hasAims ? gate.target : undefined,
    }));
  return {
    id: "gates",
    title: `Gates: ${gatesHeld(gates)}`,
    note: sentences(
      "Each value and its 95% interval, against the shaded band.",
      hasAims && "The darker part is the aim.",
      isMoved && `Hollow is the scenario as it was, where ${gatesHeld(gates.map(asItWas))}.`,
      noiseSentence(gates),
    ),
    draw: (canvas) => drawGates(canvas, pairs, isMoved ? "before" : undefined),
  };
}

export function tunedNumbersChart(tuned: Tuned): Chart {
  const { changes } = tuned;
  const chart = { id: "changes", title: "Numbers changed" };
  if (changes.length === 0) return { ...chart, note: noChange(tuned) };
  const atEnds = changes.filter(({ to, low, high }) => to === low || to === high).map(({ path }) => path);
  const rows = changes.map((change) => {
    const {
      path,
      from: [from],
      to,
      low,
      high,
    } = change;
    const place = (value: number): number => clamp((value - low) / (high - low), 0, 1);
    const [move, range] = [`${formerly(change)} → ${exact(to)}`, `${exact(low)} to ${exact(high)}`];
    const cells = [{ text: range }, { text: move, isStrong: true }];
    return {
      name: path,
      lines: [move, `searched from ${range}`],
      cells,
      from: from === null ? NaN : place(from),
      to: place(to),
    };
  });
  return {
    ...chart,
    note: sentences(
      "From hollow to solid, along each number's [tune] range.",
      atEnds.length > 0 && `At an end of its range, which may be too narrow: ${listed(atEnds)}.`,
    ),
    draw: (canvas) =>
      drawRows(canvas, {
        rows,
        columns: [{ heading: "Range", isOptional: true }, { heading: "Change" }],
        isCompared: false,
        least: -0.04,
        most: 1.04,
        marks: (placed) => [
          Plot.ruleY(placed, { ...GRID, x1: 0, x2: 1, y: "y", strokeWidth: 4, strokeLinecap: "round" }),
          Plot.ruleY(placed, { x1: "from", x2: "to", y: "y", stroke: ACCENT, strokeWidth: 4 }),
          Plot.dot(placed, { x: "from", y: "y", r: 3.5, stroke: MUTED, fill: "var(--surface)" }),
          Plot.dot(placed, { x: "to", y: "y", r: 4.5, fill: ACCENT }),
        ],
      }),
  };
}
