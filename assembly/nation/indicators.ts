import { evaluate } from "../rules/formula";
import { following } from "../run/list";
import { run } from "../run/state";
import { NationCause } from "./notes";
import { both, changeBoth, clampBoth, laneOf, minus, over, plus, times } from "./pairs";
import { DailyDraw, dailyShocks } from "./random";
import { DAYS_A_YEAR, NationPlace, nation, pairAt } from "./state";

export enum IndicatorId {
  Order,
  Stability,
  CivilRights,
  Opinion,
  Economy,
  HardPower,
  SoftPower,
  Unrest,
  ArmyLoyalty,
  Growth,
  Unemployment,
  Inflation,
}

export const INDICATOR_PAIRS: i32 = 6;

/** Two indicators' tables in the scenario. */
@unmanaged
export class IndicatorRules {
  start: v128;
  days: v128;
  drift: v128;
  noise: v128;
}

@unmanaged
export class Indicators {
  value: v128;
  bias: v128;
  target: v128;
  /** Its value as a driver: how far it stood from its start this morning. */
  effect: v128;
  /** Of its values over the term, and over the part before the last year. */
  sum: v128;
  earlySum: v128;
  mean: v128;
  low: v128;
  high: v128;
  scoreWeight: v128;
}

export function indicatorsAt(pair: i32): Indicators {
  return pairAt<Indicators>(NationPlace.Indicators, pair);
}

function rulesAt(pair: i32): IndicatorRules {
  return pairAt<IndicatorRules>(NationPlace.IndicatorRules, pair);
}

export function levelOf(id: IndicatorId): f64 {
  return laneOf(indicatorsAt(id >> 1).value, id);
}

/** How far it stood from its start this morning. */
export function changeOf(id: IndicatorId): f64 {
  return laneOf(indicatorsAt(id >> 1).effect, id);
}

/** Once the run has ended. */
export function meanChangeOf(id: IndicatorId): f64 {
  return laneOf(minus(indicatorsAt(id >> 1).mean, rulesAt(id >> 1).start), id);
}

export function startIndicators(): void {
  for (let pair = 0; pair < INDICATOR_PAIRS; pair++)
    indicatorsAt(pair).target = indicatorsAt(pair).value = rulesAt(pair).start;
}

/** Read before any of them moves, so that their order does not matter. */
export function readIndicators(): void {
  let items = indicatorsAt(0);
  let rules = rulesAt(0);
  do {
    items.effect = minus(items.value, rules.start);
    items = following(items);
    rules = following(rules);
  } while (items !== indicatorsAt(INDICATOR_PAIRS));
}

export function moveIndicators<T>(): void {
  evaluate(nation.weighDrivers, 0);
  const yearsOfDrift = both((nation.term.drift * run.tick) / DAYS_A_YEAR);
  const noiseWidth = both(2 * nation.term.noise);
  const pulls = nation.pulls;
  let items = indicatorsAt(0);
  let rules = rulesAt(0);
  let index = 0;
  do {
    // One at a time, as they were stored: a wider load would wait for both stores to land.
    const pull = f64x2(pulls.get(index), pulls.get(index + 1));
    const low = items.low;
    const high = items.high;
    const drifted = plus(plus(rules.start, items.bias), times(rules.drift, yearsOfDrift));
    const target = clampBoth(plus(drifted, pull), low, high);
    const noise = times(times(rules.noise, noiseWidth), dailyShocks(DailyDraw.Noise + index));
    const before = items.value;
    const value = clampBoth(plus(plus(before, over(minus(target, before), rules.days)), noise), low, high);
    items.target = target;
    items.sum = plus(items.sum, value);
    changeBoth<T>(changetype<usize>(items), value, NationCause.Trend);
    items = following(items);
    rules = following(rules);
    index += 2;
  } while (index < 2 * INDICATOR_PAIRS);
}
