// What every chart is, whether a page draws it or a report does. Colours are CSS custom properties.
import * as Plot from "@observablehq/plot";
import type { Selection } from "./data/selection.ts";
import type { Survey } from "./data/survey.ts";

/** A batch, and the one that it is drawn against. */
export interface Subject {
  survey: Survey;
  pinned?: Survey;
}

export interface Chart {
  /** Names an exported file. */
  id: string;
  title: string;
  /** How to read it, and what it leaves out. */
  note: string;
  /** Absent if there is nothing to draw, which the note then says. */
  draw?(canvas: Canvas): Drawing;
}

/** A chart is drawn at the width that it will have, because scaling would shrink its text. */
export interface Canvas {
  width: number;
  document: Document;
}

/** A part of a chart that can be pointed at. */
export interface Target {
  /** A heading, and lines that say all that the part shows. */
  name: string;
  lines: string[];
  /** Either of these lets it be chosen: the runs behind it, or its place among the things drawn. */
  selection?: Selection;
  item?: number;
}

export interface Drawing {
  svg: SVGSVGElement;
  targets: (Target & { element: SVGElement })[];
}

const FONT_PIXELS = 12;
export const MUTED = "var(--muted)";
export const ACCENT = "var(--series-1)";
export const FALLING = "var(--series-6)";
export const PINNED = "var(--neutral)";
export const GRID = { stroke: "var(--border)", strokeOpacity: 1 } as const;
export const AXIS = { label: null, tickSize: 0, tickPadding: 6, fill: MUTED } as const;

/** A channel that bypasses its scale. */
export function pixels<T>(value: (datum: T) => number): Plot.ChannelValueSpec {
  return { value, scale: null };
}

export function targetText({ name, lines }: Target): string {
  return `${name}: ${lines.join("; ")}`;
}

/** `areas` places an unseen rectangle for each target. Only the targets speak to a screen reader. */
export function drawPlot(
  { width, document }: Canvas,
  options: Plot.PlotOptions & { marks: Plot.Markish[] },
  targets: Target[],
  areas: Plot.RectOptions,
): Drawing {
  const svg = Plot.plot({
    ...options,
    width,
    document,
    className: "plot",
    color: { type: "identity" },
    marks: [...options.marks, Plot.rect(targets, { ...areas, fillOpacity: 0, className: "targets" })],
  }) as SVGSVGElement;
  svg.setAttribute("font-size", `${FONT_PIXELS}`);
  svg.removeAttribute("font-family");
  svg.querySelector("style")?.remove();
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  for (const group of svg.querySelectorAll("svg > g:not(.targets)")) group.setAttribute("aria-hidden", "true");

  // Plot leaves out whatever it cannot place, and gives each element the index of its datum.
  const elements = svg.querySelectorAll<SVGElement & { __data__: number }>(".targets rect");
  return { svg, targets: [...elements].map((element) => ({ ...targets[element.__data__], element })) };
}
