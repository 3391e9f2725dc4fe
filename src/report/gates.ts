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
export function gateLine({ id, level, value, low, high, min, max, passed }: GateResult): string {
  const verdict = passed ? "ok" : level.toUpperCase();
  const expected = `expected ${min ?? ""}..${max ?? ""}`;
  if (value === null || low === null || high === null) {
    return `${verdict} ${printable(id)} has no value, ${expected} (it divides by zero, or no run has its metrics)`;
  }
  // A near miss gets the digits that show it to be one.
  const isInside = (shown: number): boolean => shown >= (min ?? -Infinity) && shown <= (max ?? Infinity);
  let digits = DIGITS;
  while (isInside(rounded(value, digits)) !== passed) digits++;
  const [shown, shownLow, shownHigh] = [value, low, high].map((number) => rounded(number, digits));
  return `${verdict} ${printable(id)} = ${shown}, ${expected} (95% interval ${shownLow}..${shownHigh})`;
}

export function paintedGateLine(gate: GateResult, paint: Paint): string {
  const colour = gate.passed ? paint.green : gate.level === "error" ? paint.red : paint.yellow;
  return gateLine(gate).replace(/^\w+/, (verdict) => colour(verdict));
}

export function failsCheck({ passed, level }: GateResult, strict: boolean): boolean {
  return !passed && (strict || level === "error");
}
