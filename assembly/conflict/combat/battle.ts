import { greater } from "../../rules/maths";
import { run } from "../../run/state";
import { isTraced, record } from "../../run/trace";
import { Force, gain, reduceTo } from "../forces";
import { Region } from "../map";
import { ConflictCause, ConflictNote } from "../notes";
import { conflict } from "../state";
import { payForSupport } from "../upkeep";
import { fightContinuously } from "./continuous";
import { fightUnitByUnit } from "./discrete";
import { fightDuel } from "./duel";
import { arm, takeCover } from "./modifiers";
import { sideCount } from "./sides";

@unmanaged
export class Combat {
  areaScale: f64;
  destroyedBelow: f64;
  noise: f64;
  digIn: f64;
  moraleEffect: f64;
  supplyEffect: f64;
  precision: f64;
  isDiscrete: bool;
}

export function fightBattles<T>(): void {
  conflict.combatTicks += 1;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) payForSupport<T>(faction);
  for (let region = conflict.firstBattle; region; region = region!.nextBattle) fight<T>(region);
}

function fight<T>(region: Region): void {
  takeCover(region);
  let strayFire: f64 = 0;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    const stray = arm(force, region);
    force.left = force.strength;
    force.faction.side.count(force);
    force.hasFought = force.isEngaged;
    if (!force.hasFought) continue;
    strayFire += stray;
    force.faction.collateral += stray * region.civilians;
  }
  region.strayFire = strayFire;
  conflict.harm += strayFire * region.civilians;

  if (conflict.combat.isDiscrete) fightUnitByUnit(region);
  else if (!fightDuel(region)) fightContinuously(region);

  if (isTraced<T>()) reportBattle<T>(region);
  region.foughtUntil = run.moment + 1;
  for (let force = region.firstForce; force; force = force!.nextInRegion) takeLosses<T>(force);
}

function reportBattle<T>(region: Region): void {
  for (let i = 0; i < sideCount; i++) conflict.sides.at(i).lost = 0;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    force.faction.side.lost += greater(force.strength + force.arriving - force.left, 0);
  }
  record<T>(ConflictNote.Battle, region.index, sideCount, f64(region.foughtUntil !== run.moment), 0);
}

function takeLosses<T>(force: Force): void {
  if (force.arriving > 0) {
    gain<T>(force, force.arriving, ConflictCause.Reinforcement);
    force.arriving = 0;
  }
  const lost = force.strength - force.left;
  force.bloodied = 0;
  if (!(lost > 0)) return;
  force.bloodied = lost / force.strength;
  conflict.casualties += lost;
  reduceTo<T>(force, force.left, ConflictCause.Combat);
}
