// Rectangles, rules, dots, lines and areas.
import * as d3 from "d3-shape";
import type { Frame } from "./frame.ts";
import {
  arePlaced,
  type Channel,
  groupOf,
  halfPixel,
  type Mark,
  type Position,
  pixelsFor,
  type Style,
  shifted,
  spanFor,
  svgElement,
  valueFor,
} from "./mark.ts";

/** A pair that is left out spans the frame. The insets are in pixels. */
interface Extent<T> extends Style<T> {
  x1?: Position<T>;
  x2?: Position<T>;
  y1?: Position<T>;
  y2?: Position<T>;
  insetLeft?: number;
  insetRight?: number;
}

export interface RectOptions<T = unknown> extends Extent<T> {
  inset?: number;
  rx?: number;
}

/** With a stroke and no fill, it is an outline. `onDraw` hears of each datum that could be placed. */
export function rect<T>(
  data: readonly T[],
  options: RectOptions<T>,
  onDraw?: (datum: T, element: SVGElement) => void,
): Mark {
  const { inset = 0, insetLeft = inset, insetRight = inset, rx } = options;
  return (frame) =>
    groupOf(frame, data, options, { fill: options.stroke && "none" }, (datum) => {
      const [x1, x2] = spanFor([options.x1, options.x2], datum, frame.x);
      const [y1, y2] = spanFor([options.y1, options.y2], datum, frame.y);
      if (!arePlaced(x1, x2, y1, y2)) return undefined;
      const element = svgElement(frame.document, "rect", {
        x: Math.min(x1, x2) + insetLeft,
        y: Math.min(y1, y2) + inset,
        width: Math.max(0, Math.abs(x2 - x1) - insetLeft - insetRight),
        height: Math.max(0, Math.abs(y2 - y1) - 2 * inset),
        rx,
      });
      onDraw?.(datum, element);
      return element;
    });
}

function segment({ document }: Frame, x1: number, x2: number, y1: number, y2: number): SVGElement | undefined {
  return arePlaced(x1, x2, y1, y2) ? svgElement(document, "line", { x1, x2, y1, y2 }) : undefined;
}

/** An upright line at each `x`, which is the datum itself unless it is given. */
export function ruleX<T>(
  data: readonly T[],
  options: Style<T> & Pick<Extent<T>, "y1" | "y2"> & { x?: Position<T> },
): Mark {
  return (frame) =>
    groupOf(frame, data, options, { stroke: "currentColor", transform: shifted(halfPixel(), 0) }, (datum) => {
      const x = pixelsFor(options.x ?? Number, datum, frame.x);
      const [y1, y2] = spanFor([options.y1, options.y2], datum, frame.y);
      return segment(frame, x, x, y1, y2);
    });
}

/** A level line at each `y`, which is the datum itself unless it is given. */
export function ruleY<T>(data: readonly T[], options: Omit<Extent<T>, "y1" | "y2"> & { y?: Position<T> }): Mark {
  const { insetLeft = 0, insetRight = 0 } = options;
  return (frame) =>
    groupOf(frame, data, options, { stroke: "currentColor", transform: shifted(0, halfPixel()) }, (datum) => {
      const y = pixelsFor(options.y ?? Number, datum, frame.y);
      const [x1, x2] = spanFor([options.x1, options.x2], datum, frame.x);
      return segment(frame, x1 + insetLeft, x2 - insetRight, y, y);
    });
}

const hexagon: d3.SymbolType = {
  draw(path, area) {
    const toSide = Math.sqrt(area / Math.PI);
    const halfSide = toSide / Math.sqrt(3);
    path.moveTo(0, 2 * halfSide);
    for (const [x, y] of [
      [1, 1],
      [1, -1],
      [0, -2],
      [-1, -1],
      [-1, 1],
    ])
      path.lineTo(x * toSide, y * halfSide);
    path.closePath();
  },
};

const SYMBOLS: Record<string, d3.SymbolType> = {
  circle: d3.symbolCircle,
  cross: d3.symbolCross,
  diamond: d3.symbolDiamond,
  diamond2: d3.symbolDiamond2,
  hexagon,
  square: d3.symbolSquare,
  star: d3.symbolStar,
  triangle: d3.symbolTriangle,
  wye: d3.symbolWye,
};

interface Points<T> extends Style<T> {
  x: Position<T>;
  y: Position<T>;
}

/** Without a fill, it is an outline. Every symbol has the area of a circle of radius `r`. */
export function dot<T>(data: readonly T[], options: Points<T> & { r: number; symbol?: Channel<T, string> }): Mark {
  const { r, symbol = "circle" } = options;
  return (frame) => {
    const outline = options.fill ? {} : { fill: "none", stroke: "currentColor" };
    const defaults = { ...outline, "stroke-width": 1.5, transform: shifted(halfPixel(), halfPixel()) };
    return groupOf(frame, data, options, defaults, (datum) => {
      const [x, y] = [pixelsFor(options.x, datum, frame.x), pixelsFor(options.y, datum, frame.y)];
      if (!arePlaced(x, y)) return undefined;
      if (symbol === "circle") return svgElement(frame.document, "circle", { cx: x, cy: y, r });
      const d = d3.symbol(SYMBOLS[valueFor(symbol, datum) as string], Math.PI * r * r)();
      return svgElement(frame.document, "path", { transform: shifted(x, y), d });
    });
  };
}

/** One path through all the data, which takes its style from the first. */
function pathOf<T>(frame: Frame, data: readonly T[], style: Style<T>, defaults: object, d: string | null): SVGElement {
  return groupOf(frame, data.slice(0, 1), style, { ...defaults }, () => svgElement(frame.document, "path", { d }));
}

const LINE = {
  fill: "none",
  stroke: "currentColor",
  "stroke-width": 1.5,
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
};

/** A datum that cannot be placed leaves a gap, here and in an area. */
export function line<T>(data: readonly T[], options: Points<T>): Mark {
  return (frame) => {
    const points = data.map((datum): [number, number] => [
      pixelsFor(options.x, datum, frame.x),
      pixelsFor(options.y, datum, frame.y),
    ]);
    const path = d3.line().defined((point) => arePlaced(...point));
    return pathOf(frame, data, options, { ...LINE, transform: shifted(halfPixel(), halfPixel()) }, path(points));
  };
}

export function areaY<T>(data: readonly T[], options: Style<T> & Record<"x" | "y1" | "y2", Position<T>>): Mark {
  return (frame) => {
    const points = data.map((datum) => [
      pixelsFor(options.x, datum, frame.x),
      pixelsFor(options.y1, datum, frame.y),
      pixelsFor(options.y2, datum, frame.y),
    ]);
    const path = d3.area<number[]>(
      ([x]) => x,
      ([, y1]) => y1,
      ([, , y2]) => y2,
    );
    return pathOf(frame, data, options, {}, path.defined((point) => arePlaced(...point))(points));
  };
}
