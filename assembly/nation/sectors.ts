import { greater } from "../maths";
import { following } from "../run/list";
import { NationCause } from "./notes";
import { addLanes, both, changeBoth, clampBoth, excess, laneOf, minus, over, plus, times } from "./pairs";
import { DAYS_A_YEAR, NationPlace, nation, pairAt } from "./state";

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

/** The last lane is spare. It has no need, no budget and no quality. */
export const SECTOR_PAIRS: i32 = 8;

/** How much more a point of quality counts at the extremes. */
@unmanaged
export class Quality {
  excellentAbove: f64;
  excellence: f64;
  neglectedBelow: f64;
  neglect: f64;
  repressiveAbove: f64;
}

/** Two sectors' tables in the scenario. */
@unmanaged
export class SectorRules {
  need: v128;
  needGrowth: v128;
  quality: v128;
  days: v128;
  debtDecay: v128;
  waste: v128;
}

@unmanaged
export class Sectors {
  quality: v128;
  budget: v128;
  need: v128;
  /** The need on the day that the budget was last signed. */
  signedNeed: v128;
  funding: v128;
  bias: v128;
  target: v128;
  /** Its value as a driver: its effective quality, less that at the start (`firstWorth`). */
  effect: v128;
  firstWorth: v128;
}

/** What the nation knows of one of the scenario's decisions. */
@unmanaged
export class NationDecision {
  setsBudget: bool;
}

function sectorsAt(pair: i32): Sectors {
  return pairAt<Sectors>(NationPlace.Sectors, pair);
}

function rulesAt(pair: i32): SectorRules {
  return pairAt<SectorRules>(NationPlace.SectorRules, pair);
}

/** Excellence wins, should a statement make the two bands overlap. */
function effectiveQuality(
  quality: v128,
  excellentAbove: v128,
  excellence: v128,
  neglectedBelow: v128,
  neglect: v128,
): v128 {
  const bonus = times(excellence, excess(quality, excellentAbove));
  const penalty = times(neglect, excess(neglectedBelow, quality));
  return minus(plus(quality, bonus), v128.and(penalty, f64x2.le(quality, excellentAbove)));
}

export function startSectors(): void {
  const extremes = nation.quality;
  for (let pair = 0; pair < SECTOR_PAIRS; pair++) {
    const sectors = sectorsAt(pair);
    sectors.budget = sectors.need = sectors.signedNeed = rulesAt(pair).need;
    sectors.target = sectors.quality = rulesAt(pair).quality;
    sectors.funding = both(1);
    sectors.firstWorth = effectiveQuality(
      sectors.quality,
      both(extremes.excellentAbove),
      both(extremes.excellence),
      both(extremes.neglectedBelow),
      both(extremes.neglect),
    );
  }
}

/** Needs grow daily, so a budget is judged by those that its signer saw. */
export function recordSignedNeeds(decision: i32): void {
  if (!nation.decisions.at(decision).setsBudget) return;
  for (let pair = 0; pair < SECTOR_PAIRS; pair++) sectorsAt(pair).signedNeed = sectorsAt(pair).need;
}

export function totalBudget(): f64 {
  let total: f64 = 0;
  for (let pair = 0; pair < SECTOR_PAIRS; pair++) total = addLanes(total, sectorsAt(pair).budget);
  return total;
}

/** An S-curve from 0 to 100 that passes through the starting quality at full funding. */
function qualityAt(funding: v128, rules: SectorRules): v128 {
  // 1 + x counts as 1 + x / (1 + waste × x). Both terms are multiplied by that divisor, to spare the division.
  const wasted = times(rules.waste, excess(funding, both(1)));
  const used = plus(funding, wasted);
  const divisor = plus(both(1), wasted);
  const quality = rules.quality;
  const unfunded = times(minus(both(100), quality), times(divisor, divisor));
  const funded = times(times(quality, used), used);
  return over(times(both(100), funded), plus(funded, unfunded));
}

export function growNeeds(): void {
  const dailyGrowth = both(nation.term.needGrowth / DAYS_A_YEAR);
  let sectors = sectorsAt(0);
  let rules = rulesAt(0);
  let unmetNeeds: f64 = 0;
  // V8 hoists nothing out of a loop that might not run.
  do {
    const need = times(sectors.need, plus(both(1), times(rules.needGrowth, dailyGrowth)));
    const budget = sectors.budget;
    unmetNeeds = addLanes(unmetNeeds, excess(need, budget));
    sectors.need = need;
    sectors.funding = v128.bitselect(over(budget, need), both(1), f64x2.gt(need, both(0)));
    sectors = following(sectors);
    rules = following(rules);
  } while (sectors !== sectorsAt(SECTOR_PAIRS));
  nation.accounts.unmetNeeds = unmetNeeds;
  const policeFunding = laneOf(sectorsAt(SectorId.Police >> 1).funding, SectorId.Police);
  nation.pressures.repression = greater(policeFunding - nation.quality.repressiveAbove, 0);
}

/** Two passes, since the processor overlaps short chains of divisions better than long ones. */
export function fundSectors<T>(): void {
  aimSectors();
  moveSectors<T>();
}

function aimSectors(): void {
  const heavyDebt = both(nation.pressures.heavyDebt);
  let sectors = sectorsAt(0);
  let rules = rulesAt(0);
  do {
    const aim = minus(plus(qualityAt(sectors.funding, rules), sectors.bias), times(rules.debtDecay, heavyDebt));
    sectors.target = clampBoth(aim, both(0), both(100));
    sectors = following(sectors);
    rules = following(rules);
  } while (sectors !== sectorsAt(SECTOR_PAIRS));
}

function moveSectors<T>(): void {
  const excellentAbove = both(nation.quality.excellentAbove);
  const excellence = both(nation.quality.excellence);
  const neglectedBelow = both(nation.quality.neglectedBelow);
  const neglect = both(nation.quality.neglect);
  let sectors = sectorsAt(0);
  let rules = rulesAt(0);
  do {
    const before = sectors.quality;
    const quality = plus(before, over(minus(sectors.target, before), rules.days));
    sectors.effect = minus(
      effectiveQuality(quality, excellentAbove, excellence, neglectedBelow, neglect),
      sectors.firstWorth,
    );
    changeBoth<T>(changetype<usize>(sectors), quality, NationCause.Funding);
    sectors = following(sectors);
    rules = following(rules);
  } while (sectors !== sectorsAt(SECTOR_PAIRS));
}
