import { record } from "../run/trace";
import { Faction } from "./factions";
import { tallySites } from "./infrastructure";
import { luckOf, Question } from "./luck";
import { Region } from "./map";
import { ConflictNote } from "./notes";
import { Objective } from "./orders/plan";
import { conflict } from "./state";

/** Luck this small decides only between strengths that differ by rounding. */
const TIE_BREAK: f64 = 1e-9;

/** A region stays with its holder until enemies have it to themselves. */
export function claimRegions<T>(): void {
  conflict.needsClaims = false;
  let hasChanged = false;
  for (let region = conflict.firstOccupied; region; region = region!.nextOccupied) {
    const holder = region.holder;
    if (region.contested !== 0 || (holder && holder.hasFriendIn(region))) continue;
    const claimant = strongestIn(region);
    record<T>(ConflictNote.Capture, region.index, claimant.index, region.control, 0);
    if (holder) conflict.captures += 1;
    handOver(region, claimant);
    hasChanged = true;
  }
  if (hasChanged) tallyHoldings();
}

function strongestIn(region: Region): Faction {
  let force = region.firstForce;
  let strongest = force!.faction;
  if (region.present === strongest.bit) return strongest;
  let most: f64 = 0;
  while (force) {
    const faction = force.faction;
    let strength: f64 = 0;
    for (; force && force.faction === faction; force = force.nextInRegion) strength += force.strength;
    strength += TIE_BREAK * (1 + strength) * luckOf(faction.stream, Question.Claim, region.salt);
    if (strength > most) {
      most = strength;
      strongest = faction;
    }
  }
  return strongest;
}

/** Call `tallyHoldings` afterwards. Under fog, only the new holder's friends hear of it at once. */
export function handOver(region: Region, holder: Faction | null): void {
  region.holder = holder;
  region.control = holder ? f64(holder.index) : -1;
  region.ticksHeld = 0;
  conflict.needsSupplyLines = true;
  for (let i = 0; i < conflict.factions.length; i++) {
    const faction = conflict.factions.at(i);
    if (!conflict.intelligence || faction.isFriendOf(holder)) learnHolder(faction, region);
    else faction.isBehind = true;
  }
}

export function learnHolder(faction: Faction, region: Region): void {
  const outlook = faction.outlookOn(region);
  if (outlook.holder === region.holder) return;
  outlook.holder = region.holder;
  faction.needsPlan = true;
}

export function tallyHoldings(): void {
  const regions = conflict.regions;
  for (let f = 0; f < conflict.factions.length; f++) {
    const faction = conflict.factions.at(f);
    let held = 0;
    let income: f64 = 0;
    let primaries = 0;
    let primariesHeld = 0;
    for (let i = 0; i < regions.length; i++) {
      const region = regions.at(i);
      if (region.holder === faction) {
        held++;
        income += region.income;
      }
      if (faction.outlooks.at(i).objective !== Objective.Primary) continue;
      primaries++;
      primariesHeld += i32(faction.isFriendOf(region.holder));
    }
    faction.regions = f64(held);
    faction.share = f64(held) / f64(regions.length);
    faction.regionIncome = income;
    faction.holdsPrimary = primaries > 0 && primariesHeld === primaries;
    if (!faction.holdsPrimary) faction.primaryHeld = 0;
  }
  tallySites();
}

export function countTicksHeld(): void {
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    if (region.holder) region.ticksHeld += 1;
  }
  for (let i = 0; i < conflict.factions.length; i++) {
    const faction = conflict.factions.at(i);
    if (faction.holdsPrimary) faction.primaryHeld += 1;
  }
}
