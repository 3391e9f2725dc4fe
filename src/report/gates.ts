import type { GateResult } from "../analysis/gates.ts";
import { printable } from "../scenario/problem.ts";
import { counted, type Paint } from "./layout.ts";

const DIGITS = 3;
const NOISE_MARK = "within sampling noise";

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
  return `${verdict} ${printable(id)} = ${value}, ${expected} (95% interval ${low}..${high})${gate.withinNoise ? `, ${NOISE_MARK}` : ""}`;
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

/** Empty if every verdict is clear. */
export function noiseNote(gates: readonly GateResult[], paint: Paint): string {
  const count = gates.filter((gate) => gate.withinNoise).length;
  const subject = `${counted(count, "verdict")} ${count === 1 ? "is" : "are"} ${NOISE_MARK}`;
  return count === 0
    ? ""
    : paint.yellow(`${subject} and could differ on another seed; more runs narrow the intervals.`);
}

export function failsCheck({ passed, level }: GateResult, strict: boolean): boolean {
  return !passed && (strict || level === "error");
}
