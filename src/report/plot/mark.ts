// What all marks share. A mark is a group of SVG elements, one for each datum that can be placed.
import type { Frame, Scale } from "./frame.ts";

/** A constant, the name of a field of the datum, or a function of the datum. */
export type Channel<T, Value> = Value | string | ((datum: T) => Value | null | undefined);

/** In the units of its scale, unless it says that it is in pixels. */
export type Position<T> = Channel<T, number> | { pixels(datum: T): number };

export interface Style<T> {
  className?: string;
  fill?: Channel<T, string>;
  fillOpacity?: Channel<T, number>;
  stroke?: Channel<T, string>;
  strokeOpacity?: number;
  strokeWidth?: number;
  strokeDasharray?: string;
  strokeLinecap?: "round";
}

export type Mark = (frame: Frame) => SVGElement;

/** Lists may nest, and have gaps. */
export type Markish = Mark | readonly Markish[] | null | undefined;

type Attributes = Record<string, string | number | null | undefined>;

/** On a coarse screen, a thin stroke is sharp only in the middle of a pixel. */
export const halfPixel = (): number => (globalThis.devicePixelRatio <= 1 ? 0.5 : 0);

export function svgElement(document: Document, name: string, attributes: Attributes): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  setAttributes(element, attributes);
  return element;
}

function setAttributes(element: SVGElement, attributes: Attributes): void {
  for (const name in attributes) if (attributes[name] != null) element.setAttribute(name, `${attributes[name]}`);
}

function varies<T>(channel: unknown, datum: T): boolean {
  return typeof channel === "function" || (typeof channel === "string" && Object.hasOwn(Object(datum), channel));
}

export function valueFor<T, Value>(channel: Channel<T, Value> | undefined, datum: T): Value | null | undefined {
  if (typeof channel === "function") return (channel as (datum: T) => Value)(datum);
  return varies(channel, datum) ? (datum[channel as keyof T] as Value) : (channel as Value);
}

/** NaN where the datum has no value. */
export function pixelsFor<T>(position: Position<T>, datum: T, scale: Scale): number {
  if (typeof position === "object") return position.pixels(datum);
  return scale.place(Number(valueFor(position, datum) ?? NaN));
}

/** Two ends along a scale, or the frame's edges if there are none, or if the scale cannot tell them apart. */
export function spanFor<T>(ends: (Position<T> | undefined)[], datum: T, scale: Scale): number[] {
  return ends.map((end, side) => {
    const pixels = end === undefined ? scale.edges[side] : pixelsFor(end, datum, scale);
    return scale.isPoint && typeof end !== "object" && !Number.isNaN(pixels) ? scale.edges[side] : pixels;
  });
}

export const arePlaced = (...pixels: number[]): boolean => pixels.every(Number.isFinite);

export const shifted = (x: number, y: number): string | undefined => (x || y ? `translate(${x},${y})` : undefined);

/** `draw` returns nothing for a datum that cannot be placed. The group takes each style that does not vary. */
export function groupOf<T>(
  { document }: Frame,
  data: readonly T[],
  style: Style<T>,
  defaults: Attributes,
  draw: (datum: T) => SVGElement | undefined,
): SVGElement {
  const paints = Object.entries({ fill: style.fill, "fill-opacity": style.fillOpacity, stroke: style.stroke });
  const varying = paints.filter(([, channel]) => data.length === 0 || varies(channel, data[0]));
  const group = svgElement(document, "g", defaults);
  setAttributes(group, {
    ...(Object.fromEntries(paints.filter((paint) => !varying.includes(paint))) as Attributes),
    class: style.className,
    "stroke-opacity": style.strokeOpacity,
    "stroke-width": style.strokeWidth,
    "stroke-dasharray": style.strokeDasharray,
    "stroke-linecap": style.strokeLinecap,
  });
  for (const datum of data) {
    const element = draw(datum);
    if (!element) continue;
    for (const [name, channel] of varying)
      setAttributes(element, { [name]: valueFor<T, string | number>(channel, datum) });
    group.append(element);
  }
  return group;
}
