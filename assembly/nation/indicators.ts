import { greater, lesser } from "../rules/maths";
import { List } from "../run/list";
import { run } from "../run/state";
import { change } from "../run/trace";
import { DailyDraw, drawn } from "./luck";
import { NationCause } from "./notes";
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
  /** What other indicators feel of it: how far it stood from its start this morning. */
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
  const indicators = nation.indicators;
  for (let i = 0; i < indicators.length; i++) {
    const one = indicators.at(i);
    one.effect = one.value - one.rules.start;
  }
}

function pullOn(weights: List<Weight>): f64 {
  let pull: f64 = 0;
  for (let i = 0; i < weights.length; i++) pull += weights.at(i).weight * load<f64>(weights.at(i).source);
  return pull;
}

export function moveIndicators<T>(): void {
  const indicators = nation.indicators;
  const yearsOfDrift = (nation.term.drift * run.tick) / DAYS_A_YEAR;
  const noiseWidth = 2 * nation.term.noise;
  for (let i = 0; i < indicators.length; i++) {
    const one = indicators.at(i);
    const rules = one.rules;
    const target = within(one, rules.start + one.bias + rules.drift * yearsOfDrift + pullOn(one.weights));
    const noise = rules.noise * noiseWidth * (drawn(DailyDraw.Noise + i) - 0.5);
    const value = within(one, one.value + (target - one.value) / rules.days + noise);
    one.target = target;
    one.sum += value;
    change<T>(changetype<usize>(one), value, NationCause.Trend);
  }
}

function within(one: Indicator, value: f64): f64 {
  return lesser(greater(value, one.low), one.high);
}
