import { clamp, greater } from "../maths";
import { following } from "../run/list";
import { change } from "../run/trace";
import { NationCause } from "./notes";
import { DAYS_A_YEAR, nation } from "./state";

export enum SectorId {
  Education,
  Health,
  Welfare,
  Police,
  Army,
  Justice,
  Industry,
  Transport,
  Infrastructure,
  Housing,
  Research,
  Culture,
  Diplomacy,
  Environment,
  Administration,
}

/** How much more a point of quality counts at the extremes. */
@unmanaged
export class Quality {
  excellentAbove: f64;
  excellence: f64;
  neglectedBelow: f64;
  neglect: f64;
  repressiveAbove: f64;
}

/** A sector's table in the scenario. */
@unmanaged
export class SectorRules {
  need: f64;
  needGrowth: f64;
  quality: f64;
  days: f64;
  debtDecay: f64;
  waste: f64;
}

@unmanaged
export class Sector {
  quality: f64;
  budget: f64;
  need: f64;
  /** The need on the day that the budget was last signed. */
  signedNeed: f64;
  funding: f64;
  bias: f64;
  target: f64;
  /** Its value as a driver: its effective quality, less that at the start (`firstWorth`). */
  effect: f64;
  firstWorth: f64;
  rules: SectorRules;
}

/** What the nation knows of one of the scenario's decisions. */
@unmanaged
export class NationDecision {
  setsBudget: bool;
}

function effectiveQuality(quality: f64, rules: Quality): f64 {
  if (quality > rules.excellentAbove) return quality + rules.excellence * (quality - rules.excellentAbove);
  return quality < rules.neglectedBelow ? quality - rules.neglect * (rules.neglectedBelow - quality) : quality;
}

export function startSectors(): void {
  for (let i = 0; i < nation.sectors.length; i++) {
    const sector = nation.sectors.at(i);
    sector.budget = sector.need = sector.signedNeed = sector.rules.need;
    sector.target = sector.quality = sector.rules.quality;
    sector.funding = 1;
    sector.firstWorth = effectiveQuality(sector.quality, nation.quality);
  }
}

/** Needs grow daily, so a budget is judged by those that its signer saw. */
export function recordSignedNeeds(decision: i32): void {
  if (!nation.decisions.at(decision).setsBudget) return;
  for (let i = 0; i < nation.sectors.length; i++) nation.sectors.at(i).signedNeed = nation.sectors.at(i).need;
}

/** An S-curve from 0 to 100 that passes through the starting quality at full funding. */
function qualityAt(funding: f64, rules: SectorRules): f64 {
  let used = funding;
  let unfunded = 100 - rules.quality;
  if (funding > 1) {
    // 1 + x counts as 1 + x / (1 + waste × x). Both terms are multiplied by that divisor, to spare the division.
    const wasted = rules.waste * (funding - 1);
    used += wasted;
    unfunded *= (1 + wasted) * (1 + wasted);
  }
  const funded = rules.quality * used * used;
  return (100 * funded) / (funded + unfunded);
}

export function growNeeds(): void {
  const dailyGrowth = nation.term.needGrowth / DAYS_A_YEAR;
  const end = nation.sectors.end;
  let sector = nation.sectors.start;
  let unmetNeeds: f64 = 0;
  // V8 hoists nothing out of a loop that might not run.
  do {
    const need = sector.need * (1 + sector.rules.needGrowth * dailyGrowth);
    const budget = sector.budget;
    if (budget < need) unmetNeeds += need - budget;
    sector.need = need;
    sector.funding = need > 0 ? budget / need : 1;
    sector = following(sector);
  } while (sector !== end);
  nation.accounts.unmetNeeds = unmetNeeds;
  const police = nation.sectors.at(SectorId.Police);
  nation.pressures.repression = greater(police.funding - nation.quality.repressiveAbove, 0);
}

export function fundSectors<T>(): void {
  const heavyDebt = nation.pressures.heavyDebt;
  const extremes = nation.quality;
  const end = nation.sectors.end;
  let sector = nation.sectors.start;
  do {
    const rules = sector.rules;
    const target = clamp(qualityAt(sector.funding, rules) + sector.bias - rules.debtDecay * heavyDebt, 0, 100);
    const quality = sector.quality + (target - sector.quality) / rules.days;
    sector.target = target;
    sector.effect = effectiveQuality(quality, extremes) - sector.firstWorth;
    change<T>(changetype<usize>(sector), quality, NationCause.Funding);
    sector = following(sector);
  } while (sector !== end);
}
