import { List } from "../run/list";
import { evaluate, Formula } from "./formula";

/** Gives consecutive entities their value of one f64 column: a formula's result, or else a copy of `source`. */
@unmanaged
export class Fill {
  target: usize;
  source: usize;
  formula: Formula;
  first: i32;
  count: i32;
}

export function fill(fills: List<Fill>): void {
  for (let i = 0; i < fills.length; i++) {
    const item = fills.at(i);
    for (let entity = item.first; entity < item.first + item.count; entity++) {
      store<f64>(item.target + 8 * entity, item.formula ? evaluate(item.formula, entity) : load<f64>(item.source));
    }
  }
}
