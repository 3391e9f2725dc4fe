// Arithmetic on what numbers can be. Rounding is monotonic, so the ends take the same arithmetic as the values.

import type { Interval, MathName } from "../../ir/nodes.ts";
import type { Comparison } from "../../syntax/expression.ts";

const LARGEST = Number.MAX_VALUE;
const LARGEST_INTEGER = 2 ** 31 - 1;

export const ANYTHING: Interval = { low: -Infinity, high: Infinity, isWhole: false };
export const FINITE: Interval = { low: -LARGEST, high: LARGEST, isWhole: false };
export const COUNTS = wholes(0, LARGEST);
export const INTEGERS = wholes(-LARGEST_INTEGER, LARGEST_INTEGER);
export const TRUTHS = wholes(0, 1);

export function between(low: number, high: number, isWhole = false): Interval {
  if (!Number.isFinite(low) || !Number.isFinite(high)) return ANYTHING;
  return { low, high, isWhole: isWhole || (low === high && Number.isInteger(low)) };
}

export function wholes(low: number, high: number): Interval {
  return between(low, high, true);
}

export const exactly = (value: number): Interval => between(value, value);
export const isBounded = ({ high }: Interval): boolean => high < Infinity;
export const isExact = ({ low, high }: Interval): boolean => low === high;

export function contains(outer: Interval, inner: Interval): boolean {
  return outer.low <= inner.low && inner.high <= outer.high && (inner.isWhole || !outer.isWhole);
}

export function join(a: Interval, b: Interval): Interval {
  return between(Math.min(a.low, b.low), Math.max(a.high, b.high), a.isWhole && b.isWhole);
}

/** What is left of it once it has been held between two ends. */
export function heldTo({ low, high, isWhole }: Interval, limits: Pick<Interval, "low" | "high">): Interval {
  const hold = (end: number): number => Math.min(Math.max(end, limits.low), limits.high);
  return between(hold(low), hold(high), isWhole);
}

function ofCorners(a: Interval, b: Interval, apply: (x: number, y: number) => number, isWhole: boolean): Interval {
  const corners = [apply(a.low, b.low), apply(a.low, b.high), apply(a.high, b.low), apply(a.high, b.high)];
  return between(Math.min(...corners), Math.max(...corners), isWhole);
}

const sizeOf = ({ low, high }: Interval): number => Math.max(-low, high);

/** A divisor has been checked, so it is not 0. */
function ofDivision(a: Interval, b: Interval): Interval {
  if (b.low > 0 || b.high < 0) return ofCorners(a, b, (x, y) => x / y, false);
  return b.isWhole ? between(-sizeOf(a), sizeOf(a)) : ANYTHING;
}

function ofRemainder(a: Interval, b: Interval): Interval {
  const isWhole = a.isWhole && b.isWhole;
  if (b.low < 0) return between(-sizeOf(b), sizeOf(b), isWhole);
  if (a.low >= 0 && a.high < b.low) return a;
  if (a.low >= 0 && isExact(a) && isExact(b)) return exactly(a.low % b.low);
  return between(0, isWhole ? b.high - 1 : b.high, isWhole);
}

export function ofMath(name: MathName, a: Interval, b = a): Interval {
  if (!isBounded(a) || !isBounded(b)) return ANYTHING;
  const isWhole = a.isWhole && b.isWhole;
  switch (name) {
    case "+":
      return between(a.low + b.low, a.high + b.high, isWhole);
    case "-":
      return between(a.low - b.high, a.high - b.low, isWhole);
    case "*":
      return ofCorners(a, b, (x, y) => x * y, isWhole);
    case "/":
      return ofDivision(a, b);
    case "quotient":
      return ofCorners(a, b, (x, y) => Math.floor(x / y), true);
    case "%":
      return ofRemainder(a, b);
    case "min":
      return ofCorners(a, b, Math.min, isWhole);
    case "max":
      return ofCorners(a, b, Math.max, isWhole);
    case "negate":
      return between(-a.high, -a.low, isWhole);
    case "abs":
      return between(Math.max(0, a.low, -a.high), sizeOf(a), isWhole);
    // Each forgives binary error, so any of them may go either way.
    case "floor":
    case "ceil":
    case "round":
      return wholes(Math.floor(a.low), Math.ceil(a.high));
    case "sqrt":
      return between(Math.sqrt(a.low), Math.sqrt(a.high));
    case "sin":
    case "cos":
      return between(-1, 1);
    default:
      return ANYTHING;
  }
}

export function ofComparison(a: Interval, operator: Comparison, b: Interval): Interval {
  if (!isBounded(a) || !isBounded(b)) return TRUTHS;
  const outcomes = { "<": a.low < b.high, "=": a.low <= b.high && b.low <= a.high, ">": a.high > b.low };
  const holdsFor = (outcome: string): boolean => (operator === "!=" ? outcome !== "=" : operator.includes(outcome));
  const results = Object.entries(outcomes).flatMap(([outcome, isPossible]) => (isPossible ? +holdsFor(outcome) : []));
  return wholes(Math.min(...results), Math.max(...results));
}
