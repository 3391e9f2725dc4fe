// Formulas take their maths from here because JavaScript's differs between engines.

export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function log(x: f64): f64 {
  return Math.log(x);
}

export function sin(x: f64): f64 {
  return Math.sin(x);
}

export function cos(x: f64): f64 {
  return Math.cos(x);
}

/** Adding 0 drops the sign of a zero, which nothing else in a formula can show. */
export function power(base: f64, exponent: f64): f64 {
  return (base + 0) ** exponent;
}

/** The remainder with the divisor's sign. */
export function modulo(dividend: f64, divisor: f64): f64 {
  const wholeDividend = i32(dividend);
  const wholeDivisor = i32(divisor);
  const small = f64(wholeDividend) === dividend && f64(wholeDivisor) === divisor && wholeDivisor > 0;
  const rest = small ? f64(wholeDividend % wholeDivisor) : dividend % divisor;
  return rest !== 0 && rest < 0 !== divisor < 0 ? rest + divisor : rest;
}

/**
 * 1.005 × 100 is just short of 100.5 in binary, so rounding forgives a gap that is within both of these:
 * 2⁻⁴⁹ of the number, or 8 to 16 units in its last place, and a millionth.
 */
export const FORGIVEN_SHARE: f64 = 1.0 / 562949953421312.0;
export const FORGIVEN_GAP: f64 = 0.000001;

export function roundHalfAway(x: f64): f64 {
  const size = abs(x);
  const whole = trunc(size);
  const gap = 0.5 - (size - whole);
  return copysign(whole + f64(i32(gap <= size * FORGIVEN_SHARE) & i32(gap <= FORGIVEN_GAP)), x);
}

/** These two are one instruction, where `min` and `max` must sort out NaN and the two zeros, and `?:` must branch. */
export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(b), f64x2.splat(a)), 0);
}

export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(b), f64x2.splat(a)), 0);
}

export function clamp(x: f64, low: f64, high: f64): f64 {
  return x < low ? low : x > high ? high : x;
}

/** Longer than any run, yet safe to add to a clock. */
export const FOREVER: i32 = 1 << 30;

/** From this on, the last bit of an f64 is worth 1. */
const TWO_TO_THE_52: f64 = 4503599627370496.0;

/** For a whole number from 0 to 2⁵². A conversion would first test for every other. */
export function bitsOfWhole(whole: f64): u64 {
  return reinterpret<u64>(whole + TWO_TO_THE_52) - reinterpret<u64>(TWO_TO_THE_52);
}

export function wholeTicks(ticks: f64): i32 {
  const whole = trunc(ticks) === ticks ? ticks : roundHalfAway(ticks);
  return whole > 0 ? i32(bitsOfWhole(lesser(whole, FOREVER))) : 0;
}
