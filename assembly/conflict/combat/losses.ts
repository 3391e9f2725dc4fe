import { change } from "../../run/trace";
import { Force, reduceTo } from "../forces";
import { ConflictCause } from "../notes";
import { conflict } from "../state";

/** Fire has left a force this strong. */
export function wound<T>(force: Force, left: f64): void {
  const lost = force.strength - left;
  if (!(lost > 0)) return;
  conflict.casualties += lost;
  const attrition = conflict.attrition;
  const shock = attrition ? attrition.moraleShock : 0;
  // Shock can only lower morale, so one bound is enough.
  const morale = force.morale - (shock * lost) / force.strength;
  change<T>(changetype<usize>(force) + offsetof<Force>("morale"), morale > 0 ? morale : 0, ConflictCause.Combat);
  reduceTo<T>(force, left, ConflictCause.Combat);
}
