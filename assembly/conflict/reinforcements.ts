import { lesser } from "../maths";
import { run } from "../run/state";
import { record } from "../run/trace";
import { Force, gain, inUnits, lose, updatePresence } from "./forces";
import { ConflictCause, ConflictNote } from "./notes";
import { conflict } from "./state";

/** Strength that arrives evenly from the start of tick `from` to the start of tick `to`. */
@unmanaged
export class Wave {
  from: f64;
  to: f64;
  perTick: f64;
}

export function inflowAt(force: Force, tick: f64): f64 {
  let inflow: f64 = 0;
  for (let i = 0; i < force.waves.length; i++) {
    const wave = force.waves.at(i);
    if (wave.from <= tick && tick < wave.to) inflow += wave.perTick;
  }
  return inflow;
}

/** The first tick, from this one on, in which it is reinforced. */
function nextWaveOf(force: Force): f64 {
  let next: f64 = Infinity;
  for (let i = 0; i < force.waves.length; i++) {
    const wave = force.waves.at(i);
    if (run.tick < wave.to) next = lesser(next, wave.from);
  }
  return next;
}

/** A wave brings a destroyed force back where it fell. @noinline */
export function expectReinforcements<T>(): void {
  conflict.nextWave = Infinity;
  for (let i = 0; i < conflict.forces.length; i++) {
    const force = conflict.forces.at(i);
    conflict.nextWave = lesser(conflict.nextWave, nextWaveOf(force));
    const inflow = inflowAt(force, run.tick);
    if (inflow === 0 && force.inflow === 0) continue;
    if (inflow > 0 && (force.inflow === 0 || run.tick === 0)) {
      record<T>(ConflictNote.Reinforcement, force.index, force.region.index, inflow, 0);
    }
    force.inflow = inflow;
    force.arriving = inUnits(force, inflow);
    force.fullStrength += force.arriving;
    if (inflow > 0) updatePresence(force);
    else lose<T>(force, 0, ConflictCause.Attrition);
  }
}

/** Lands what no battle has landed. A force whose last wave is in can then be destroyed like any other. @noinline */
export function landReinforcements<T>(): void {
  for (let i = 0; i < conflict.forces.length; i++) {
    const force = conflict.forces.at(i);
    if (force.inflow === 0) continue;
    gain<T>(force, force.arriving, ConflictCause.Reinforcement);
    force.arriving = 0;
    if (inflowAt(force, run.tick + 1) > 0) continue;
    force.inflow = 0;
    lose<T>(force, 0, force.hasFought ? ConflictCause.Combat : ConflictCause.Attrition);
  }
}
