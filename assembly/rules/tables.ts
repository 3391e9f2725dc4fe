import { LIST_HEADER, Numbers } from "../run/list";

/** A table's first column. Its numbers follow it, as those of `Numbers` do. */
@unmanaged
export class Keys {
  length: i32;
  /** False unless they rise and nothing can change them, since any key may be uncertain or modified. */
  areSorted: bool;

  @inline
  at(row: i32): f64 {
    return load<f64>(changetype<usize>(this) + (usize(row) << 3), LIST_HEADER);
  }
}

/** Of sorted keys, the last that is not above this one, or else the first. */
function bisect(keys: Keys, key: f64): i32 {
  let row = 0;
  for (let left = keys.length; left > 1; left -= left >> 1) {
    const middle = row + (left >> 1);
    row = select<i32>(middle, row, keys.at(middle) <= key);
  }
  return row;
}

/** NaN if no row has this key. */
export function lookup(keys: Keys, values: Numbers, key: f64): f64 {
  if (keys.areSorted) {
    const row = bisect(keys, key);
    return keys.at(row) === key ? values.get(row) : NaN;
  }
  for (let row = 0; row < keys.length; row++) {
    if (keys.at(row) === key) return values.get(row);
  }
  return NaN;
}

/** Linear between the nearest keys, and flat beyond the ends. */
export function interpolate(keys: Keys, values: Numbers, key: f64): f64 {
  let below = -1;
  let above = -1;
  const first = keys.areSorted ? bisect(keys, key) : 0;
  const end = keys.areSorted ? min(first + 2, keys.length) : keys.length;
  for (let row = first; row < end; row++) {
    const rowKey = keys.at(row);
    if (rowKey <= key) {
      if (below < 0 || rowKey > keys.at(below)) below = row;
    } else if (above < 0 || rowKey < keys.at(above)) {
      above = row;
    }
  }
  if (below < 0 || above < 0) return values.get(max(below, above));
  const from = values.get(below);
  return from + ((key - keys.at(below)) / (keys.at(above) - keys.at(below))) * (values.get(above) - from);
}
