/** A compiled formula or statement list: its place in the function table, or 0 if the scenario has none. */
export type Formula = i32;

export const FIRST_FORMULA: i32 = 1;

export function evaluate(formula: Formula, entity: i32): f64 {
  return call_indirect<f64>(formula, entity, f64(0));
}

/** Calls the formula that adds to one var or parameter. It returns what it added, before any clamping. */
export function addThrough(formula: Formula, entity: i32, amount: f64): f64 {
  return call_indirect<f64>(formula, entity, amount);
}
