import type { Binning } from "../../stats/histogram.ts";
import type { ScaleOptions } from "../plot/index.ts";
import { textWidth, tickLabel } from "./text.ts";

/** A lone bin would otherwise fill the chart. */
const FEWEST_BINS = 12;
const LABELS_APART = 50;

export interface BinAxis {
  scale: ScaleOptions;
  ticks: number | number[];
  /** How far bars move to the left, so that each is centred on the whole numbers that it holds. */
  shift: number;
}

export function axisOf({ spans, isWhole, isLogarithmic }: Binning, width: number): BinAxis {
  const [first, last] = [spans[0], spans[spans.length - 1]];
  const labelWidth = Math.max(...[first.from, last.to].map((edge) => textWidth(tickLabel(edge))));
  const most = Math.max(2, Math.floor(width / (labelWidth + LABELS_APART)));
  if (isLogarithmic) {
    const powers = spans.map(({ from }) => from).filter((edge) => edge.toExponential().startsWith("1e"));
    const ticks = powers.filter((_, index) => index % Math.ceil(powers.length / most) === 0);
    return { scale: { type: "log", domain: [first.from, last.to] }, ticks, shift: 0 };
  }

  const shift = isWhole ? 0.5 : 0;
  const room = (first.to - first.from) * Math.max(0, FEWEST_BINS - spans.length);
  const before = first.from >= 0 ? Math.min(room / 2, first.from) : room / 2;
  const domain = [first.from - before - shift, Math.min(Number.MAX_VALUE, last.to - before + room - shift)];
  return { scale: { domain }, ticks: isWhole ? Math.min(most, domain[1] - domain[0] - 1) : most, shift };
}
