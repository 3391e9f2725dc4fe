// One playing of an option's effects with forced draws. The first draws take given outcomes, the next is "open",
// and it and all later ones take a stand-in outcome that depends only on where the draw stands.

import { clamp, roundHalfAway } from "../maths";
import { normal } from "../random/continuous";
import { holdFace, sumOfKept } from "../random/dice";
import { pick } from "../random/discrete";
import {
  listChance,
  listCounts,
  listDice,
  listKept,
  listPick,
  MAX_KEPT_TOTALS,
  MAX_OUTCOMES,
  Outcomes,
  reachOf,
} from "../random/outcomes";
import { uniformOf } from "../random/stream";
import { evaluate, Formula } from "./formula";

/** Up to this many dice with too many totals to list are drawn one by one. More are nearly normal. */
const DICE_DRAWN_SINGLY: f64 = 8;

@unmanaged
export class Trial {
  formula: Formula;
  /** The address of the `forced` outcomes. */
  outcomes: usize;
  forced: i32;
  /** The draws made so far. */
  draws: i32;
  /** A hash of all that can still matter at the open draw. */
  state: u64;
  /** A hash of the outcomes so far in the current statement, which no var holds yet. */
  pending: u64;
  /** A hash of how each comparison came out. */
  comparisons: u64;
  /** About how many outcomes the open draw has, or 0 for a uniform. */
  choices: f64;
  /** Where to list them, or 0. */
  listing: Outcomes;
}

export const TRIAL_BYTES: i32 = 64;

let trial = changetype<Trial>(0);

export function prepareTrial(address: usize, formula: Formula, outcomes: usize): Trial {
  trial = changetype<Trial>(address);
  trial.formula = formula;
  trial.outcomes = outcomes;
  return trial;
}

/** Returns the score. */
export function playTrial(forced: i32, listing: usize = 0): f64 {
  trial.forced = forced;
  trial.listing = changetype<Outcomes>(listing);
  trial.draws = 0;
  trial.state = 0;
  trial.comparisons = 0;
  return evaluate(trial.formula, 0);
}

// biome-ignore-start lint/correctness/noPrecisionLoss: these literals are u64
/** SplitMix64's finaliser. */
export function mix(hash: u64, value: f64): u64 {
  let x = (hash ^ reinterpret<u64>(value)) + 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}
// biome-ignore-end lint/correctness/noPrecisionLoss: these literals are u64

export function trialStatement(): void {
  trial.pending = 0;
}

/** Called before a draw, with each value that is read after it. */
export function trialValue(value: f64): void {
  if (trial.draws === trial.forced) trial.state = mix(trial.state, value);
}

export function trialValues(first: usize, count: i32, stride: i32): void {
  for (let i = 0; trial.draws === trial.forced && i < count; i++) trialValue(load<f64>(first + i * stride));
}

/** The sign of a - b. With three results, a search between "below" and "above" finds where an `==` holds. */
export function trialCompare(a: f64, b: f64): f64 {
  const sign = f64(i32(a > b) - i32(a < b));
  trial.comparisons = mix(trial.comparisons, sign);
  return sign;
}

function mustList(): bool {
  return trial.draws === trial.forced && changetype<usize>(trial.listing) !== 0;
}

/** `place` tells apart the draws of a list, their repeats and their entities. */
function uniformAt(place: f64): f64 {
  return uniformOf(u32(mix(0, place)));
}

function take(standIn: f64, choices: f64, place: f64): f64 {
  const outcome = trial.draws < trial.forced ? load<f64>(trial.outcomes + 8 * trial.draws) : standIn;
  if (trial.draws === trial.forced) {
    trial.state = mix(trial.state + trial.pending, place);
    trial.choices = choices;
  }
  trial.pending = mix(trial.pending, outcome);
  trial.draws++;
  return outcome;
}

export function trialUniform(place: f64): f64 {
  return take(uniformAt(place), 0, place);
}

export function trialChance(p: f64, place: f64): f64 {
  if (mustList()) listChance(trial.listing, clamp(p, 0, 1));
  return take(f64(p > uniformAt(place)), 2, place);
}

