import { FIRST_OF_MODEL } from "../run/trace";

/** The journey's traced events. The comments give `subject`, `detail`, x and y. */
export enum JourneyNote {
  /** Kind, tags, miles credited, miles of a full day. */
  Day = FIRST_OF_MODEL,
  /** The new weather. */
  Weather,
  /** The part or -1, nothing, the chance it had. */
  Breakdown,
  /** The part or -1, a RepairKind, 1 if it worked. */
  Repair,
  /** The checkpoint, the day's tags so far, the draw, the days of any detour. */
  Crossing,
  /** 1 if won, nothing, the chance of winning. */
  Boss,
  Endgame,
}

/** Why a phase changed a value. */
export enum JourneyCause {
  Upkeep = FIRST_OF_MODEL,
  Exposure,
  Hunger,
  Rest,
  Forage,
  Repair,
  Mechanic,
  Bribe,
  Permit,
  Travel,
  Grace,
  Waiting,
  Limit,
}
