// Most columns hold a few whole numbers again and again, and counting them is quicker than adding each.

/** How often each whole number occurs, from `least` on. */
export interface Frequencies {
  least: number;
  counts: Int32Array;
  total: number;
}

/** Undefined unless every value is a whole number from `least` to `most`, which must be 32-bit integers. */
export function frequenciesOf(values: Float64Array, least: number, most: number): Frequencies | undefined {
  const counts = new Int32Array(most - least + 1);
  const [from, span, total] = [least | 0, counts.length, values.length];
  for (let index = 0; index < total; index++) {
    const value = values[index];
    const place = ((value | 0) - from) >>> 0;
    if ((value | 0) !== value || place >= span) return undefined;
    counts[place]++;
  }
  return { least, counts, total };
}

/** Whether each value is a 32-bit integer, or missing. */
export function areWhole(values: Float64Array): boolean {
  for (let index = 0; index < values.length; index++)
    if ((values[index] | 0) !== values[index] && !Number.isNaN(values[index])) return false;
  return true;
}
