import { greater } from "../../maths";
import { run } from "../../run/state";
import { isTraced, record } from "../../run/trace";
import { Force, gain } from "../forces";
import { Region } from "../map";
import { muster } from "../muster";
import { ConflictCause, ConflictNote } from "../notes";
import { conflict } from "../state";
import { payForSupport } from "../upkeep";
import { fightContinuously } from "./continuous";
import { fightUnitByUnit } from "./discrete";
import { fightDuel } from "./duel";
import { wound } from "./losses";
import { fireAtRange } from "./ranged";
import { fillSides, sideCount } from "./sides";

export function fightBattles<T>(): void {
  conflict.combatTicks += 1;
  if (conflict.hasFireSupport) {
    for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
      if (faction.fireSupport > 0) payForSupport<T>(faction);
    }
  }
  if (conflict.hasRangedFire) {
    fireAtRange<T>();
    muster();
  }
  for (let region = conflict.firstBattle; region; region = region!.nextBattle) fight<T>(region);
}

function fight<T>(region: Region): void {
  inline.always(fillSides(region));
  if (region.hasBystanders) countStrayFire(region);

  if (conflict.combat.isDiscrete) {
    fightUnitByUnit(region);
  } else {
    const remaining = inline.always(fightDuel(region));
    if (remaining > 0) fightContinuously(region, remaining);
  }

  if (isTraced<T>()) reportBattle<T>(region);
  region.foughtUntil = run.clock + 1;
  for (let force = region.firstForce; force; force = force!.nextInRegion) takeLosses<T>(force);
}

/** All area fire falls on bystanders too, and aimed fire unless it is precise. @noinline */
function countStrayFire(region: Region): void {
  const combat = conflict.combat;
  // Fire at range has begun the count.
  const earlier = conflict.hasRangedFire ? region.strayFire : 0;
  region.strayFire = 0;
  for (let i = 0; i < sideCount; i++) {
    const side = conflict.sides.at(i);
    if (!side.faction.hasEnemyIn(region)) continue;
    const stray = side.aimedFire * (1 - combat.precision) + side.areaFire * combat.areaScale;
    region.strayFire += stray;
    side.faction.collateral += stray * region.civilians;
  }
  conflict.harm += region.strayFire * region.civilians;
  region.strayFire += earlier;
}

function reportBattle<T>(region: Region): void {
  for (let i = 0; i < sideCount; i++) {
    conflict.sides.at(i).opening = 0;
    conflict.sides.at(i).lost = 0;
  }
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    force.faction.side.opening += force.strength;
    force.faction.side.lost += greater(force.strength + force.arriving - survivorsOf(force), 0);
  }
  record<T>(ConflictNote.Battle, region.index, sideCount, f64(region.foughtUntil !== run.clock), 0);
}

function survivorsOf(force: Force): f64 {
  return force.left * force.faction.side.survival;
}

function land<T>(force: Force): void {
  if (!(force.arriving > 0)) return;
  gain<T>(force, force.arriving, ConflictCause.Reinforcement);
  force.arriving = 0;
}

function takeLosses<T>(force: Force): void {
  if (conflict.hasReinforcements) land<T>(force);
  wound<T>(force, survivorsOf(force));
}
