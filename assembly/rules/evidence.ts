// What a search's paired rollouts say of its candidates. A failed rollout is NaN, and counts for less than any other.
import { Candidate } from "./players";
import { program } from "./program";

/** In standard errors. At this lead a candidate gets no more rollouts. */
const CLEARLY_BEATEN: f64 = 3;
/** And at this one a search leaves its script, if there is one other option. */
const EVIDENCE: f64 = 1.7;

let failedGoal: f64 = 0;

export function goalAddress(rollout: i32, index: i32, count: i32): usize {
  return program.choosing.goals + ((usize(rollout) * usize(count) + usize(index)) << 3);
}

function candidate(index: i32): Candidate {
  return program.choosing.candidates.at(index);
}

function goalOf(rollout: i32, index: i32, count: i32): f64 {
  const goal = load<f64>(goalAddress(rollout, index, count));
  return Number.isNaN(goal) ? failedGoal : goal;
}

/** As far below the lowest goal as that is below the highest. */
function priceFailures(count: i32): void {
  let lowest = Infinity;
  let highest = -Infinity;
  for (let index = 0; index < count; index++) {
    for (let rollout = 0; rollout < candidate(index).rollouts; rollout++) {
      const goal = load<f64>(goalAddress(rollout, index, count));
      if (goal < lowest) lowest = goal;
      if (goal > highest) highest = goal;
    }
  }
  failedGoal = lowest > highest ? 0 : lowest - (highest > lowest ? highest - lowest : max(abs(lowest), 1));
}

/**
 * How far `a` leads `b`: the sum of the paired differences over the root of the sum of their squares. Were the two equal,
 * each difference could as well have had the other sign, and this would be about normal. For wins it is McNemar's test.
 */
function lead(a: i32, b: i32, count: i32, rollouts: i32): f64 {
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (let rollout = 0; rollout < rollouts; rollout++) {
    const difference = goalOf(rollout, a, count) - goalOf(rollout, b, count);
    sum += difference;
    squares += difference * difference;
  }
  return squares > 0 ? sum / sqrt(squares) : 0;
}

/** Of those not yet beaten whose score is at least this: the highest goal, then the highest score. -1 if there is none. */
function leader(count: i32, rollouts: i32, minScore: f64): i32 {
  let best = -1;
  for (let index = 0; index < count; index++) {
    if (candidate(index).isBeaten || candidate(index).score < minScore) continue;
    const ahead = best < 0 ? 1 : lead(index, best, count, rollouts);
    if (ahead > 0 || (ahead === 0 && candidate(index).score > candidate(best).score)) best = index;
  }
  return best;
}

/** Returns how many are left. */
export function dropBeaten(count: i32, rollouts: i32): i32 {
  priceFailures(count);
  const best = leader(count, rollouts, -Infinity);
  let left = 0;
  for (let index = 0; index < count; index++) {
    if (candidate(index).isBeaten) continue;
    if (lead(best, index, count, rollouts) >= CLEARLY_BEATEN) candidate(index).isBeaten = true;
    else left++;
  }
  return left;
}

/** The script's choice, unless another clearly leads it. Where scores tie the script has no say, so the goal decides. */
export function verdict(count: i32, rollouts: i32, isExact: bool): i32 {
  priceFailures(count);
  let topScore = -Infinity;
  for (let index = 0; index < count; index++) topScore = max(topScore, candidate(index).score);
  const best = leader(count, rollouts, -Infinity);
  const scripted = leader(count, rollouts, topScore);
  if (isExact || scripted < 0 || candidate(scripted).failures > candidate(best).failures) return best;
  // The best of many rivals leads by more, through luck alone.
  const needed = sqrt(EVIDENCE * EVIDENCE + Math.log(f64(count - 1)));
  return lead(best, scripted, count, rollouts) >= needed ? best : scripted;
}
