import type { GateResult } from "../analysis/gates.ts";
import { printable } from "../scenario/problem.ts";
import type { Paint } from "./layout.ts";

const DIGITS = 3;

function rounded(value: number, digits: number): number {
  return Number.isInteger(value)
    ? value
    : +value.toPrecision(Math.max(digits, Math.trunc(Math.abs(value)).toString().length));
}

/** `ERROR reach = 0.271, expected 0.3..0.5 (95% interval 0.244..0.299)` */
export function gateLine(gate: GateResult): string {
  const { id, level, min, max, passed } = gate;
  const verdict = passed ? "ok" : level.toUpperCase();
  const expected = `expected ${min ?? ""}..${max ?? ""}`;
  const figures = gateFigures(gate);
  if (!figures) {
    return `${verdict} ${printable(id)} has no value, ${expected} (it divides by zero, or no run has its metrics)`;
  }
  const [value, low, high] = figures;
  return `${verdict} ${printable(id)} = ${value}, ${expected} (95% interval ${low}..${high})`;
}

/** Its value and the ends of its interval, rounded. A near miss gets the digits that show it to be one. */
export function gateFigures({ value, low, high, min, max, passed }: GateResult): number[] | undefined {
  if (value === null || low === null || high === null) return undefined;
  const isInside = (shown: number): boolean => shown >= (min ?? -Infinity) && shown <= (max ?? Infinity);
  let digits = DIGITS;
  while (isInside(rounded(value, digits)) !== passed) digits++;
  return [value, low, high].map((number) => rounded(number, digits));
}

export function paintedGateLine(gate: GateResult, paint: Paint): string {
  const colour = gate.passed ? paint.green : gate.level === "error" ? paint.red : paint.yellow;
  return gateLine(gate).replace(/^\w+/, (verdict) => colour(verdict));
}

export function failsCheck({ passed, level }: GateResult, strict: boolean): boolean {
  return !passed && (strict || level === "error");
}
