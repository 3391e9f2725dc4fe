// The 95% interval of any formula of estimates: its range over their joint region. For a straight formula that is the
// delta method, for a ratio Fieller's interval, and for lopsided intervals Zou and Donner's MOVER.
import { type Estimate, type Interval, jointZ, UNBOUNDED, Z_95 } from "./intervals.ts";
import { dot } from "./portable.ts";
import { type Part, Region } from "./region.ts";

/** NaN where it has no value. */
export type Formula = (values: readonly number[]) => number;

type Point = readonly number[];

const STEP = 1e-3;
const CLIMBS = 4;
const BISECTIONS = 48;
/** How many points around the estimate are searched for corners, for each axis and at most. */
const [POINTS_PER_AXIS, MAX_POINTS] = [32, 160];
/** Gradients whose cosine is above this lie on one face. */
const PARALLEL = 0.9;
/** A formula that strays this many gradients from its tangent is bent, and one that strays this many has a pole. */
const [BENT, POLE] = [0.1, 1e6];

/** Math.hypot may round differently in another engine. */
function lengthOf(point: Point): number {
  // Plain loops here and below: a command calls these thousands of times before V8 has optimised them.
  let unit = Number.MIN_VALUE;
  for (let axis = 0; axis < point.length; axis++) unit = Math.max(unit, Math.abs(point[axis]));
  let squares = 0;
  for (let axis = 0; axis < point.length; axis++) squares += (point[axis] / unit) * (point[axis] / unit);
  return unit * Math.sqrt(squares);
}

/** Undefined for a point with no direction. */
function directionOf(point: Point, sign = 1): Point | undefined {
  const length = lengthOf(point);
  return length > 0 && Number.isFinite(length) ? point.map((x) => (sign * x) / length) : undefined;
}

/** Always the same points, nearly normal, and a little wider than the estimates' own errors. */
function scatter(axes: number): Point[] {
  let state = 1;
  const uniform = (): number => {
    state = (state * 48_271) % 0x7fff_ffff;
    return state / 0x7fff_ffff;
  };
  const near = (): number => (2.4 * (uniform() + uniform() + uniform() - 1.5)) / Z_95;
  return Array.from({ length: Math.min(MAX_POINTS, POINTS_PER_AXIS * axes) }, () => Array.from({ length: axes }, near));
}

/** By the number of axes. */
const scatters: Point[][] = [];

/** A formula over a region. */
class Surface {
  readonly value: number;
  readonly #formula: Formula;
  readonly #region: Region;

