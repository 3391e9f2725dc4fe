// A straight-line model of how every gate answers to every knob, and the best step under it.
import { type Hinge, minimiseHinges } from "../../stats/hinges.ts";
import { dot } from "../../stats/portable.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Goal, Trial } from "./goal.ts";
import { type Knob, onStep, type Point, snap, stepOfKnob } from "./knobs.ts";

/** By gate and then by knob: how far the gate would move if the knob crossed its whole range. */
export type Slopes = number[][];

/** A probe must move some gate by this many times its noise, if a share of `WIDE_PROBE` of the range can. */
const PROBE_SIGNAL = 1.5;
const WIDE_PROBE = 0.15;
/** In a gate's units: how far past an edge a step aims, and how far rounding a value may move it. */
const OVERSHOOT = 0.02;
const ROUNDING = 0.02;
const COARSEST_RESOLUTION = 0.02;

/** Each knob's move between two points, as a share of its range. */
export function moves(knobs: readonly Knob[], from: Point, to: Point): number[] {
  return knobs.map(({ width, origin }, index) => ((to[index] ?? origin) - (from[index] ?? origin)) / width);
}

/** Two points for each knob, about `radius` of its range either side. `earlier` slopes show how near they may be. */
export function probesAround({ knobs }: Goal, centre: Trial, radius: number, earlier?: Slopes): Point[] {
  return knobs.flatMap((knob, index) => {
    const value = centre.point[index];
    if (value === null) return [centre.point, centre.point];
    const detectable = centre.readings.map(
      ({ noise }, gate) => (PROBE_SIGNAL * noise) / Math.abs(earlier?.[gate][index] ?? 0),
    );
    const least = Math.min(WIDE_PROBE, ...detectable.filter((share) => !Number.isNaN(share)));
    const share = Math.max(radius, least, knob.whole ? stepOfKnob(knob) / knob.width : 0);
    return [-1, 1].map((sign) => centre.point.with(index, snap(knob, value + sign * share * knob.width, share / 4)));
  });
}

/** Central differences. */
export async function measureSlopes(
  evaluator: Evaluator,
  goal: Goal,
  centre: Trial,
  radius: number,
  earlier?: Slopes,
): Promise<Slopes> {
  const { knobs } = goal;
  const trials = await evaluator.tryAll(probesAround(goal, centre, radius, earlier), "small");
  const middle = trials.some(
    ({ readings }) => readings.length === 0 || readings.some(({ gate }) => gate.value === null),
  )
    ? await evaluator.try(centre.point, "small")
    : undefined;

  return centre.readings.map((_, gate) =>
    knobs.map((_, index) => {
      // Where a probe is not legal or has no value, the centre stands in for it.
      const [below, above] = trials
        .slice(2 * index, 2 * index + 2)
        .map((trial) => (Number.isFinite(trial.readings[gate]?.value) ? trial : (middle ?? trial)));
      const slope =
        (above.readings[gate].value - below.readings[gate].value) / moves(knobs, below.point, above.point)[index];
      return Number.isFinite(slope) ? slope : 0;
    }),
  );
}

/** Broyden's update: the least change to the slopes that explains this step. A step under `shortest` is mostly noise. */
export function corrected(slopes: Slopes, { knobs }: Goal, from: Trial, to: Trial, shortest: number): Slopes {
  const step = moves(knobs, from.point, to.point);
  return slopes.map((row, gate) => {
    const residual = to.readings[gate].value - from.readings[gate].value - dot(row, step);
    const squared = dot(step, step) + (from.readings[gate].noise > 0 ? shortest * shortest : 0);
    return row.map((slope, index) => slope + ((residual * step[index]) / squared || 0));
  });
}

/** What the model expects of a point. */
export function predicted(slopes: Slopes, { knobs }: Goal, from: Trial, point: Point): Trial {
  const step = moves(knobs, from.point, point);
  const readings = from.readings.map((one, gate) => ({ ...one, value: one.value + dot(slopes[gate], step) }));
  return { ...from, point, readings };
}

/** The point that the model expects most of, with each knob moved by at most its share in `reach`. */
export function bestStep(slopes: Slopes, goal: Goal, from: Trial, reach: readonly number[]): Point {
  const { knobs, units } = goal;
  const solve = (start: Trial, within: readonly number[]): Point => {
    const step = minimiseHinges(hingesOf(slopes, goal, start, within), knobs.length);
    return start.point.map((value, index) => (value === null ? null : value + (step[index] || 0) * knobs[index].width));
  };

  // Whole numbers are settled one at a time, and the knobs that are left make up for each rounding.
  let [start, within] = [from, reach];
  let point = solve(start, within);
  for (const [index, knob] of knobs.entries()) {
    const value = point[index];
    if (!knob.whole || value === null || within[index] === 0) continue;
    const held = within.with(index, 0);
    const slack = 1e-6 * stepOfKnob(knob);
    const around = [onStep(knob, value + slack, Math.floor), onStep(knob, value - slack, Math.ceil)];
    const options = [...new Set(around)].map((whole) => {
      const moved = predicted(slopes, goal, start, start.point.with(index, snap(knob, whole, 0)));
      return predicted(slopes, goal, moved, solve(moved, held));
    });
    point = goal.best(options).point;
    [start, within] = [predicted(slopes, goal, start, start.point.with(index, point[index])), held];
  }

  return point.map((value, index) => {
    const before = from.point[index];
    if (value === null || Math.abs(value - (before ?? 0)) < 1e-12 * knobs[index].width) return before;
    const harmless = slopes.map((row, gate) => (ROUNDING * units[gate]) / Math.abs(row[index]));
    return snap(knobs[index], value, Math.min(COARSEST_RESOLUTION, reach[index] / 4, ...harmless));
  });
}

function hingesOf(slopes: Slopes, goal: Goal, { readings, point }: Trial, reach: readonly number[]): Hinge[] {
  const ofGates = readings.flatMap((reading, gate) => {
    const unit = goal.units[gate];
    const [low, high] = reading.aim;
    const overshoot = Math.min(OVERSHOOT * unit + reading.fullNoise / 4, (high - low) / 2);
    const furthest = dot(slopes[gate].map(Math.abs), reach) / unit;
    return goal
      .limitsOf(reading, gate)
      .map(({ edge, sign, weight }) => ({
        slopes: slopes[gate].map((slope) => (sign * slope) / unit),
        offset: (sign * (reading.value - edge) + overshoot) / unit,
        weight: weight * unit,
      }))
      .filter(({ offset }) => offset + furthest > 0);
  });

  const ofKnobs = goal.knobs.flatMap(({ low, high, width, from, origin }, index) => {
    const value = point[index] ?? origin;
    return [-1, 1].flatMap((sign): Hinge[] => {
      const slopes = point.map((_, other) => (other === index ? sign : 0));
      const room = Math.min(reach[index], (sign > 0 ? high - value : value - low) / width);
      const pulls = from.map((own) => ({
        slopes,
        offset: (sign * (value - (own ?? origin))) / width,
        weight: 1 / from.length,
      }));
      return [{ slopes, offset: -room, weight: Infinity }, ...pulls];
    });
  });
  return [...ofGates, ...ofKnobs];
}
