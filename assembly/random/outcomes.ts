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

/** The totals that `listKept` has room for, since it works in the other half. */
export const MAX_KEPT_TOTALS: i32 = MAX_OUTCOMES / 2;

/**
 * The sum of the highest `kept` dice or, if that is negative, of the lowest. Given the least face that is kept and how
 * many dice beat it, those dice are uniform above that face, so Horner's rule adds them one at a time.
 */
export function listKept(outcomes: Outcomes, n: i32, sides: i32, kept: i32): void {
  const k = abs(kept);
  outcomes.first = k;
  outcomes.count = k * (sides - 1) + 1;
  for (let i = 0; i < outcomes.count; i++) outcomes.put(i, 0);
  for (let least = 1; least <= sides; least++) {
    const above = sides - least;
    // The second half holds the distribution of the excess over k × least.
    let most = 0;
    for (let beating = k - 1; beating >= 0; beating--) {
      if (beating < k - 1) most = addExcess(outcomes, most, above);
      outcomes.put(MAX_KEPT_TOTALS, chanceOfLeast(n, sides, k, least, beating));
    }
    for (let excess = 0; excess <= most; excess++) {
      const total = k * (least - 1) + excess;
      const place = kept > 0 ? total : outcomes.count - 1 - total;
      outcomes.put(place, outcomes.at(place) + outcomes.at(MAX_KEPT_TOTALS + excess));
    }
  }
}

/** Adds a die of `above` faces to an excess from 0 to `most`, and returns the new most. The term at 0 is left stale. */
function addExcess(outcomes: Outcomes, most: i32, above: i32): i32 {
  for (let excess = most + above; excess > 0; excess--) {
    let sum: f64 = 0;
    for (let from = max(excess - above, 0); from <= min(excess - 1, most); from++)
      sum += outcomes.at(MAX_KEPT_TOTALS + from);
    outcomes.put(MAX_KEPT_TOTALS + excess, sum / f64(above));
  }
  return most + above;
}

/** That exactly `beating` dice show more than `least`, and enough of the others show it to make up k. */
function chanceOfLeast(n: i32, sides: i32, k: i32, least: i32, beating: i32): f64 {
  let enough: f64 = 0;
  for (let equal = k - beating; equal <= n - beating; equal++)
    enough += binomialMass(n - beating, equal, 1 / f64(least));
  return enough * binomialMass(n, beating, f64(sides - least) / f64(sides));
}

function binomialMass(n: i32, successes: i32, p: f64): f64 {
  let mass = (1 - p) ** (n - successes);
  for (let i = 0; i < successes; i++) mass *= (p * f64(n - i)) / f64(i + 1);
  return mass;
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
