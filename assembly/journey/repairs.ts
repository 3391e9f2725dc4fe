import { record } from "../run/trace";
import { DayKind, DayTag, endJourney, shortenDay, today } from "./day";
import { JourneyCause, JourneyNote } from "./notes";
import { journey } from "./state";
import { setWear } from "./vehicle";

/** A field repair: it takes supplies and a spare, or without one the part's price times `markup`. */
@unmanaged
export class Repair {
  supplies: f64;
  markup: f64;
  success: f64;
}

@unmanaged
export class Mechanic {
  fee: f64;
  success: f64;
  /** The share of wear that a visit removes. */
  wearRelief: f64;
}

export enum RepairKind {
  Spare,
  Bought,
  Mechanic,
  Unpaid,
}

/** A repair that fails is paid for again the next day. One that cannot be paid is the end of the vehicle. @noinline */
export function repair<T>(): void {
  const field = journey.repair;
  const mechanic = journey.mechanic;
  const price = journey.brokenPart < 0 ? 0 : journey.parts.at(journey.brokenPart).price;
  const hasSpare = journey.spares.value > 0;
  const fieldCash = hasSpare ? 0 : price * field.markup;
  const canPayField = journey.supplies.value >= field.supplies && journey.cash.value >= fieldCash;
  const wantsMechanic = !canPayField || journey.wear >= journey.strategy.mechanicFromWear;

  if (mechanic && wantsMechanic && journey.cash.value >= mechanic.fee + price) {
    shortenDay(DayKind.NonTravel, DayTag.Mechanic);
    attempt<T>(RepairKind.Mechanic, mechanic.success);
    journey.cash.drain<T>(mechanic.fee + price, JourneyCause.Mechanic);
    setWear<T>(journey.wear * (1 - mechanic.wearRelief), JourneyCause.Mechanic);
  } else if (canPayField) {
    shortenDay(DayKind.Partial, DayTag.FieldRepair);
    attempt<T>(hasSpare ? RepairKind.Spare : RepairKind.Bought, field.success);
    journey.supplies.drain<T>(field.supplies, JourneyCause.Repair);
    if (hasSpare) journey.spares.drain<T>(1, JourneyCause.Repair);
    else journey.cash.drain<T>(fieldCash, JourneyCause.Repair);
  } else {
    endJourney(DayTag.Stranded);
    journey.stranded = 1;
    record<T>(JourneyNote.Repair, journey.brokenPart, RepairKind.Unpaid, 0, 0);
  }
}

function attempt<T>(kind: RepairKind, success: f64): void {
  journey.broken = journey.repairStream.rareUniform(today()) >= success;
  record<T>(JourneyNote.Repair, journey.brokenPart, kind, f64(!journey.broken), 0);
}
