// Any key may be uncertain or modified, so these never assume that rows are sorted.
import { List } from "../run/list";

@unmanaged
export class Row {
  key: f64;
  value: f64;
}

/** NaN if no row has this key. */
export function lookup(table: List<Row>, key: f64): f64 {
  for (let i = 0; i < table.length; i++) {
    if (table.at(i).key === key) return table.at(i).value;
  }
  return NaN;
}

/** Linear between the nearest keys, and flat beyond the ends. */
export function interpolate(table: List<Row>, key: f64): f64 {
  let below = -1;
  let above = -1;
  for (let i = 0; i < table.length; i++) {
    const rowKey = table.at(i).key;
    if (rowKey <= key) {
      if (below < 0 || rowKey > table.at(below).key) below = i;
    } else if (above < 0 || rowKey < table.at(above).key) {
      above = i;
    }
  }
  if (below < 0 || above < 0) return table.at(max(below, above)).value;
  const from = table.at(below);
  const to = table.at(above);
  return from.value + ((key - from.key) / (to.key - from.key)) * (to.value - from.value);
}
