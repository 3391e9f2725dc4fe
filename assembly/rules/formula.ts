/** A compiled formula or statement list: its place in the function table, or 0 if the scenario has none. */
export type Formula = i32;

export const FIRST_FORMULA: i32 = 1;

export function evaluate(formula: Formula, entity: i32): f64 {
  return call_indirect<f64>(formula, entity, f64(0));
}

/** How the core reaches a var or a parameter's base, with all its bounds and tracing. */
@unmanaged
export class Accessor {
  reader: Formula;
  writer: Formula;

  @inline
  read(entity: i32): f64 {
    return evaluate(this.reader, entity);
  }

  @inline
  write(entity: i32, value: f64): void {
    call_indirect<f64>(this.writer, entity, value);
  }
}
