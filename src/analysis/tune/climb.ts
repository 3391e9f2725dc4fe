// The local search for an objective: a trust region on a response surface, which stays wide enough to see past noise.
import { normals } from "../../stats/portable.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Trial } from "./goal.ts";
import { type Point, snap, stepOfKnob } from "./knobs.ts";
import { moves } from "./model.ts";
import { type ObjectiveGoal, scoreIn } from "./objective-goal.ts";
import { outputsOf, Surface } from "./surface.ts";

export interface Summit {
  trial: Trial;
  /** The last that was fitted. There is none if no knob could move. */
  surface?: Surface;
  /** False if it stopped at a ridge or a cliff, which a quadratic cannot follow. */
  isSmooth: boolean;
  /** The gain that the last rounds promised, which noise hid. */
  hidden?: number;
}

/** As shares of each range. */
export const RADIUS = { first: 0.3, diagonal: 0.5, again: 0.1, most: 0.5, least: 2e-4, leastInNoise: 0.01 };
const RESIZE = { grow: 1.6, shrink: 0.55, close: 0.25 };
const MAX_ROUNDS = 60;
/** It stops after this many rounds running that promise nothing, or nothing that stands out from the noise. */
const PATIENCE = { idle: 2, noisy: 5 };
/** The region shrinks only while the score moves across it by this many times its noise, for each knob. */
const LEAST_RELIEF = 2.5;
const CORRECTIONS = 3;
/** A whole number stays put once the region is under this share of one step. */
const FROZEN_UNDER = 0.1;

/** Pairs of opposite points, which tell slope from curvature. */
function samplesAround(goal: ObjectiveGoal, centre: Point, reach: readonly number[], normal: () => number): Point[] {
  const pairs = Math.max(2, Math.ceil(0.6 * reach.filter(Boolean).length));
  return Array.from({ length: pairs }, () => reach.map((share) => 0.6 * share * normal())).flatMap((shares) =>
    [-1, 1].map((sign) =>
      centre.map((value, index) => {
        const knob = goal.knobs[index];
        if (value === null || reach[index] === 0) return value;
        return snap(knob, value + sign * shares[index] * knob.width, reach[index] / 50);
      }),
    ),
  );
}

/** True if no output is further from the model than sampling can explain. */
function isAsExpected(surface: Surface, trial: Trial): boolean {
  const expected = surface.outputsAt(trial.point);
  const slack = (value: number, output: number): number => 2.5 * surface.noise[output] + 1e-9 * Math.abs(value);
  const [score, ...gates] = outputsOf(trial).map((value, at) => (value - expected[at]) / slack(value, at) || 0);
  return score > -1 && gates.every((error, gate) => Math.abs(error) < 1 || trial.readings[gate].holds);
}

/** Plays the surface's best point. One that misses a gate shows the model's error, and the next corrects for it. */
async function stepOn(evaluator: Evaluator, goal: ObjectiveGoal, surface: Surface): Promise<Trial> {
  const steps = [await evaluator.try(surface.best(), "small")];
  for (let last = steps[0]; steps.length <= CORRECTIONS; steps.push(last)) {
    const miss = goal.miss(last);
    if (miss === 0 || miss === Infinity || isAsExpected(surface, last)) return last;
    last = await evaluator.try(surface.best(last), "small");
  }
  return goal.best(steps);
}

export async function climb(evaluator: Evaluator, goal: ObjectiveGoal, from: Trial, first: number): Promise<Summit> {
  const { knobs } = goal;
  const normal = normals(`${evaluator.subjects[0].seed}:${from.point}`);
  const summit: Summit = { trial: from, isSmooth: false };
  const least = from.score?.noise ? RADIUS.leastInNoise : RADIUS.least;
  // Moving many knobs at once goes far, even if each moves little.
  let [radius, idle, noisy] = [Math.min(first, RADIUS.diagonal / Math.sqrt(knobs.length)), 0, 0];

  for (let round = 0; round < MAX_ROUNDS && radius > least && goal.miss(from) < Infinity; round++) {
    const centre = summit.trial;
    const reach = knobs.map((knob, index) => {
      const step = knob.whole ? stepOfKnob(knob) / knob.width : 0;
      return centre.point[index] === null || radius < FROZEN_UNDER * step ? 0 : Math.max(radius, step);
    });
    const free = reach.filter(Boolean).length;
    if (free === 0) break;
    const samples = await evaluator.tryAll(samplesAround(goal, centre.point, reach, normal), "small");
    const surface = new Surface(goal, centre, reach, evaluator.history(knobs), summit.surface);
    const [noise] = surface.noise;
    const step = await stepOn(evaluator, goal, surface);

    // Among noisy candidates the best is mostly the luckiest, so the model's choice stands unless it is disproved.
    const isTrusted =
      surface.noise.some(Boolean) &&
      surface.fitsWell &&
      goal.miss(step) < Infinity &&
      goal.errorCost(step) <= goal.errorCost(centre) &&
      isAsExpected(surface, step);
    const chosen = isTrusted ? step : goal.best([centre, step]);
    const rival = goal.best([chosen, ...samples]);
    const isBeaten = scoreIn(rival) > scoreIn(chosen) + 4 * noise || (!isTrusted && goal.miss(chosen) > 0);
    summit.trial = isBeaten ? rival : chosen;
    summit.surface = surface;

    const promised = surface.outputsAt(step.point)[0] - surface.outputsAt(centre.point)[0];
    const isNearer = goal.miss(summit.trial) < 0.9 * goal.miss(centre) && !isTrusted;
    const isStill = !isNearer && (summit.trial === step || summit.trial === centre);
    idle = isStill && surface.fitsWell && Math.abs(promised) <= 3 * goal.tolerance(centre) ? idle + 1 : 0;
    const isFaint = surface.fitsWell && surface.relief < LEAST_RELIEF * noise * free;
    noisy = isStill && isFaint && promised < 2 * noise ? noisy + 1 : Math.max(0, noisy - 1);
    summit.hidden = noisy > 0 ? ((summit.hidden || promised) + promised) / 2 : 0;
    summit.isSmooth =
      surface.fitsWell && goal.errorCost(step) === 0 && goal.miss(step) < Infinity && round < MAX_ROUNDS - 1;
    if (idle >= PATIENCE.idle || noisy >= PATIENCE.noisy) break;

    const length = Math.max(...moves(knobs, centre.point, summit.trial.point).map(Math.abs));
    const hasDelivered = isNearer || scoreIn(summit.trial) - scoreIn(centre) > Math.max(0.6 * promised, 2 * noise);
    if (hasDelivered && length > 0.9 * radius) radius = Math.min(RADIUS.most, RESIZE.grow * radius);
    else if (!isFaint && !(hasDelivered && length > radius / 2))
      radius *= noise === 0 && summit.trial === step && length < radius / 10 ? RESIZE.close : RESIZE.shrink;
  }
  return summit;
}
