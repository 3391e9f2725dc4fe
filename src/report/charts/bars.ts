import type { Estimate } from "../../stats/intervals.ts";
import * as Plot from "../plot/index.ts";

export interface Bar extends Estimate {
  colour: string;
  /** Its middle, and half its thickness, in pixels. */
  y: number;
  reach: number;
}

/** Bars from zero, each with its interval. */
export function barMarks(bars: Bar[]): Plot.Markish[] {
  const interval = { x1: "low", x2: "high", y: "y" };
  return [
    Plot.rect(bars, {
      x1: ({ value }: Bar) => Math.min(0, value),
      x2: ({ value }: Bar) => Math.max(0, value),
      y1: ({ y, reach }: Bar) => y - reach,
      y2: ({ y, reach }: Bar) => y + reach,
      fill: "colour",
      rx: 1.5,
    }),
    // The halo keeps an interval visible on a bar of any colour.
    Plot.ruleY(bars, { ...interval, stroke: "var(--surface)", strokeWidth: 3.5, strokeOpacity: 0.8 }),
    Plot.ruleY(bars, { ...interval, strokeWidth: 1.5, strokeLinecap: "round" }),
  ];
}
