import { run } from "../run/state";
import { record } from "../run/trace";
import { DayKind, DayTag, dayHas } from "./day";
import { JourneyNote } from "./notes";
import { journey } from "./state";

/** Sums over the day records. Nothing outside this file writes here. */
@unmanaged
export class Ledger {
  miles: f64;
  travelDays: f64;
  partialTravelDays: f64;
  nonTravelDays: f64;
  reached2kBy150: f64;
  crossings: f64;
  detours: f64;
  crossingFailures: f64;
  permitUses: f64;
  bribeAttempts: f64;
  bribeSuccesses: f64;
  vehicleBreakdowns: f64;
  daysWithRepair: f64;
  daysWithCamp: f64;
  bossReached: f64;
  bossWon: f64;

  @inline
  get days(): f64 {
    return this.travelDays + this.partialTravelDays + this.nonTravelDays;
  }
}

export function recordDay<T>(kind: DayKind, tags: i32, mpd: f64): void {
  const ledger = journey.ledger;
  assert(ledger.days === run.tick, "a day has exactly one record");

  let miles: f64 = 0;
  if (kind === DayKind.Travel) {
    ledger.travelDays += 1;
    miles = mpd;
  } else if (kind === DayKind.Partial) {
    ledger.partialTravelDays += 1;
    miles = journey.travel.partialRatio * mpd;
  } else {
    ledger.nonTravelDays += 1;
  }
  const total = ledger.miles + miles;
  journey.dayMiles = miles;
  ledger.miles = total;
  if (total >= journey.route.milestoneMiles) {
    if (run.tick < journey.route.milestoneDay) ledger.reached2kBy150 = 1;
  }
  if (tags) countTags(ledger);

  journey.recentStops = (journey.recentStops << 1) | u64(kind === DayKind.NonTravel);
  record<T>(JourneyNote.Day, kind, tags, journey.dayMiles, mpd);
}

function countTags(ledger: Ledger): void {
  ledger.crossings += f64(dayHas(DayTag.CrossingPass | DayTag.CrossingDetour | DayTag.CrossingTerminal));
  ledger.detours += f64(dayHas(DayTag.CrossingDetour));
  ledger.crossingFailures += f64(dayHas(DayTag.CrossingTerminal));
  ledger.permitUses += f64(dayHas(DayTag.Permit));
  ledger.bribeAttempts += f64(dayHas(DayTag.Bribe));
  ledger.bribeSuccesses += f64(dayHas(DayTag.Bribe) && dayHas(DayTag.CrossingPass));
  ledger.vehicleBreakdowns += f64(dayHas(DayTag.Breakdown));
  ledger.daysWithRepair += f64(dayHas(DayTag.FieldRepair | DayTag.Mechanic));
  ledger.daysWithCamp += f64(dayHas(DayTag.Rest | DayTag.Forage));
  countBoss(ledger);
}

export function countBoss(ledger: Ledger): void {
  ledger.bossReached += f64(dayHas(DayTag.Boss));
  ledger.bossWon += f64(dayHas(DayTag.BossWin));
}
