import { greater, lesser } from "../maths";
import { run } from "../run/state";
import { record } from "../run/trace";
import { IndicatorId, levelOf } from "./indicators";
import { NationNote } from "./notes";
import { DailyDraw, dailyUniform } from "./random";
import { nation } from "./state";

export enum DangerId {
  Revolution,
  Coup,
  Impeachment,
  Default,
}

@unmanaged
export class Dangers {
  margin: f64;
  emergencyCooldown: f64;
}

@unmanaged
export class Revolution {
  unrestAbove: f64;
  opinionBelow: f64;
  chance: f64;
}

@unmanaged
export class Coup {
  loyaltyBelow: f64;
  stabilityBelow: f64;
  mutinyBelow: f64;
  chance: f64;
}

@unmanaged
export class Impeachment {
  rightsBelow: f64;
  opinionBelow: f64;
  days: f64;
}

@unmanaged
export class Insolvency {
  warnAbove: f64;
  debtAbove: f64;
}

@unmanaged
export class Danger {
  /** Days spent in its zone, less those that have faded. */
  days: f64;
  warning: f64;
  fallen: f64;
}

// Distances to a zone, in points. They are negative within it.

function distanceToRevolution(): f64 {
  const rules = nation.revolution;
  return greater(rules.unrestAbove - levelOf(IndicatorId.Unrest), levelOf(IndicatorId.Opinion) - rules.opinionBelow);
}

function distanceToCoup(): f64 {
  const rules = nation.coup;
  const loyalty = levelOf(IndicatorId.ArmyLoyalty);
  const distanceToPlot = greater(loyalty - rules.loyaltyBelow, levelOf(IndicatorId.Stability) - rules.stabilityBelow);
  return lesser(distanceToPlot, loyalty - rules.mutinyBelow);
}

function distanceToImpeachment(): f64 {
  const rules = nation.impeachment;
  const rights = levelOf(IndicatorId.CivilRights);
  return greater(rights - rules.rightsBelow, levelOf(IndicatorId.Opinion) - rules.opinionBelow);
}

/** Counts the days in a zone, of which `fade` are forgotten for each day outside it. True while the country is in it. */
function countDaysInZone<T>(id: DangerId, distance: f64, fade: f64): bool {
  const danger = nation.dangers.at(id);
  danger.warning = 0;
  danger.fallen = 0;
  if (distance >= 0) {
    if (danger.days > 0) danger.days = greater(danger.days - fade, 0);
    return false;
  }
  if (danger.days === 0) warn<T>(id);
  danger.days += 1;
  return true;
}

/** @noinline */
function warn<T>(id: DangerId): void {
  const opensSession = run.tick >= nation.nextEmergency;
  nation.dangers.at(id).warning = 1;
  if (opensSession) {
    nation.accounts.emergency = 1;
    nation.nextEmergency = run.tick + greater(nation.dangerRules.emergencyCooldown, 1);
  }
  record<T>(NationNote.Warning, id, i32(opensSession), 0, 0);
}

function roll(id: DangerId, chance: f64, draw: DailyDraw): void {
  const danger = nation.dangers.at(id);
  danger.fallen = f64(dailyUniform(draw) < chance * danger.days);
}

export function updateDangers<T>(): void {
  const toRevolution = distanceToRevolution();
  const toCoup = distanceToCoup();
  const toImpeachment = distanceToImpeachment();
  const toDefault = nation.insolvency.warnAbove - nation.accounts.debt;
  const least = lesser(lesser(toRevolution, toCoup), lesser(toImpeachment, toDefault));
  nation.accounts.hold = f64(i32(least < 0) + i32(least < nation.dangerRules.margin));
  nation.accounts.emergency = 0;

  if (countDaysInZone<T>(DangerId.Revolution, toRevolution, 1)) {
    roll(DangerId.Revolution, nation.revolution.chance, DailyDraw.Revolution);
  }
  if (countDaysInZone<T>(DangerId.Coup, toCoup, 1)) roll(DangerId.Coup, nation.coup.chance, DailyDraw.Coup);
  if (countDaysInZone<T>(DangerId.Impeachment, toImpeachment, Infinity)) {
    const danger = nation.dangers.at(DangerId.Impeachment);
    danger.fallen = f64(danger.days >= nation.impeachment.days);
  }
  countDaysInZone<T>(DangerId.Default, toDefault, 1);
}

/** Judged after the day's cards, which may have run up the debt. */
export function checkSolvency(): void {
  nation.dangers.at(DangerId.Default).fallen = f64(nation.accounts.debt > nation.insolvency.debtAbove);
}

export function hasFallen(): bool {
  const dangers = nation.dangers;
  const toForce = dangers.at(DangerId.Revolution).fallen + dangers.at(DangerId.Coup).fallen;
  return toForce + dangers.at(DangerId.Impeachment).fallen + dangers.at(DangerId.Default).fallen > 0;
}
