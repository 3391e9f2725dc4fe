// The expected score of an option whose effects draw, by weighing every outcome of each draw in turn.
//
// A branch is a list of outcomes for the first draws, and its score is that of a trial which plays on from there.
// Splitting a branch at its next draw replaces its score by the weighted scores of its children, so the sum ends as
// the exact expectation. Branches that reach one state are merged. If too many remain, a sample of them is split on
// behalf of all, which is still exact for effects that merely add up.
import { OUTCOMES_BYTES, Outcomes } from "../random/outcomes";
import { Formula } from "./formula";
import { playTrial, prepareTrial, TRIAL_BYTES, Trial } from "./trial";

/** In draws played: past the first, few branches are split at each draw, and past the second, none. */
const FULL_EFFORT: f64 = 262144;
const MAX_EFFORT: f64 = 8388608;
const MIN_WIDTH: f64 = 2;
const MAX_BRANCHES: i32 = 4096;
const MAX_SPLITS: i32 = 16384;
const INDEX_SLOTS: i32 = 16384;
const NEGLIGIBLE: f64 = 1e-30;

/** A uniform is cut at these distances from 0 and from 1, as powers of a half, so that its tails are seen. */
const CUTS: StaticArray<i32> = [33, 27, 22, 18, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1];
const TRIALS_OF_A_UNIFORM: f64 = 100;
/** An integral is approximate anyway, so its draws use up the effort sooner. */
const EFFORT_OF_A_UNIFORM: f64 = 8;
const MAX_THRESHOLDS: i32 = 32;
/** Gauss's two nodes lie this share of an interval from its ends. */
const GAUSS_NODE: f64 = 0.21132486540518713;

@unmanaged
class Branch {
  /** The outcome of its last forced draw. Those before are its parent's. */
  outcome: f64;
  weight: f64;
  state: u64;
  parent: Branch;
  depth: i32;
  /** The draws that its trial made after the forced ones. */
  remaining: i32;
  /** The draws that splitting it would play. */
  cost: f32;
}

const BRANCH_BYTES: i32 = 40;
const LISTING: i32 = TRIAL_BYTES;
const FORCED: i32 = LISTING + OUTCOMES_BYTES;
const INDEX: i32 = FORCED + 8 * MAX_SPLITS;
const WAITING: i32 = INDEX + 4 * INDEX_SLOTS;
const DUE: i32 = WAITING + BRANCH_BYTES * MAX_BRANCHES;
const SPLIT: i32 = DUE + BRANCH_BYTES * MAX_BRANCHES;
/** The scratch memory that the host sets aside. */
export const EXPECTATION_BYTES: i32 = SPLIT + BRANCH_BYTES * MAX_SPLITS;

let scratch: usize = 0;
let trial = changetype<Trial>(0);
let waiting = 0;
let splits = 0;
let effort: f64 = 0;
/** What splitting has added to the first trial's score, and the sum of the sizes of its terms. */
let correction: f64 = 0;
let magnitude: f64 = 0;

function branchAt(list: i32, index: i32): Branch {
  return changetype<Branch>(scratch + list + index * BRANCH_BYTES);
}

function copy(to: Branch, from: Branch): void {
  memory.copy(changetype<usize>(to), changetype<usize>(from), BRANCH_BYTES);
}

export function expectedScore(formula: Formula, workspace: usize): f64 {
  scratch = workspace;
  trial = prepareTrial(workspace, formula, workspace + FORCED);
  waiting = 0;
  splits = 0;
  effort = 0;
  correction = 0;
  magnitude = 0;
  const first = playTrial(0);
  enqueue(changetype<Branch>(0), 0, 1);
  while (waiting > 0 && canSplit()) {
    const due = takeDue();
    for (let i = 0; i < due && canSplit(); i++) split(branchAt(DUE, i));
  }
  if (magnitude === 0) return first;
  // Twelve digits, so that 100 at a chance of 0.1 ties with 10.
  const scale = 10 ** (11 - floor(Math.log10(abs(first) + magnitude)));
  return isFinite(scale) ? nearest((first + correction) * scale) / scale : first + correction;
}

function canSplit(): bool {
  return effort < MAX_EFFORT && splits < MAX_SPLITS;
}

/** Queues the branch of the latest trial, unless that had no draw left open. */
function enqueue(parent: Branch, outcome: f64, weight: f64): void {
  if (trial.draws <= trial.forced || weight < NEGLIGIBLE) return;
  const twin = load<i32>(indexSlot(trial.state));
  if (u32(twin) < u32(waiting) && branchAt(WAITING, twin).state === trial.state) {
    branchAt(WAITING, twin).weight += weight;
    return;
  }
  const branch = branchAt(WAITING, waiting);
  branch.outcome = outcome;
  branch.weight = weight;
  branch.state = trial.state;
  branch.parent = parent;
  branch.depth = trial.forced;
  branch.remaining = trial.draws - trial.forced;
  branch.cost = f32(trial.draws) * f32(trial.choices > 0 ? trial.choices : TRIALS_OF_A_UNIFORM * EFFORT_OF_A_UNIFORM);
  store<i32>(indexSlot(trial.state), waiting++);
  if (waiting < MAX_BRANCHES) return;
  waiting = thin(WAITING, waiting, MAX_BRANCHES / 2);
  reindex();
}

