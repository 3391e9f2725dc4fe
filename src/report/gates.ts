import type { GateResult } from "../batch/gates.ts";
import { printable } from "../scenario/problem.ts";
import { intervalOf } from "../stats/intervals.ts";
import { digitsFor, OPEN, OPEN_NOTE, reachOf } from "./digits.ts";
import { counted, type Paint } from "./layout.ts";

const DIGITS = 3;
const NOISE_MARK = "within sampling noise";

function rounded(value: number, digits: number): number {
  return Number.isInteger(value) || !Number.isFinite(value)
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
    return `${verdict} ${printable(id)} has no value, ${expected} (it divides by zero, no run meets its condition, or no run has its metrics)`;
  }
  const [value, low, high] = figures.map((one) => `${one}`.replace("Infinity", OPEN));
  return `${verdict} ${printable(id)} = ${value}, ${expected} (95% interval ${low}..${high})${gate.withinNoise ? `, ${NOISE_MARK}` : ""}`;
}

/** Its value and the ends of its interval, rounded. A narrow interval or a near miss gets the digits that show it. */
export function gateFigures(gate: GateResult): number[] | undefined {
  const { value, min, max, passed, withinNoise } = gate;
  if (value === null) return undefined;
  const { low, high } = intervalOf(gate);
  const shown = (digits: number): number[] => [value, low, high].map((one) => rounded(one, digits));
  const isInside = (one: number): boolean => one >= (min ?? -Infinity) && one <= (max ?? Infinity);
  const misleads = (digits: number): boolean => {
    const [middle, ...ends] = shown(digits).map(isInside);
    return middle !== passed || (withinNoise && (ends[0] !== isInside(low) || ends[1] !== isInside(high)));
  };
  const reach = reachOf(value, { low, high });
  let digits = reach === Infinity ? DIGITS + 1 : Math.max(DIGITS, digitsFor(value, reach / 2));
  while (misleads(digits)) digits++;
  return shown(digits);
}

export function paintedGateLine(gate: GateResult, paint: Paint): string {
  const colour = gate.passed ? paint.green : gate.level === "error" ? paint.red : paint.yellow;
  return gateLine(gate).replace(/^\w+/, (verdict) => colour(verdict));
}

/** Empty if every verdict is clear. */
export function noiseNote(gates: readonly GateResult[], paint: Paint): string {
  const count = gates.filter((gate) => gate.withinNoise).length;
  const subject = `${counted(count, "verdict")} ${count === 1 ? "is" : "are"} ${NOISE_MARK}`;
  if (count === 0) return "";
  const isOpen = gates.some(({ withinNoise, low, high }) => withinNoise && (low === null || high === null));
  const note = `${subject} and could differ on another seed; more runs narrow the intervals.`;
  return paint.yellow(isOpen ? `${note}\n${OPEN_NOTE}` : note);
}

export function failsCheck({ passed, level }: GateResult, strict: boolean): boolean {
  return !passed && (strict || level === "error");
}
