import { clamp } from "../rules/maths";
import { DayKind, DayTag, dayHas } from "./day";
import { JourneyCause } from "./notes";
import { journey } from "./state";
import { PaceId } from "./strategy";

/** What a day costs. */
@unmanaged
export class Upkeep {
  supplies: f64;
  sanity: f64;
  health: f64;
  /** The further cost of a day that ends with no supplies. */
  hungerHealth: f64;
  hungerSanity: f64;
  /** Bounds on what weather and orders together multiply a cost by. */
  factorMin: f64;
  factorMax: f64;
}

export function payUpkeep<T>(): void {
  const upkeep = journey.upkeep;
  const party = journey.party;
  const weather = journey.weather;
  const diet = journey.diets.at(journey.dietIndex);
  const pace = journey.dayKind === DayKind.NonTravel ? journey.paces.at(PaceId.Steady) : journey.pace;

  const appetite = clamp(weather.supplies * journey.orders.supplies, upkeep.factorMin, upkeep.factorMax);
  const stress = clamp(weather.sanity, upkeep.factorMin, upkeep.factorMax);
  const eaten = upkeep.supplies * pace.supplies * diet.supplies * appetite;
  journey.supplies.add<T>(-eaten, party.maxSupplies, JourneyCause.Upkeep);
  journey.sanity.add<T>(-upkeep.sanity * pace.sanity * diet.sanity * stress, party.maxSanity, JourneyCause.Upkeep);
  if (!dayHas(DayTag.Rest)) journey.health.add<T>(-upkeep.health, party.maxHealth, JourneyCause.Upkeep);

  journey.exposed = f64(weather.exposure > 0);
  if (weather.exposure > 0) journey.health.add<T>(-weather.exposure, party.maxHealth, JourneyCause.Exposure);
  if (journey.supplies.value === 0) {
    journey.health.add<T>(-upkeep.hungerHealth, party.maxHealth, JourneyCause.Hunger);
    journey.sanity.add<T>(-upkeep.hungerSanity, party.maxSanity, JourneyCause.Hunger);
  }
}
