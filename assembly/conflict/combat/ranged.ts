// Fire at range. A force that stands out of battle fires into its friends' battles next door, evenly among them.
// It lands before the close fighting, and draws no fire in return.

import { following } from "../../run/list";
import { run } from "../../run/state";
import { record } from "../../run/trace";
import { sparesCivilians } from "../doctrine";
import { drawNoise, Salt } from "../draws";
import { Faction } from "../factions";
import { countEnemyTypes } from "../force-types";
import { Force, inUnits } from "../forces";
import { Region } from "../map";
import { ConflictNote } from "../notes";
import { conflict } from "../state";
import { wound } from "./losses";
import { modifierOf } from "./modifiers";
import { fillSides } from "./sides";

/** @noinline */
export function fireAtRange<T>(): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const doctrine = faction.doctrine;
    faction.sparesAtRange = doctrine ? sparesCivilians(faction, doctrine) : false;
  }
  for (let region = conflict.firstBattle; region; region = region!.nextBattle) {
    region.strayFire = 0;
    shell<T>(region);
  }
}

function shell<T>(region: Region): void {
  let isShelled = false;
  for (let border = region.borders.start, end = region.borders.end; border !== end; border = following(border)) {
    for (let gun = border.to.firstForce; gun; gun = gun!.nextInRegion) {
      if (!(gun.ranged > 0) || gun.hasMarched || gun.isEngaged || !supports(gun.faction, region)) continue;
      if (!isShelled) startShelling(region);
      isShelled = true;
      fire<T>(gun, region);
    }
  }
  if (!isShelled) return;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    if (force.toll > 0) wound<T>(force, force.strength + inUnits(force, -min(force.toll, force.strength)));
  }
}

function startShelling(region: Region): void {
  fillSides(region);
  for (let force = region.firstForce; force; force = force!.nextInRegion) force.toll = 0;
}

function supports(faction: Faction, region: Region): bool {
  if (faction.sparesAtRange & (region.civilians > 0)) return false;
  return faction.hasFriendIn(region) & faction.hasEnemyIn(region) & (region.contested > 0);
}

function battlesBeside(gun: Force): f64 {
  const borders = gun.region.borders;
  let count: f64 = 0;
  for (let i = 0; i < borders.length; i++) count += f64(supports(gun.faction, borders.at(i).to));
  return count;
}

/** Adds to each enemy's `toll`. */
function fire<T>(gun: Force, region: Region): void {
  const faction = gun.faction;
  const combat = conflict.combat;
  let targets: f64 = 0;
  for (let force = region.firstForce; force; force = force!.nextInRegion)
    targets += f64(faction.isEnemyOf(force.faction)) * force.strength;
  if (!(targets > 0)) return;

  countEnemyTypes(faction, region);
  const noise = 1 + drawNoise(faction, Salt.Fire, region.salt, combat.noise);
  const firing = (gun.ranged * gun.strength * noise * modifierOf(gun, faction, region)) / battlesBeside(gun);
  const pressure = firing * (gun.aimedPower / targets + gun.areaPower);
  let losses: f64 = 0;
  for (let force = region.firstForce; force; force = force!.nextInRegion) {
    if (!faction.isEnemyOf(force.faction)) continue;
    const toll = force.strength * min(pressure * force.faction.side.exposure, 1);
    force.toll += toll;
    losses += toll;
  }
  const stray = firing * (gun.aimedPower * (1 - combat.precision) + gun.areaPower * combat.areaScale);
  region.strayFire += stray;
  faction.collateral += stray * region.civilians;
  conflict.harm += stray * region.civilians;
  record<T>(ConflictNote.RangedFire, gun.index, region.index, losses, f64(region.foughtUntil !== run.clock));
  gun.foughtAt = run.clock;
}
