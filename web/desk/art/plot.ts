// The geometry of the hand-drawn charts.

export type Scale = (value: number) => number;

export function scale([low, high]: readonly number[], [from, to]: readonly number[]): Scale {
  return (value) => +(from + ((to - from) * (value - low)) / (high - low || 1)).toFixed(2);
}

/** At least `span` wide, so that a flat line looks flat. */
export function extent(values: readonly number[], span: number): [number, number] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max(0, span - (high - low)) / 2;
  return [low - margin, high + margin];
}

export function line(values: readonly number[], x: Scale, y: Scale): string {
  return `M${values.map((value, index) => `${x(index)} ${y(value)}`).join("L")}`;
}

/** Moves ascending places until they are `gap` apart, and none is past `end`. */
export function spread(places: readonly number[], gap: number, end: number): number[] {
  let last = -Infinity;
  return places.map((place, index) => {
    last = Math.min(Math.max(place, last + gap), end - gap * (places.length - 1 - index));
    return last;
  });
}
