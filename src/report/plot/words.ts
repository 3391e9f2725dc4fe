// Text, and the axes and grids that are made of text and rules.
import { ticks as roundValues } from "d3-array";
import type { Frame, Scale } from "./frame.ts";
import {
  arePlaced,
  type Channel,
  groupOf,
  halfPixel,
  type Mark,
  type Markish,
  type Position,
  pixelsFor,
  type Style,
  shifted,
  svgElement,
  valueFor,
} from "./mark.ts";
import { ruleX, ruleY } from "./shapes.ts";

interface TextOptions<T> extends Style<T> {
  x: Position<T>;
  y: Position<T>;
  /** Left out, it is the datum itself. */
  text?: Channel<T, string>;
  textAnchor?: "start" | "middle" | "end";
  /** The text hangs below its place, and is not centred on it. */
  hangs?: boolean;
  rotate?: number;
  fontWeight?: number;
  fontVariant?: "tabular-nums";
}

/** In ems, from a place down to the baseline of a line that is centred on it, or that hangs from it. */
const BASELINE = { centred: 0.32, hanging: 0.71 };

function writeLines(element: SVGElement, lines: string[], hangs = false): void {
  const first = hangs ? BASELINE.hanging : BASELINE.centred - (lines.length - 1) / 2;
  for (const [index, words] of lines.entries()) {
    const holder =
      lines.length === 1 ? element : element.appendChild(svgElement(element.ownerDocument, "tspan", { x: 0 }));
    holder.setAttribute("y", `${+(first + index).toFixed(2)}em`);
    holder.textContent = words;
  }
}

/** A stroke is a halo behind the letters. */
export function text<T>(data: readonly T[], options: TextOptions<T>): Mark {
  const turn = options.rotate ? ` rotate(${options.rotate})` : "";
  return (frame) => {
    const defaults = {
      ...(options.stroke && { "paint-order": "stroke", "stroke-linejoin": "round" }),
      "text-anchor": options.textAnchor,
      "font-weight": options.fontWeight,
      "font-variant": options.fontVariant,
      transform: shifted(halfPixel(), halfPixel()),
    };
    return groupOf(frame, data, options, defaults, (datum) => {
      const [x, y] = [pixelsFor(options.x, datum, frame.x), pixelsFor(options.y, datum, frame.y)];
      const words = valueFor(options.text ?? String, datum);
      if (!words || !arePlaced(x, y)) return undefined;
      const element = svgElement(frame.document, "text", { transform: `translate(${x},${y})${turn}` });
      writeLines(element, words.split(/\r\n?|\n/), options.hangs);
      return element;
    });
  };
}

/** The values themselves, or about how many round ones to choose. */
type Ticks = number | readonly number[];

function valuesOf(ticks: Ticks, { domain }: Scale): readonly number[] {
  return typeof ticks === "number" ? roundValues(domain[0], domain[1], ticks) : ticks;
}

type GridOptions = Style<number> & { ticks: Ticks };

export function gridX({ ticks, ...style }: GridOptions): Mark {
  return (frame) => ruleX(valuesOf(ticks, frame.x), style)(frame);
}

export function gridY({ ticks, ...style }: GridOptions): Mark {
  return (frame) => ruleY(valuesOf(ticks, frame.y), style)(frame);
}

interface AxisOptions {
  ticks: Ticks;
  tickFormat(value: number): string;
  /** Pixels between a label and its tick, or the frame. */
  tickPadding: number;
  fill: string;
}

function labelsOf({ tickFormat, fill }: AxisOptions): Pick<TextOptions<number>, "text" | "fill" | "fontVariant"> {
  return { text: (value) => tickFormat(value), fill, fontVariant: "tabular-nums" };
}

/** Under the frame. A negative `tickRotate`, in degrees, slants the labels so that each ends at its tick. */
export function axisX(options: AxisOptions & { tickSize?: number; stroke?: string; tickRotate?: number }): Markish {
  const { ticks, tickSize = 0, tickPadding, stroke, tickRotate } = options;
  const below = ({ y }: Frame, pixels: number): Position<number> => ({ pixels: () => y.edges[1] + pixels });
  const stubs: Mark = (frame) =>
    ruleX(valuesOf(ticks, frame.x), { y1: below(frame, 0), y2: below(frame, tickSize), stroke })(frame);
  const labels: Mark = (frame) =>
    text(valuesOf(ticks, frame.x), {
      ...labelsOf(options),
      ...(tickRotate ? { rotate: tickRotate, textAnchor: "end" } : { hangs: true }),
      x: Number,
      y: below(frame, tickSize + tickPadding),
    })(frame);
  return [tickSize > 0 ? stubs : null, labels];
}

/** To the left of the frame. */
export function axisY(options: AxisOptions): Mark {
  return (frame) =>
    text(valuesOf(options.ticks, frame.y), {
      ...labelsOf(options),
      x: { pixels: () => frame.x.edges[0] - options.tickPadding },
      y: Number,
      textAnchor: "end",
    })(frame);
}
