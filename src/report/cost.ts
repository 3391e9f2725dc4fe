import type { Cost } from "../batch/run.ts";
import { grouped } from "../scenario/limits.ts";

export function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${grouped(Math.round(seconds / 3600))} h`;
}

export function costText({ rollouts, seconds }: Cost): string {
  return `about ${grouped(+rollouts.toPrecision(2))} rollouts and ${duration(seconds)}`;
}
