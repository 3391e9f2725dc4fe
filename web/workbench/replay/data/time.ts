// The time axis that the scrubber and every track share: the start at 0, the end of the last tick at 1.
import { START } from "./recording.ts";

export function clampTick(tick: number, lastTick: number): number {
  return Math.max(START, Math.min(lastTick, tick));
}

export function shareOf(tick: number, lastTick: number): number {
  return (tick - START) / Math.max(1, lastTick - START);
}

export function tickAtShare(share: number, lastTick: number): number {
  return clampTick(START + Math.round(share * (lastTick - START)), lastTick);
}

export function asPercent(share: number): string {
  return `${(100 * share).toFixed(3)}%`;
}

/** Whole multiples of 1, 2 or 5 times a power of ten, from 0 to `last`, with at most `mostSteps` between them. */
export function roundSteps(last: number, mostSteps: number): number[] {
  const least = Math.max(1, last / mostSteps);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}