  constructor(formula: Formula, region: Region, value: number) {
    [this.#formula, this.#region, this.value] = [formula, region, value];
  }

  at(point: Point, isEven: boolean): number {
    return this.#formula(this.#region.valuesAt(this.#region.sharesAt(point), isEven));
  }

  gradientAt(point: Point, isEven: boolean): Point {
    const shares = this.#region.sharesAt(point);
    const { axes } = this.#region;
    const gradient: number[] = [];
    for (let axis = 0; axis < axes.length; axis++) {
      const ahead = this.#formula(this.#region.valuesAt(shares, isEven, axes[axis], STEP));
      const behind = this.#formula(this.#region.valuesAt(shares, isEven, axes[axis], -STEP));
      gradient.push((ahead - behind) / (2 * STEP) || 0);
    }
    return gradient;
  }

  /** The highest value, or with a `sign` of -1 the lowest, that climbing round the region's edge from here finds. */
  extreme(start: Point, sign: 1 | -1): number {
    let best = sign * this.value;
    let point: Point | undefined = start;
    for (let climb = 0; point && climb < CLIMBS; climb++) {
      const found = sign * this.at(point, false);
      if (!(found > sign * this.value)) return sign * Math.max(best, this.#turn(point, sign));
      best = Math.max(best, found);
      point = directionOf(this.gradientAt(point, false), sign);
    }
    return sign * best;
  }

  /** The furthest that it gets on the way to this point, before a corner, a pole or the edge of its domain. */
  #turn(point: Point, sign: 1 | -1): number {
    const shares = this.#region.sharesAt(point);
    const centre = shares.map(() => 0);
    const at = (part: number): number => sign * this.#formula(this.#region.valuesAt(centre, false, shares, part));
    let best = sign * this.value;
    for (let part = 0, step = 0.5, count = 0; count < BISECTIONS; count++, step /= 2) {
      const found = at(part + step);
      if (found >= best && at(part + step * (1 + STEP)) >= found) [part, best] = [part + step, found];
    }
    return best;
  }
}

/** One direction for each face of the formula that these gradients lie on. Opposite faces count as one. */
function facesOf(gradients: readonly Point[]): Point[] {
  const faces: Point[] = [];
  for (const direction of gradients.map((gradient) => directionOf(gradient))) {
    if (direction && faces.every((face) => Math.abs(dot(face, direction)) < PARALLEL)) faces.push(direction);
  }
  return faces;
}

/** Also gives what each sampled run contributes to the formula's value. The parts' intervals must be finite. */
export function propagate(formula: Formula, parts: readonly Part[]): Interval & { influence(): Float64Array } {
  const value = formula(parts.map((part) => part.value));
  const region = new Region(parts);
  const surface = new Surface(formula, region, value);
  const gradient = surface.gradientAt(Array(region.axes.length).fill(0), true);
  const slope = lengthOf(gradient);
  const influence = (): Float64Array => region.influenceAlong(directionOf(gradient) ?? gradient);

  scatters[region.axes.length] ??= scatter(region.axes.length);
  const scattered = scatters[region.axes.length].map((point) => surface.at(point, true));
  const points = scatters[region.axes.length].filter((_, index) => Number.isFinite(scattered[index]));
  const nearby = scattered.filter(Number.isFinite);
  const gradients = points.map((point) => surface.gradientAt(point, true));
  const faces = facesOf([gradient, ...gradients]);
  const ends = faces.flatMap((face) =>
    [face, face.map((x) => -x)].flatMap((start) => [surface.extreme(start, 1), surface.extreme(start, -1)]),
  );
  // A step, as of a comparison, has no gradient to follow.
  if (slope === 0) ends.push(...middleOf(nearby));
  let [low, high] = [Math.min(value, ...ends), Math.max(value, ...ends)];
  if (slope > 0 && high - low > POLE * slope) return { ...UNBOUNDED, influence };

  // The largest of several figures is likelier than any one of them to be high by luck, so `max(a, b, c)` needs more
  // room below: Bonferroni's, for the faces that it might lie on.
  if (faces.length > 1 || gradients.some((other) => dot(other, gradient) < 0)) {
    const reach = (slope * jointZ(faces.length)) / Z_95;
    const bends = points.map((point, index) => (nearby[index] - value - dot(gradient, point)) / slope);
    const floor = Math.min(low, ...nearby) >= 0 ? 0 : -Infinity;
    if (bends.some((bend) => bend > BENT)) low = Math.min(low, Math.max(floor, value - reach));
    if (bends.some((bend) => bend < -BENT)) high = Math.max(high, value + reach);
  }
  return { low, high, influence };
}

/** The ends of the middle 95%. */
function middleOf(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const skipped = Math.floor(0.025 * sorted.length);
  return sorted.length > 0 ? [sorted[skipped], sorted[sorted.length - 1 - skipped]] : [];
}

/** Which ways the formula can go without bound, as an estimate with an open end goes out along it. */
export function openSides(
  formula: Formula,
  estimates: readonly Estimate[],
): { isLowOpen: boolean; isHighOpen: boolean } {
  const values = estimates.map(({ value }) => value);
  const found = estimates.flatMap(({ value, low, high }, index) =>
    [low, high]
      .filter((end) => !Number.isFinite(end))
      .flatMap((end) => LADDER.map((step) => value + Math.sign(end) * step * (Math.abs(value) || 1)))
      .map((far) => formula(values.with(index, far))),
  );
  const value = formula(values);
  return { isLowOpen: found.some((far) => far < value), isHighOpen: found.some((far) => far > value) };
}

/** From a thousandth of a figure's size to a million million times it. */
const LADDER = Array.from({ length: 26 }, (_, step) => 4 ** step / 1000);
