/** The values from `from` up to, but not including, `to`. */
export interface Span {
  from: number;
  to: number;
}

export interface Binning {
  /** Side by side, and equally wide unless they are logarithmic. */
  spans: Span[];
  /** True if every value is a whole number. */
  isWhole: boolean;
  isLogarithmic?: boolean;
}

/** Values closer than this share of their size differ only by rounding, and share a bin. */
const FINEST = 1e-12;

export interface Extent {
  min: number;
  max: number;
  isWhole: boolean;
}

/** That holds all of these. Undefined if there are none. */
export function extentOf(extents: readonly Extent[]): Extent | undefined {
  if (extents.length === 0) return undefined;
  return {
    min: Math.min(...extents.map(({ min }) => min)),
    max: Math.max(...extents.map(({ max }) => max)),
    isWhole: extents.every(({ isWhole }) => isWhole),
  };
}

/** Read from decimal text, so that three tenths is 0.3 and not 0.30000000000000004. */
function decimal(digits: number, exponent: number): number {
  return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, Number(`${digits}e${exponent}`)));
}

export function exponentOf(value: number): number {
  return Number(value.toExponential().split("e")[1]);
}

function between(edges: number[]): Span[] {
  return edges.slice(1).map((to, index) => ({ from: edges[index], to }));
}

/** At most `most` bins, each 1, 2 or 5 times a power of ten wide. */
export function evenBins({ min, max, isWhole }: Extent, most: number): Binning {
  const size = Math.max(Math.abs(min), Math.abs(max));
  const spread = max - min > size * FINEST * most ? max / most - min / most : size / 100;
  const narrowest = isWhole ? Math.max(1, max / most - min / most, size * FINEST) : Math.max(spread, 1e-300);
  for (let exponent = exponentOf(narrowest); ; exponent++) {
    for (const digit of [1, 2, 5]) {
      const edge = (index: number): number => decimal(index * digit, exponent);
      const [first, last] = [min, max].map((value) => indexOfEdge(value, edge));
      if (last - first >= most) continue;
      return { spans: between(Array.from({ length: last - first + 2 }, (_, offset) => edge(first + offset))), isWhole };
    }
  }
}

/** For positive values: three bins to a power of ten if there is room, or else one to every few. */
export function logarithmicBins({ min, max, isWhole }: Extent, most: number): Binning {
  const [first, powers] = [exponentOf(min), exponentOf(max) - exponentOf(min) + 1];
  const [digits, stride] = 3 * powers <= most ? [[1, 2, 5], 1] : [[1], Math.ceil(powers / most)];
  const exponents = Array.from({ length: Math.ceil(powers / stride) + 1 }, (_, step) => first + step * stride);
  const edges = exponents.flatMap((exponent) => digits.map((digit) => decimal(digit, exponent)));
  return { spans: between(edges).filter(({ from, to }) => to > min && from <= max), isWhole, isLogarithmic: true };
}

/** The last edge that is not above the value. Division may be one out. */
function indexOfEdge(value: number, edge: (index: number) => number): number {
  const guess = Math.floor(value / edge(1));
  return guess + (value < edge(guess) ? -1 : value >= edge(guess + 1) ? 1 : 0);
}
