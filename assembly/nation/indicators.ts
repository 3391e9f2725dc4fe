import { clamp } from "../maths";
import { following, List } from "../run/list";
import { run } from "../run/state";
import { change } from "../run/trace";
import { NationCause } from "./notes";
import { DailyDraw, dailyUniform } from "./random";
import { DAYS_A_YEAR, nation } from "./state";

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

@unmanaged
export class IndicatorRules {
  start: f64;
  days: f64;
  drift: f64;
  noise: f64;
}

@unmanaged
export class Weight {
  weight: f64;
  /** The address of an effect or a pressure. */
  source: usize;
}

@unmanaged
export class Indicator {
  value: f64;
  bias: f64;
  target: f64;
  /** Its value as a driver: how far it stood from its start this morning. */
  effect: f64;
  /** Of its values over the term, and over the part before the last year. */
  sum: f64;
  earlySum: f64;
  mean: f64;
  low: f64;
  high: f64;
  scoreWeight: f64;
  rules: IndicatorRules;
  weights: List<Weight>;
}

export function indicator(id: IndicatorId): Indicator {
  return nation.indicators.at(id);
}

export function startIndicators(): void {
  for (let i = 0; i < nation.indicators.length; i++)
    indicator(i).target = indicator(i).value = indicator(i).rules.start;
}

/** Read before any of them moves, so that their order does not matter. */
export function readIndicators(): void {
  const end = nation.indicators.end;
  for (let item = nation.indicators.start; item !== end; item = following(item))
    item.effect = item.value - item.rules.start;
}

function pullOf(term: Weight): f64 {
  return term.weight * load<f64>(term.source);
}

function weightedSum(weights: List<Weight>): f64 {
  const end = weights.end;
  let term = weights.start;
  let pull: f64 = 0;
  if (weights.length & 1) {
    pull += pullOf(term);
    term = following(term);
  }
  // Two at a time, since the loop's own upkeep costs as much as a term.
  for (; term !== end; term = following(following(term))) pull = pull + pullOf(term) + pullOf(following(term));
  return pull;
}

export function moveIndicators<T>(): void {
  const yearsOfDrift = (nation.term.drift * run.tick) / DAYS_A_YEAR;
  const noiseWidth = 2 * nation.term.noise;
  const end = nation.indicators.end;
  let item = nation.indicators.start;
  let draw: i32 = DailyDraw.Noise;
  do {
    const rules = item.rules;
    const pull = weightedSum(item.weights);
    const target = clamp(rules.start + item.bias + rules.drift * yearsOfDrift + pull, item.low, item.high);
    const noise = rules.noise * noiseWidth * (dailyUniform(draw++) - 0.5);
    const value = clamp(item.value + (target - item.value) / rules.days + noise, item.low, item.high);
    item.target = target;
    item.sum += value;
    change<T>(changetype<usize>(item), value, NationCause.Trend);
    item = following(item);
  } while (item !== end);
}
