import { clamp } from "../maths";
import { DayKind, DayTag } from "./day";
import { JourneyCause } from "./notes";
import { journey } from "./state";
import { Pace, PaceId } from "./strategy";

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

function suppliesUsed(pace: Pace): f64 {
  const upkeep = journey.upkeep;
  const appetite = clamp(journey.weather.supplies * journey.orders.supplies, upkeep.factorMin, upkeep.factorMax);
  return upkeep.supplies * pace.supplies * journey.diets.at(journey.dietIndex).supplies * appetite;
}

function sanityLost(pace: Pace): f64 {
  const upkeep = journey.upkeep;
  const stress = clamp(journey.weather.sanity, upkeep.factorMin, upkeep.factorMax);
  return upkeep.sanity * pace.sanity * journey.diets.at(journey.dietIndex).sanity * stress;
}

export function deriveUpkeep(): void {
  journey.dailySupplies = suppliesUsed(journey.pace);
  journey.dailySanity = sanityLost(journey.pace);
  journey.exposure = journey.weather.exposure;
  journey.exposed = f64(journey.exposure > 0);
}

export function payUpkeep<T>(kind: DayKind, tags: i32): void {
  const upkeep = journey.upkeep;
  let supplies = journey.dailySupplies;
  let sanity = journey.dailySanity;
  if (kind === DayKind.NonTravel) {
    supplies = suppliesUsed(journey.paces.at(PaceId.Steady));
    sanity = sanityLost(journey.paces.at(PaceId.Steady));
  }

  journey.supplies.drain<T>(supplies, JourneyCause.Upkeep);
  journey.sanity.drain<T>(sanity, JourneyCause.Upkeep);
  const toll = tags & DayTag.Rest ? 0 : upkeep.health;
  journey.health.drainBoth<T>(toll, JourneyCause.Upkeep, journey.exposure, JourneyCause.Exposure);
  if (journey.supplies.value <= 0) {
    journey.health.drain<T>(upkeep.hungerHealth, JourneyCause.Hunger);
    journey.sanity.drain<T>(upkeep.hungerSanity, JourneyCause.Hunger);
  }
}
