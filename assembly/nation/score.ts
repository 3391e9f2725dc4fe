import { clamp, greater } from "../maths";
import { evaluate } from "../rules/formula";
import { run } from "../run/state";
import { INDICATOR_PAIRS, IndicatorId, Indicators, indicatorsAt, meanChangeOf } from "./indicators";
import { addLanes, both, minus, over, plus, times } from "./pairs";
import { DAYS_A_YEAR, nation } from "./state";

@unmanaged
export class Scoring {
  lastYearShare: f64;
  growth: f64;
  unemployment: f64;
  debt: f64;
  legacy: f64;
  legacyDays: f64;
  fallShare: f64;
  unserved: f64;
  fallCap: f64;
}

/** The least score of each grade. */
@unmanaged
export class Grades {
  s: f64;
  a: f64;
  b: f64;
  c: f64;
  d: f64;
}

function earlyDays(): f64 {
  return greater(nation.term.days - DAYS_A_YEAR, 0);
}

export function recordEarlySums(): void {
  if (f64(run.clock) !== earlyDays()) return;
  for (let pair = 0; pair < INDICATOR_PAIRS; pair++) indicatorsAt(pair).earlySum = indicatorsAt(pair).sum;
}

/**
 * Interest is left out, as the debt is scored by itself. Unmet needs count, so starving a sector hides no deficit.
 * It rises at once and falls slowly, so the last budget can neither splurge unseen nor dress up the books.
 */
export function updateLegacy(): void {
  const accounts = nation.accounts;
  const gap = greater(accounts.deficit - accounts.interest + accounts.unmetNeeds, 0);
  const legacy = accounts.legacy;
  accounts.legacy = gap >= legacy ? gap : legacy + (gap - legacy) / nation.scoring.legacyDays;
}

/** Their means over the term, weighted toward the last year if the run reached it. */
function weightedMeansOf(items: Indicators): v128 {
  const lateDays = run.ticks - earlyDays();
  if (lateDays <= 0) return items.mean;
  const lateMean = over(minus(items.sum, items.earlySum), both(lateDays));
  return plus(items.mean, times(both(nation.scoring.lastYearShare), minus(lateMean, items.mean)));
}

function scoreOfTerm(): f64 {
  let points: f64 = 0;
  let weights: f64 = 0;
  for (let pair = 0; pair < INDICATOR_PAIRS; pair++) {
    const items = indicatorsAt(pair);
    points = addLanes(points, times(items.scoreWeight, weightedMeansOf(items)));
    weights = addLanes(weights, items.scoreWeight);
  }
  const rules = nation.scoring;
  const bonus =
    rules.growth * meanChangeOf(IndicatorId.Growth) -
    rules.unemployment * meanChangeOf(IndicatorId.Unemployment) -
    rules.debt * (nation.accounts.debt - nation.treasury.debt) -
    rules.legacy * nation.accounts.legacy;
  return clamp((weights > 0 ? points / weights : 0) + bonus, 0, 100);
}

function scoreOfFall(): f64 {
  const rules = nation.scoring;
  const unservedShare = greater(1 - run.ticks / nation.term.days, 0);
  return min(scoreOfTerm() * rules.fallShare * (1 - rules.unserved * unservedShare), rules.fallCap);
}

/** From 0 for F to 5 for S. */
function gradeOf(score: f64): f64 {
  const from = nation.grades;
  return (
    i32(score >= from.d) + i32(score >= from.c) + i32(score >= from.b) + i32(score >= from.a) + i32(score >= from.s)
  );
}

export function finishNation(): void {
  for (let pair = 0; pair < INDICATOR_PAIRS; pair++)
    indicatorsAt(pair).mean = over(indicatorsAt(pair).sum, both(run.ticks));
  const hasFinished = evaluate(nation.hasFinishedTerm, 0) !== 0;
  nation.score = hasFinished ? scoreOfTerm() : scoreOfFall();
  nation.grade = hasFinished ? gradeOf(nation.score) : 0;
  nation.title = i32(evaluate(nation.chooseTitle, 0));
}