/** The index is direct-mapped and never cleared: a hit is checked, and a collision only misses a merge. */
function indexSlot(state: u64): usize {
  return scratch + INDEX + 4 * (i32(state) & (INDEX_SLOTS - 1));
}

function reindex(): void {
  for (let i = 0; i < waiting; i++) store<i32>(indexSlot(branchAt(WAITING, i).state), i);
}

/** Takes the branches that are furthest from the end, so that others can still merge with those ahead of them. */
function takeDue(): i32 {
  let furthest = 0;
  for (let i = 0; i < waiting; i++) furthest = max(furthest, branchAt(WAITING, i).remaining);
  let due = 0;
  let cost: f64 = 0;
  for (let i = 0; i < waiting; i++) {
    const branch = branchAt(WAITING, i);
    if (branch.remaining === furthest) cost += branch.cost;
    copy(branch.remaining === furthest ? branchAt(DUE, due++) : branchAt(WAITING, i - due), branch);
  }
  waiting -= due;
  reindex();
  const width = max((f64(due) * (FULL_EFFORT - effort)) / f64(furthest) / cost, MIN_WIDTH);
  return width < due ? thin(DUE, due, width) : due;
}

/** Systematic sampling of about `width` branches, by the root of their weights so that rare ones are among them. */
function thin(list: i32, count: i32, width: f64): i32 {
  let total: f64 = 0;
  let roots: f64 = 0;
  for (let i = 0; i < count; i++) {
    total += branchAt(list, i).weight;
    roots += sqrt(branchAt(list, i).weight);
  }
  let kept = 0;
  let keptWeight: f64 = 0;
  // The golden ratio moves the starting point from one draw to the next.
  let due = (f64(splits) * 0.6180339887498949) % 1;
  for (let i = 0; i < count; i++) {
    const branch = branchAt(list, i);
    const share = min((width * sqrt(branch.weight)) / roots, 1);
    due += share;
    if (due < 1) continue;
    due -= 1;
    branch.weight /= share;
    keptWeight += branch.weight;
    copy(branchAt(list, kept++), branch);
  }
  for (let i = 0; i < kept; i++) branchAt(list, i).weight *= total / keptWeight;
  return kept;
}

function split(due: Branch): void {
  const branch = branchAt(SPLIT, splits++);
  copy(branch, due);
  for (let step = branch; step.depth > 0; step = step.parent) force(step.depth - 1, step.outcome);
  const score = playTrial(branch.depth, scratch + LISTING);
  if (trial.choices === 0) {
    const before = effort;
    splitUniform(branch, score);
    effort = before + (effort - before) * EFFORT_OF_A_UNIFORM;
    return;
  }
  const outcomes = changetype<Outcomes>(scratch + LISTING);
  for (let i = 0; i < outcomes.count; i++) addChild(branch, score, outcomes.first + f64(i), outcomes.at(i));
}

function force(draw: i32, outcome: f64): void {
  store<f64>(scratch + FORCED + 8 * draw, outcome);
}

function playChild(parent: Branch, outcome: f64): f64 {
  force(parent.depth, outcome);
  const score = playTrial(parent.depth + 1);
  effort += trial.draws;
  return score;
}

function addChild(parent: Branch, parentScore: f64, outcome: f64, probability: f64): void {
  if (probability <= 0) return;
  const weight = parent.weight * probability;
  const term = weight * (playChild(parent, outcome) - parentScore);
  correction += term;
  magnitude += abs(term);
  enqueue(parent, outcome, weight);
}

function comparisonsAt(parent: Branch, u: f64): u64 {
  playChild(parent, u);
  return trial.comparisons;
}

/** Gauss's rule on each interval, after cutting it again wherever a comparison changes its result. */
function splitUniform(branch: Branch, score: f64): void {
  const last = 2 * CUTS.length - 2;
  let thresholds = 0;
  let low: f64 = 0;
  let atLow = comparisonsAt(branch, cutAt(0));
  for (let cut = 1; cut <= last; cut++) {
    const high = cutAt(cut);
    const atHigh = comparisonsAt(branch, high);
    for (; atLow !== atHigh && thresholds < MAX_THRESHOLDS; thresholds++) {
      const threshold = firstChange(branch, low, high, atLow);
      addInterval(branch, score, low, threshold);
      low = threshold;
      atLow = comparisonsAt(branch, low);
    }
    addInterval(branch, score, low, cut === last ? 1 : high);
    low = high;
  }
}

function cutAt(cut: i32): f64 {
  const distance = 1 / f64(i64(1) << CUTS[min(cut, 2 * CUTS.length - 2 - cut)]);
  return cut < CUTS.length ? distance : 1 - distance;
}

function firstChange(branch: Branch, from: f64, to: f64, atFrom: u64): f64 {
  let low = max(from, cutAt(0));
  let high = to;
  for (let middle = (low + high) / 2; low < middle && middle < high; middle = (low + high) / 2) {
    if (comparisonsAt(branch, middle) === atFrom) low = middle;
    else high = middle;
  }
  return high;
}

function addInterval(branch: Branch, score: f64, low: f64, high: f64): void {
  const width = high - low;
  addChild(branch, score, low + GAUSS_NODE * width, width / 2);
  addChild(branch, score, high - GAUSS_NODE * width, width / 2);
}
