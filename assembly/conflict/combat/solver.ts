// One step of the Runge-Kutta pair of Dormand and Prince (1980): fifth order, with an estimate of its error.
import { SOLVER_STAGES, Solver } from "../battle-state";
import { findSlopes } from "./continuous";

/** Row after row, the weights of the earlier slopes in each stage. The last row gives the result. */
const WEIGHTS: StaticArray<f64> = [
  1.0 / 5,
  3.0 / 40,
  9.0 / 40,
  44.0 / 45,
  -56.0 / 15,
  32.0 / 9,
  19372.0 / 6561,
  -25360.0 / 2187,
  64448.0 / 6561,
  -212.0 / 729,
  9017.0 / 3168,
  -355.0 / 33,
  46732.0 / 5247,
  49.0 / 176,
  -5103.0 / 18656,
  35.0 / 384,
  0,
  500.0 / 1113,
  125.0 / 192,
  -2187.0 / 6784,
  11.0 / 84,
];
const ERROR_WEIGHTS: StaticArray<f64> = [
  71.0 / 57600,
  0,
  -71.0 / 16695,
  71.0 / 1920,
  -17253.0 / 339200,
  22.0 / 525,
  -1.0 / 40,
];

/** Leaves the first `count` values, `time` later, in `trial`. The slopes of stage 0 must be there already. */
export function attemptStep(solver: Solver, count: i32, time: f64): void {
  let row = 0;
  for (let stage = 1; stage < SOLVER_STAGES; row += stage++) {
    for (let value = 0; value < count; value++) {
      let slope: f64 = 0;
      for (let earlier = 0; earlier < stage; earlier++) slope += WEIGHTS[row + earlier] * solver.slope(value, earlier);
      solver.trial.set(value, solver.values.get(value) + time * slope);
    }
    findSlopes(solver.trial, stage);
  }
}

export function stepError(solver: Solver, value: i32, time: f64): f64 {
  let slope: f64 = 0;
  for (let stage = 0; stage < SOLVER_STAGES; stage++) slope += ERROR_WEIGHTS[stage] * solver.slope(value, stage);
  return abs(time * slope);
}
