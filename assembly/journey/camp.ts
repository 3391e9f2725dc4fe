import { run } from "../run/state";
import { recordChange } from "../run/trace";
import { DayKind, DayTag, shortenDay, today } from "./day";
import { JourneyCause } from "./notes";
import { Journey, journey } from "./state";

@unmanaged
export class Camp {
  restHealth: f64;
  restSanity: f64;
  restSupplies: f64;
  forageMin: f64;
  forageMax: f64;
  /** Days without a camp that must follow each one. */
  gap: f64;
}

export function waitOutDelay<T>(): void {
  const before = journey.delay;
  journey.delay = before - 1;
  recordChange<T>(changetype<usize>(journey) + offsetof<Journey>("delay"), JourneyCause.Waiting, before);
  shortenDay(DayKind.NonTravel, DayTag.Delay);
}

/** On most days the party needs neither rest nor food. */
export function makesCamp<T>(health: f64, sanity: f64, supplies: f64): bool {
  const strategy = journey.strategy;
  if (health >= strategy.restBelowHealth) {
    if (sanity >= strategy.restBelowSanity) {
      if (supplies >= strategy.forageBelow) return false;
    }
  }
  if (run.tick < journey.nextCampDay) return false;
  const camp = journey.camp;
  return camp !== null && restOrForage<T>(camp);
}

/** Rest comes before foraging, if the party has the supplies for it. @noinline */
function restOrForage<T>(camp: Camp): bool {
  const strategy = journey.strategy;
  const weary = journey.healthShare < strategy.restBelowHealth || journey.sanityShare < strategy.restBelowSanity;
  if (weary && journey.supplies.value >= camp.restSupplies) rest<T>(camp);
  else if (journey.suppliesShare < strategy.forageBelow) forage<T>(camp);
  else return false;
  journey.nextCampDay = run.tick + 1 + camp.gap;
  return true;
}

function rest<T>(camp: Camp): void {
  const party = journey.party;
  shortenDay(DayKind.NonTravel, DayTag.Rest);
  journey.health.add<T>(camp.restHealth, party.maxHealth, JourneyCause.Rest);
  journey.sanity.add<T>(camp.restSanity, party.maxSanity, JourneyCause.Rest);
  journey.supplies.drain<T>(camp.restSupplies, JourneyCause.Rest);
}

function forage<T>(camp: Camp): void {
  const choices = max(camp.forageMax - camp.forageMin, 0) + 1;
  const found = camp.forageMin + floor(journey.encounterStream.rareUniform(today()) * choices);
  shortenDay(DayKind.NonTravel, DayTag.Forage);
  journey.supplies.add<T>(found, journey.party.maxSupplies, JourneyCause.Forage);
}