export function trialPick(weights: usize, count: i32, place: f64): i32 {
  if (count > MAX_OUTCOMES) return pick(weights, count, trialUniform(place));
  const standIn = pick(weights, count, uniformAt(place));
  if (standIn < 0) return standIn;
  if (mustList()) listPick(trial.listing, weights, count);
  return i32(take(standIn, count, place));
}

export function trialDice(count: f64, faces: f64, place: f64): f64 {
  const n = roundHalfAway(count);
  const sides = roundHalfAway(faces);
  if (!(n >= 0 && sides >= 1 && max(n, 1) * sides <= f64.MAX_SAFE_INTEGER)) return NaN;
  const totals = n * (sides - 1) + 1;
  if (totals <= MAX_OUTCOMES) {
    if (mustList()) listDice(trial.listing, n, sides);
    return take(roughDice(n, sides, uniformAt(place)), totals, place);
  }
  if (n > DICE_DRAWN_SINGLY) return roughDice(n, sides, trialUniform(place));
  let total: f64 = 0;
  for (let die: f64 = 0; die < n; die++) total += roughDice(1, sides, trialUniform(place + die / DICE_DRAWN_SINGLY));
  return total;
}

function roughDice(n: f64, sides: f64, u: f64): f64 {
  if (n === 1) return ceil(sides * u);
  return clamp(nearest(normal((n * (sides + 1)) / 2, sqrt((n * (sides * sides - 1)) / 12), u)), n, n * sides);
}

export function trialKeptDice(count: f64, sides: f64, kept: f64, place: f64): f64 {
  const totals = abs(kept) * (sides - 1) + 1;
  const isListed = totals <= MAX_KEPT_TOTALS;
  for (let die = 0; die < i32(count); die++) {
    const own = reinterpret<f64>(mix(u64(die), place) >> 2);
    holdFace(die, i32(isListed ? ceil(sides * uniformAt(own)) : trialDice(1, sides, own)));
  }
  const rolled = sumOfKept(i32(count), i32(kept));
  if (!isListed) return rolled;
  if (mustList()) listKept(trial.listing, i32(count), i32(sides), i32(kept));
  return take(rolled, totals, place);
}

/** The top faces are a negative binomial count, and each die ends on one of its other faces. */
export function trialExplodingDice(count: f64, sides: f64, place: f64): f64 {
  const p = 1 / sides;
  const mean = (count * p) / (1 - p);
  const sd = sqrt(count * p) / (1 - p);
  // Its tail is geometric, so it is listed further out than a Poisson count's.
  const spread = 3 * sd + 1;
  if (mustList()) listCounts(trial.listing, mean, spread, Infinity, count * p, -p);
  const tops = take(max(nearest(normal(mean, sd, uniformAt(-place))), 0), reachOf(spread) + mean, -place);
  return tops * sides + trialDice(count, sides - 1, place);
}

export function trialPoisson(mean: f64, place: f64): f64 {
  if (!(mean >= 0 && mean <= f64.MAX_SAFE_INTEGER)) return NaN;
  return takeCount(mean, sqrt(mean), Infinity, mean, 0, place);
}

export function trialBinomial(trials: f64, chance: f64, place: f64): f64 {
  const n = roundHalfAway(trials);
  if (!(n >= 0 && n <= f64.MAX_SAFE_INTEGER && isFinite(chance))) return NaN;
  const p = clamp(chance, 0, 1);
  if (p > 0.5) return n - trialBinomial(n, 1 - p, place);
  return takeCount(n * p, sqrt(n * p * (1 - p)), n, (n * p) / (1 - p), p / (1 - p), place);
}

/** A count with too many outcomes to list is nearly normal. */
function takeCount(mean: f64, sd: f64, most: f64, rate: f64, odds: f64, place: f64): f64 {
  const choices = min(2 * reachOf(sd), most) + 1;
  const isListed = choices <= MAX_OUTCOMES;
  const rough = clamp(nearest(normal(mean, sd, isListed ? uniformAt(place) : trialUniform(place))), 0, most);
  if (!isListed) return rough;
  if (mustList()) listCounts(trial.listing, mean, sd, most, rate, odds);
  return take(rough, choices, place);
}
