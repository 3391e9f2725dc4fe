// A response surface: quadratic models of the score and of every gate around one point, and the best point under them.
import { sumOf } from "../../common/numbers.ts";
import { type Hinge, minimiseHinges } from "../../stats/hinges.ts";
import { dot } from "../../stats/portable.ts";
import { fitQuadratics, gradientAt, type Quadratic, valueAt } from "../../stats/quadratic.ts";
import type { Trial } from "./goal.ts";
import { type Point, snap, stepOfKnob } from "./knobs.ts";
import { moves } from "./model.ts";
import { type ObjectiveGoal, scoreIn } from "./objective-goal.ts";

/** A fit takes the nearest candidates: this many for each term of a quadratic, up to `most`. */
const FITTED = { perTerm: 8, most: 240 };
/** Values are rounded to this share of the region, and a step aims inside a gate by as much as that can move it. */
const RESOLUTION = 0.004;
/** Each move limit halves when its knob turns back, and otherwise grows. */
const MOVE_LIMIT = { first: 0.5, shrink: 0.5, grow: 1.2, least: 1e-4, steps: 120 };
/** Against 1 for the score, with each measured by how far it moves across the region. */
const GATE_WEIGHT = { warn: 1e3, error: 3e4 };

/** The score, and then each gate. */
export const outputsOf = (trial: Trial): number[] => [scoreIn(trial), ...trial.readings.map(({ value }) => value)];

/** Half of each output's 95% reach, which is about its standard error. */
const errorsOf = ({ score, readings }: Trial): number[] => [score, ...readings].map((one) => (one?.noise ?? 0) / 2);

const extentOf = ({ slopes, curvature }: Quadratic): number =>
  sumOf([...slopes.keys()], (axis) => Math.abs(slopes[axis]) + Math.abs(curvature[axis][axis]));

export class Surface {
  /** By output: the part of its scatter around the model that sampling can explain. */
  readonly noise: number[];
  /** True if the models follow every output closely, or as closely as its noise allows. */
  readonly fitsWell: boolean;
  readonly #goal: ObjectiveGoal;
  readonly #centre: Trial;
  readonly #reach: readonly number[];
  readonly #free: number[];
  readonly #models: Quadratic[];

