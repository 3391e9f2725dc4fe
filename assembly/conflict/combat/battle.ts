import { lesser } from "../../rules/maths";
import { run } from "../../run/state";
import { record } from "../../run/trace";
import { Force, gain, reduceTo } from "../forces";
import { Region } from "../map";
import { ConflictCause, ConflictNote } from "../notes";
import { conflict } from "../state";
import { payForSupport } from "../upkeep";
import { fightContinuously } from "./continuous";
import { fightUnitByUnit } from "./discrete";
import { fightDuel } from "./duel";
import { arm, takeCover } from "./modifiers";
import { openSides, sideCount, sumSides } from "./sides";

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
  for (let i = 0; i < conflict.factions.length; i++) payForSupport<T>(conflict.factions.at(i));
  for (let region = conflict.firstBattle; region; region = region!.nextBattle) fight<T>(region);
}

function fight<T>(region: Region): void {
  openSides(region);
  takeCover(region);
  region.strayFire = 0;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    force.left = force.strength;
    force.hasFought = force.isEngaged;
    const stray = arm(force, region);
    if (!force.hasFought) continue;
    region.strayFire += stray;
    force.faction.collateral += stray * region.civilians;
  }
  conflict.harm += region.strayFire * region.civilians;

  sumSides(region);
  if (conflict.combat.isDiscrete) fightUnitByUnit(region);
  else if (!fightDuel(region)) fightContinuously(region);

  for (let force = region.firstForce; force; force = force!.nextInRegion) countCasualties(force);
  record<T>(ConflictNote.Battle, region.index, sideCount, f64(region.foughtUntil !== run.moment), 0);
  region.foughtUntil = run.moment + 1;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    if (force.arriving > 0) gain<T>(force, force.arriving, ConflictCause.Reinforcement);
    force.arriving = 0;
    reduceTo<T>(force, force.left, ConflictCause.Combat);
  }
}

function countCasualties(force: Force): void {
  const committed = force.strength + force.arriving;
  force.left = lesser(force.left, committed);
  const lost = committed - force.left;
  force.bloodied = lost > 0 ? lost / committed : 0;
  force.faction.side.lost += lost;
  conflict.casualties += lost;
}
