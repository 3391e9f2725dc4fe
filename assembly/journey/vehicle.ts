import { lesser } from "../maths";
import { record, recordChange } from "../run/trace";
import { DayTag } from "./day";
import { breakdownSuppression, resetWearOnce } from "./endgame";
import { JourneyCause, JourneyNote } from "./notes";
import { Journey, journey } from "./state";

@unmanaged
export class Wear {
  base: f64;
  /** Past `comfortMiles`, daily wear grows by this share of itself every `fatigueMiles`. */
  fatigue: f64;
  comfortMiles: f64;
  fatigueMiles: f64;
}

@unmanaged
export class Breakdown {
  base: f64;
  wearFactor: f64;
}

@unmanaged
export class Part {
  weight: f64;
  price: f64;
}

export function setWear<T>(wear: f64, cause: JourneyCause): void {
  const before = journey.wear;
  journey.wear = wear;
  recordChange<T>(changetype<usize>(journey) + offsetof<Journey>("wear"), cause, before);
}

export function deriveStrain(): void {
  const strain = journey.pace.wear * journey.weather.wear * journey.orders.wear;
  journey.dailyWear = journey.wearing.base * strain;
  journey.dailyRisk = journey.breakdown.base * strain;
  journey.riskFactor = 1 - breakdownSuppression();
}

export function addWear<T>(): f64 {
  const wear = journey.wearing;
  const beyondComfort = journey.ledger.miles - wear.comfortMiles;
  let added = journey.dailyWear;
  if (beyondComfort > 0) added *= 1 + (wear.fatigue * beyondComfort) / wear.fatigueMiles;
  const total = journey.wear + added;
  setWear<T>(total, JourneyCause.Travel);
  return total;
}

export function rollBreakdown<T>(day: u64, wear: f64): void {
  const u = journey.breakdownStream.fetchedUniform(day);
  const risk = journey.dailyRisk * (1 + journey.breakdown.wearFactor * wear);
  if (u >= risk) return;
  checkBreakdown<T>(u, lesser(risk, 1) * journey.riskFactor);
}

/** @noinline */
function checkBreakdown<T>(u: f64, chance: f64): void {
  if (u >= chance) return;

  journey.broken = true;
  journey.brokenPart = partAt(u / chance);
  journey.dayTags |= DayTag.Breakdown;
  record<T>(JourneyNote.Breakdown, journey.brokenPart, 0, chance, 0);
  resetWearOnce<T>();
}

/** The part at this place among the weights, or -1 if no part has any. */
function partAt(place: f64): i32 {
  const parts = journey.parts;
  let total: f64 = 0;
  for (let i = 0; i < parts.length; i++) total += parts.at(i).weight;
  let rest = place * total;
  for (let i = 0; i < parts.length; i++) {
    rest -= parts.at(i).weight;
    if (rest < 0) return i;
  }
  return -1;
}
