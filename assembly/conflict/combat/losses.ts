import { greater } from "../../maths";
import { change } from "../../run/trace";
import { Force, reduceTo } from "../forces";
import { ConflictCause } from "../notes";
import { conflict } from "../state";

/** Fire has left a force this strong. */
export function wound<T>(force: Force, left: f64): void {
  const strength = force.strength;
  const lost = strength - left;
  if (!(lost > 0)) return;
  conflict.casualties += lost;
  // Shock can only lower morale, so one bound is enough.
  const morale = greater(force.morale - (conflict.moraleShock * lost) / strength, 0);
  change<T>(changetype<usize>(force) + offsetof<Force>("morale"), morale, ConflictCause.Combat);
  reduceTo<T>(force, left, ConflictCause.Combat);
}
