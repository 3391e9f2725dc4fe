// What every chart is, whether a page draws it or a report does. Colours are CSS custom properties.
import * as Plot from "../plot/index.ts";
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
  /** The pixels between its left and right margins. */
  across: number;
}

const FONT_PIXELS = 12;
export const MUTED = "var(--muted)";
export const ACCENT = "var(--series-1)";
export const FALLING = "var(--series-6)";
export const PINNED = "var(--neutral)";
export const GRID = { stroke: "var(--border)" } as const;
export const AXIS = { tickPadding: 6, fill: MUTED } as const;

/** A channel that bypasses its scale. */
export function pixels<T>(value: (datum: T) => number): Plot.Position<T> {
  return { pixels: value };
}

export function targetText({ name, lines }: Target): string {
  return `${name}: ${lines.join("; ")}`;
}

function flattened(marks: Plot.Markish): Plot.Mark[] {
  return typeof marks === "function" ? [marks] : (marks?.flatMap(flattened) ?? []);
}

/** `areas` places an unseen rectangle for each target. Only the targets speak to a screen reader. */
export function drawPlot<T extends Target>(
  { width, document }: Canvas,
  options: Plot.FrameOptions & { marks: Plot.Markish },
  targets: T[],
  areas: Plot.RectOptions<T>,
): Drawing {
  const frame = Plot.frameOf(document, width, options);
  const svg = Plot.svgElement(document, "svg", {
    class: "plot",
    fill: "currentColor",
    "font-size": FONT_PIXELS,
    "text-anchor": "middle",
    width,
    height: options.height,
    viewBox: `0 0 ${width} ${options.height}`,
  }) as SVGSVGElement;
  for (const mark of flattened(options.marks)) svg.appendChild(mark(frame)).setAttribute("aria-hidden", "true");

  const placed: Drawing["targets"] = [];
  const unseen = { ...areas, fillOpacity: 0, className: "targets" };
  svg.append(Plot.rect(targets, unseen, (target, element) => placed.push({ ...target, element }))(frame));
  return { svg, targets: placed, across: frame.x.edges[1] - frame.x.edges[0] };
}
