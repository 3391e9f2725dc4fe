// Where a chart's marks go: its size, its margins and its two scales.
import { log } from "../../stats/portable.ts";

/** A scale without a `range` spans the frame. One of type `identity` takes pixels. */
export interface ScaleOptions {
  type?: "linear" | "log" | "identity";
  domain?: readonly number[];
  range?: readonly number[];
}

export interface FrameOptions {
  height: number;
  marginTop: number;
  marginBottom: number;
  marginLeft?: number;
  marginRight?: number;
  x: ScaleOptions;
  y: ScaleOptions;
}

export interface Scale {
  /** In pixels. */
  place(value: number): number;
  domain: readonly number[];
  /** The frame's two edges along this scale, the lesser first. */
  edges: readonly [number, number];
  /** Its domain is a single value. */
  isPoint: boolean;
}

export interface Frame {
  document: Document;
  x: Scale;
  y: Scale;
}

function scaleOf({ type, domain = [0, 1], range }: ScaleOptions, [start, end]: [number, number]): Scale {
  const edges = [Math.min(start, end), Math.max(start, end)] as const;
  if (type === "identity") return { place: (value) => value, domain, edges, isPoint: false };
  const warp = (value: number): number => (type !== "log" ? value : value > 0 && value < Infinity ? log(value) : NaN);
  const [least, most] = domain.map(warp);
  const [from, to] = range ?? [start, end];
  const isPoint = least === most;
  const place = (value: number): number => {
    const share = isPoint && !Number.isNaN(value) ? 0.5 : (warp(value) - least) / (most - least);
    return from * (1 - share) + to * share;
  };
  return { place, domain, edges, isPoint };
}

export function frameOf(document: Document, width: number, options: FrameOptions): Frame {
  const { height, marginTop, marginBottom, marginLeft = 0, marginRight = 0 } = options;
  return {
    document,
    x: scaleOf(options.x, [marginLeft, width - marginRight]),
    y: scaleOf(options.y, [height - marginBottom, marginTop]),
  };
}
