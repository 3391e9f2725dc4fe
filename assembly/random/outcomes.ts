// The outcomes of a discrete draw with their probabilities, for weighing them instead of drawing one.

export const MAX_OUTCOMES: i32 = 2048;

/** `count` consecutive whole numbers from `first`. The probabilities follow the record. */
@unmanaged
export class Outcomes {
  first: f64;
  count: i32;

  @inline
  at(index: i32): f64 {
    return load<f64>(changetype<usize>(this) + 8 * index, 16);
  }

  @inline
  put(index: i32, probability: f64): void {
    store<f64>(changetype<usize>(this) + 8 * index, probability, 16);
  }
}

export const OUTCOMES_BYTES: i32 = 16 + 8 * MAX_OUTCOMES;

export function listChance(outcomes: Outcomes, p: f64): void {
  outcomes.first = 0;
  outcomes.count = 2;
  outcomes.put(0, 1 - p);
  outcomes.put(1, p);
}

export function listPick(outcomes: Outcomes, weights: usize, count: i32): void {
  outcomes.first = 0;
  outcomes.count = count;
  for (let i = 0; i < count; i++) outcomes.put(i, max(load<f64>(weights + 8 * i), 0));
  normalise(outcomes);
}

export function listDice(outcomes: Outcomes, n: f64, sides: f64): void {
  outcomes.first = n;
  outcomes.count = 1;
  outcomes.put(0, 1);
  for (let die = 0; sides > 1 && die < i32(n); die++) addDie(outcomes, i32(sides));
}

/** A convolution by differences of the running sum. Only the lower half is worked out, where small terms stay exact. */
function addDie(outcomes: Outcomes, faces: i32): void {
  const before = outcomes.count;
  const last = before + faces - 2;
  for (let i = 1; i <= last / 2; i++) outcomes.put(i, outcomes.at(i - 1) + (i < before ? outcomes.at(i) : 0));
  for (let i = last / 2; i >= 0; i--) {
    outcomes.put(i, (outcomes.at(i) - (i >= faces ? outcomes.at(i - faces) : 0)) / f64(faces));
    outcomes.put(last - i, outcomes.at(i));
  }
  outcomes.count = last + 1;
}

/** How far from its mean a count is listed. What lies beyond is rarer than 1e-17. */
export function reachOf(sd: f64): f64 {
  return ceil(10 * (sd + 1));
}

/**
 * A count whose probabilities follow P(k + 1) / P(k) = (rate - odds × k) / (k + 1): Poisson's with odds of 0,
 * and the binomial with a rate of n × odds.
 */
export function listCounts(outcomes: Outcomes, mean: f64, sd: f64, most: f64, rate: f64, odds: f64): void {
  const first = max(nearest(mean) - reachOf(sd), 0);
  const last = min(nearest(mean) + reachOf(sd), most);
  outcomes.first = first;
  outcomes.count = i32(last - first) + 1;
  // Outwards from the middle, so that nothing overflows.
  const middle = i32(nearest(mean) - first);
  outcomes.put(middle, 1);
  for (let i = middle; i < outcomes.count - 1; i++) {
    const k = first + f64(i);
    outcomes.put(i + 1, (outcomes.at(i) * (rate - odds * k)) / (k + 1));
  }
  for (let i = middle; i > 0; i--) {
    const k = first + f64(i - 1);
    outcomes.put(i - 1, (outcomes.at(i) * (k + 1)) / (rate - odds * k));
  }
  normalise(outcomes);
}

function normalise(outcomes: Outcomes): void {
  let total: f64 = 0;
  for (let i = 0; i < outcomes.count; i++) total += outcomes.at(i);
  for (let i = 0; i < outcomes.count; i++) outcomes.put(i, outcomes.at(i) / total);
}