  /** `reach` is the region's half-width, as a share of each range. A knob with none stays as it is in `centre`. */
  constructor(
    goal: ObjectiveGoal,
    centre: Trial,
    reach: readonly number[],
    history: readonly Trial[],
    earlier?: Surface,
  ) {
    this.#goal = goal;
    this.#centre = centre;
    this.#reach = reach;
    this.#free = [...reach.keys()].filter((index) => reach[index] > 0);
    const known = outputsOf(centre).map(Number.isFinite);
    const terms = ((this.#free.length + 1) * (this.#free.length + 2)) / 2;
    const nearest = history
      .filter(({ point }) => point.every((value, at) => (reach[at] > 0 ? value !== null : value === centre.point[at])))
      .map((trial) => ({ place: this.#placeOf(trial.point), outputs: outputsOf(trial) }))
      .filter(({ outputs }) => outputs.every((value, output) => Number.isFinite(value) || !known[output]))
      .sort((a, b) => dot(a.place, a.place) - dot(b.place, b.place))
      .slice(0, Math.min(FITTED.perTerm * terms, FITTED.most));
    this.#models = fitQuadratics(
      nearest.map(({ place }) => place),
      known.map((isKnown, output) => nearest.map(({ outputs }) => (isKnown ? outputs[output] : 0))),
      earlier ? earlier.#models : [],
    );
    const errors = errorsOf(centre);
    this.noise = this.#models.map(({ residual }, output) => Math.min(residual, errors[output]));
    this.fitsWell = this.#models.every(
      (model, output) => model.residual <= Math.max(2 * errors[output], 0.01 * extentOf(model)),
    );
  }

  #placeOf(point: Point): number[] {
    const shares = moves(this.#goal.knobs, this.#centre.point, point);
    return this.#free.map((index) => shares[index] / this.#reach[index]);
  }

  /** How far the score moves across the region. */
  get relief(): number {
    return extentOf(this.#models[0]);
  }

  outputsAt(point: Point): number[] {
    const place = this.#placeOf(point);
    return this.#models.map((model) => valueAt(model, place));
  }

  /** The best point in the region. With `anchor`, the models are first shifted to agree with that trial. */
  best(anchor?: Trial): Point {
    const { knobs } = this.#goal;
    const from = anchor ?? this.#centre;
    const expected = this.outputsAt(from.point);
    const offsets = outputsOf(from).map((value, output) => (anchor ? value - expected[output] || 0 : 0));
    const ends = (["low", "high"] as const).map((end) => this.#placeOf(knobs.map((knob) => knob[end])));
    const box = this.#free.map((_, axis) => [Math.max(-1, ends[0][axis]), Math.min(1, ends[1][axis])]);
    const pointAt = (place: readonly number[]): Point =>
      this.#centre.point.map((value, index) => {
        const [knob, share] = [knobs[index], this.#reach[index]];
        const move = (place[this.#free.indexOf(index)] ?? 0) * share * knob.width;
        return value === null || move === 0 ? value : snap(knob, value + move, RESOLUTION * share);
      });
    const solve = (start: number[]): number[] => this.#solve(start, box, from, offsets);

    // Whole numbers are settled one at a time, and the knobs that are left make up for each rounding.
    let place = solve(this.#placeOf(from.point));
    for (const [axis, index] of this.#free.entries()) {
      if (!knobs[index].whole) continue;
      const step = stepOfKnob(knobs[index]) / (this.#reach[index] * knobs[index].width);
      const steps = new Set([Math.floor(place[axis] / step + 1e-3), Math.ceil(place[axis] / step - 1e-3)]);
      const options = [...steps].map((count) => {
        box[axis] = [count * step, count * step];
        const solved = solve(place.with(axis, count * step));
        const hinges = this.#hingesAt(solved, from, offsets);
        const miss = sumOf(hinges, ({ offset, weight }) => weight * Math.max(0, offset));
        return { solved, cost: miss - valueAt(this.#models[0], solved) / (this.relief || 1) };
      });
      place = options.reduce((a, b) => (b.cost < a.cost ? b : a)).solved;
      box[axis] = [place[axis], place[axis]];
    }
    return pointAt(place);
  }

  /** Sequential linear programming, with a move limit for each knob. */
  #solve(start: number[], box: readonly number[][], from: Trial, offsets: readonly number[]): number[] {
    let [place, last] = [start, start.map(() => 0)];
    let limits = box.map(([low, high]) => (low < high ? MOVE_LIMIT.first : 0));
    for (let steps = 0; steps < MOVE_LIMIT.steps; steps++) {
      const slopes = gradientAt(this.#models[0], place).map((slope) => -slope / (this.relief || 1));
      const walls = place.flatMap((along, axis) =>
        [-1, 1].map((sign, side): Hinge => {
          const room = Math.max(0, Math.min(limits[axis], sign * (box[axis][side] - along)));
          return { slopes: place.map((_, other) => (other === axis ? sign : 0)), offset: -room, weight: Infinity };
        }),
      );
      const score: Hinge = { slopes, offset: 1 + 2 * sumOf(slopes, Math.abs), weight: 1 };
      const step = minimiseHinges([score, ...this.#hingesAt(place, from, offsets), ...walls], place.length);
      place = place.map((along, axis) => along + (step[axis] || 0));
      if (!step.some((move) => Math.abs(move) > MOVE_LIMIT.least)) break;
      limits = limits.map((limit, axis) =>
        Math.min(MOVE_LIMIT.first, limit * (step[axis] * last[axis] < 0 ? MOVE_LIMIT.shrink : MOVE_LIMIT.grow)),
      );
      last = step;
    }
    return place;
  }

  /** One for the innermost limit on each side of each gate. */
  #hingesAt(place: readonly number[], { readings }: Trial, offsets: readonly number[]): Hinge[] {
    return readings.flatMap((reading, gate) => {
      const model = this.#models[gate + 1];
      const extent = extentOf(model);
      // A gate that moves only by its noise cannot be steered.
      if (!(extent > this.noise[gate + 1])) return [];
      const [value, slopes] = [valueAt(model, place) + offsets[gate + 1], gradientAt(model, place)];
      const rounding = sumOf([...slopes.keys()], (axis) =>
        this.#goal.knobs[this.#free[axis]].whole ? 0 : (RESOLUTION / 2) * Math.abs(slopes[axis]),
      );
      const overshoot = Math.min(rounding + reading.fullNoise / 8, (reading.aim[1] - reading.aim[0]) / 2);
      const limits = this.#goal.limitsOf(reading, gate);
      return limits
        .filter(({ sign }, index) => sign !== limits[index - 1]?.sign)
        .map(({ edge, sign }) => ({
          slopes: slopes.map((slope) => (sign * slope) / extent),
          offset: (sign * (value - edge) + overshoot) / extent,
          weight: GATE_WEIGHT[reading.gate.level],
        }));
    });
  }
}
