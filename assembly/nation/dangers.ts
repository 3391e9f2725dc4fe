import { greater } from "../rules/maths";
import { run } from "../run/state";
import { record } from "../run/trace";
import { IndicatorId, indicator } from "./indicators";
import { DailyDraw, drawn } from "./luck";
import { NationNote } from "./notes";
import { nation } from "./state";

export enum Fall {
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

function levelOf(id: IndicatorId): f64 {
  return indicator(id).value;
}

// Each of these is the points that part the country from a zone. Within it, they are negative.

function fromRevolution(): f64 {
  const rules = nation.revolution;
  return greater(rules.unrestAbove - levelOf(IndicatorId.Unrest), levelOf(IndicatorId.Opinion) - rules.opinionBelow);
}

function fromCoup(): f64 {
  const rules = nation.coup;
  const loyalty = levelOf(IndicatorId.ArmyLoyalty);
  const fromPlot = greater(loyalty - rules.loyaltyBelow, levelOf(IndicatorId.Stability) - rules.stabilityBelow);
  return min(fromPlot, loyalty - rules.mutinyBelow);
}

function fromImpeachment(): f64 {
  const rules = nation.impeachment;
  const rights = levelOf(IndicatorId.CivilRights);
  return greater(rights - rules.rightsBelow, levelOf(IndicatorId.Opinion) - rules.opinionBelow);
}

/** The nearest zone so far today. */
let nearest: f64 = 0;

/** Counts the days in a zone, of which `fade` are forgotten for each day outside it. True while the country is in it. */
function watch<T>(fall: Fall, distance: f64, fade: f64): bool {
  const danger = nation.dangers.at(fall);
  nearest = min(nearest, distance);
  danger.warning = 0;
  danger.fallen = 0;
  if (distance >= 0) {
    danger.days = greater(danger.days - fade, 0);
    return false;
  }
  if (danger.days === 0) warn<T>(fall);
  danger.days += 1;
  return true;
}

function warn<T>(fall: Fall): void {
  const opensSession = run.tick >= nation.nextEmergency;
  nation.dangers.at(fall).warning = 1;
  if (opensSession) {
    nation.accounts.emergency = 1;
    nation.nextEmergency = run.tick + greater(nation.alarm.emergencyCooldown, 1);
  }
  record<T>(NationNote.Warning, fall, i32(opensSession), 0, 0);
}

function roll(fall: Fall, chance: f64, draw: DailyDraw): void {
  const danger = nation.dangers.at(fall);
  danger.fallen = f64(drawn(draw) < chance * danger.days);
}

export function watchDangers<T>(): void {
  nation.accounts.emergency = 0;
  nearest = Infinity;
  if (watch<T>(Fall.Revolution, fromRevolution(), 1)) {
    roll(Fall.Revolution, nation.revolution.chance, DailyDraw.Revolution);
  }
  if (watch<T>(Fall.Coup, fromCoup(), 1)) roll(Fall.Coup, nation.coup.chance, DailyDraw.Coup);
  if (watch<T>(Fall.Impeachment, fromImpeachment(), Infinity)) {
    const danger = nation.dangers.at(Fall.Impeachment);
    danger.fallen = f64(danger.days >= nation.impeachment.days);
  }
  watch<T>(Fall.Default, nation.insolvency.warnAbove - nation.accounts.debt, 1);
  nation.accounts.hold = f64(i32(nearest < 0) + i32(nearest < nation.alarm.margin));
}

/** Judged after the day's cards, which may have run up the debt. */
export function checkSolvency(): void {
  nation.dangers.at(Fall.Default).fallen = f64(nation.accounts.debt > nation.insolvency.debtAbove);
}
