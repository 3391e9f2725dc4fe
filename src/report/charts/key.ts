// A legend inside the chart, so that an exported one explains itself.
import * as Plot from "../plot/index.ts";
import { MUTED, pixels } from "./chart.ts";
import { textWidth } from "./text.ts";

/** A stroke as a sample, and what it stands for. */
export interface KeyEntry {
  text: string;
  colour: string;
  length: number;
  thickness: number;
  opacity?: number;
  /** Drawn on the stroke, so that lines differ by more than colour. */
  symbol?: string;
}

export function swatch(text: string, colour: string, opacity = 1): KeyEntry {
  return { text, colour, opacity, length: 14, thickness: 10 };
}

export function stroke(text: string, colour: string): KeyEntry {
  return { text, colour, length: 14, thickness: 2 };
}

const LINE = 18;

/** It starts at `top`, and wraps. */
export function keyOf(entries: KeyEntry[], width: number, top: number): { marks: Plot.Markish; height: number } {
  let [x, y] = [0, top + LINE / 2];
  const placed = entries.map((entry) => {
    const needed = entry.length + 5 + textWidth(entry.text);
    if (x > 0 && x + needed > width) [x, y] = [0, y + LINE];
    const place = { opacity: 1, ...entry, x, y };
    x += needed + 12;
    return place;
  });
  type Placed = (typeof placed)[number];
  const marks = [
    Plot.rect(placed, {
      x1: pixels(({ x }: Placed) => x),
      x2: pixels(({ x, length }: Placed) => x + length),
      y1: pixels(({ y, thickness }: Placed) => y - thickness / 2),
      y2: pixels(({ y, thickness }: Placed) => y + thickness / 2),
      fill: "colour",
      fillOpacity: "opacity",
    }),
    Plot.dot(
      placed.filter(({ symbol }) => symbol),
      {
        x: pixels(({ x, length }: Placed) => x + length / 2),
        y: pixels(({ y }: Placed) => y),
        r: 3.5,
        symbol: "symbol",
        fill: "colour",
      },
    ),
    Plot.text(placed, {
      x: pixels(({ x, length }: Placed) => x + length + 5),
      y: pixels(({ y }: Placed) => y),
      text: "text",
      textAnchor: "start",
      fill: MUTED,
    }),
  ];
  return { marks, height: y + LINE / 2 - top };
}
