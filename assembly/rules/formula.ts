/** A compiled formula or statement list: its place in the function table, or 0 if the scenario has none. */
export type Formula = i32;

export const FIRST_FORMULA: i32 = 1;

export function evaluate(formula: Formula, entity: i32): f64 {
  return call_indirect<f64>(formula, entity, f64(0));
}

/** Calls a formula that stores `value` in a var or parameter. */
export function writeThrough(formula: Formula, entity: i32, value: f64): void {
  call_indirect<f64>(formula, entity, value);
}
