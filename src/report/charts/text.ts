// Numbers and names as charts print them.
import type { Difference } from "../../analysis/difference.ts";
import { grouped } from "../../scenario/limits.ts";
import type { Span } from "../../stats/histogram.ts";
import type { Interval } from "../../stats/intervals.ts";
import type { Percentiles } from "../../stats/summary.ts";
import { figure, percent } from "../layout.ts";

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
  return `${+(100 * share).toPrecision(6)}%`;
}

export function spanText({ from, to }: Span, isWhole: boolean): string {
  if (!isWhole) return `${exact(from)} to under ${exact(to)}`;
  return to - from === 1 ? exact(from) : `${exact(from)} to ${exact(to - 1)}`;
}

export function rateRange({ low, high }: Interval): string {
  return `${percent(low).slice(0, -1)}–${percent(high)}`;
}

export function percentilesText({ p10, p25, p50, p75, p90 }: Percentiles): string[] {
  return [
    `median ${figure(p50)}`,
    `middle 50% from ${figure(p25)} to ${figure(p75)}`,
    `middle 80% from ${figure(p10)} to ${figure(p90)}`,
  ];
}

/** A difference deserves a digit less than the figures that it comes from. */
function roughly(size: number): string {
  return figure(size >= 1000 ? size : +size.toPrecision(3));
}

export function signed(value: number, format: (size: number) => string = roughly): string {
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${format(Math.abs(value))}`;
}

/** A difference of two rates, in percentage points. */
export function points(difference: number): string {
  return signed(difference, (size) => percent(size).slice(0, -1));
}

/** True if chance alone is an unlikely cause. */
export function isClear({ low, high }: Difference): boolean {
  return low > 0 || high < 0;
}

const MOST_NAMED = 12;

export function listed(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return more > 0 ? `${names.slice(0, MOST_NAMED).join(", ")} and ${grouped(more)} more` : names.join(", ");
}

export function cutNote(most: number, count: number): string | false {
  return count > most && `The commonest ${most} of ${grouped(count)}.`;
}

/** Those of the sentences that apply. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
