// Numbers and names as charts print them.

import { grouped } from "../../scenario/limits.ts";
import type { Span } from "../../stats/histogram.ts";
import type { Estimate, Interval } from "../../stats/intervals.ts";
import type { Percentiles } from "../../stats/percentiles.ts";
import type { ChangeFormats } from "../changes.ts";
import { figure, figuresOfSpread, percentsWithin } from "../digits.ts";

/** A report has no way to measure text, so this allows for the widest common fonts. */
const LETTER_PIXELS = 7;

export function textWidth(text: string): number {
  return text.length * LETTER_PIXELS;
}

/** Cut in the middle, because long names often differ only at the end. */
export function shortened(text: string, width: number): string {
  const room = Math.max(5, Math.floor(width / LETTER_PIXELS));
  if (text.length <= room) return text;
  return `${text.slice(0, Math.floor((room - 1) / 2))}…${text.slice(-Math.ceil((room - 1) / 2))}`;
}

/** Every digit of a number that is round already, such as a bin's edge or a gate's bound. */
export function exact(value: number): string {
  const size = Math.abs(value);
  if (size === Infinity) return figure(value);
  if (size >= 1e12 || (size > 0 && size < 1e-4)) return value.toExponential();
  return `${value}`.replace(/\d+/, (whole) => grouped(Number(whole)));
}

export function tickLabel(value: number): string {
  const rounded = +value.toPrecision(14);
  const [size, suffix] = Math.abs(rounded) >= 1e9 ? [1e9, "B"] : [1e6, "M"];
  const isRound =
    rounded !== 0 && Math.abs(rounded) < 1e12 && Math.abs(rounded) >= size && rounded % (size / 100) === 0;
  return isRound ? `${rounded / size}${suffix}` : exact(rounded);
}

export function percentLabel(share: number): string {
  return `${+(100 * share).toPrecision(12)}%`;
}

export function spanText({ from, to }: Span, isWhole: boolean): string {
  if (!isWhole) return `${exact(from)} to under ${exact(to)}`;
  return to - from === 1 ? exact(from) : `${exact(from)} to ${exact(to - 1)}`;
}

export function rateRange({ low, high }: Interval): string {
  const format = percentsWithin({ low, high });
  return `${format(low).slice(0, -1)}–${format(high)}`;
}

export function percentilesText(percentiles: Percentiles): string[] {
  const { p10, p25, p50, p75, p90 } = percentiles;
  const format = figuresOfSpread(percentiles);
  return [
    `median ${format(p50)}`,
    `middle 50% from ${format(p25)} to ${format(p75)}`,
    `middle 80% from ${format(p10)} to ${format(p90)}`,
  ];
}

/** A difference deserves a digit less than the figures that it comes from. */
function roughly(size: number): string {
  return figure(size >= 1000 ? size : +size.toPrecision(3));
}

export function signed(value: number, format: (size: number) => string = roughly): string {
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${format(Math.abs(value))}`;
}

/** A difference and its interval, each with its sign. */
export function changeText(found: Estimate, { size }: ChangeFormats): { value: string; interval: string } {
  return { value: signed(found.value, size), interval: `${signed(found.low, size)} to ${signed(found.high, size)}` };
}

export const OPEN_EDGE = "An interval that reaches the edge is open: these runs cannot bound it.";

const MAX_NAMED = 12;

export function listed(names: readonly string[]): string {
  const more = names.length - MAX_NAMED;
  return more > 0 ? `${names.slice(0, MAX_NAMED).join(", ")} and ${grouped(more)} more` : names.join(", ");
}

export function cutNote(most: number, count: number): string | false {
  return count > most && `The commonest ${most} of ${grouped(count)}.`;
}

/** Those of the sentences that apply. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
