import { FIRST_OF_MODEL } from "../run/trace";

/** The conflict's traced events. The comments give `subject`, `detail`, x and y. */
export enum ConflictNote {
  /** The force, its order, the ticks of delay, a Reason. `conflict.scores` holds the rest. */
  Order = FIRST_OF_MODEL,
  /** The force, the region that it entered, the one that it left, an Exit. */
  Move,
  /** The force, the region that it did not reach. */
  Interception,
  /** The region, the number of `conflict.sides` that fought, 1 if this is the battle's first tick. */
  Battle,
  /** The force, its region, the ConflictCause. */
  Destruction,
  /** The force, its region, the strength that arrives this tick. */
  Reinforcement,
  /** The region, its new holder, the old one or -1. */
  Capture,
  /** The force, 1 if its supply line is open again. */
  SupplyLine,
  /** The institution, nothing, the strength that went with it. */
  Defection,
  /** The force, the faction that has found it, its region. */
  Sighting,
  /** The force, the region that it fired into, the losses there, 1 if this is the battle's first tick. */
  RangedFire,
  /** The force, its region, a Cover. */
  Hiding,
}

export enum Cover {
  Hid,
  Found,
  Emerged,
}

/** Why a phase changed a value. */
export enum ConflictCause {
  Combat = FIRST_OF_MODEL,
  Reinforcement,
  Recruitment,
  Movement,
  Interception,
  Retreat,
  Surrender,
  Attrition,
  Defection,
  Income,
  Upkeep,
  FireSupport,
  Infrastructure,
  Politics,
  Forces,
}
