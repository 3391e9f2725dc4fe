import { following } from "../run/list";
import { change, record } from "../run/trace";
import { drawUniform, Salt } from "./draws";
import { oneIf } from "./either";
import { Faction } from "./factions";
import { tallySites } from "./infrastructure";
import { coverFor, Region } from "./map";
import { ConflictCause, ConflictNote } from "./notes";
import { conflict } from "./state";

/** Noise this small decides only between strengths that differ by rounding. */
const TIE_BREAK: f64 = 1e-9;

/** A region stays with its holder until enemies have it to themselves. @noinline */
export function claimRegions<T>(): void {
  conflict.needsClaims = false;
  let hasChanged = false;
  let haveSitesChanged = false;
  for (let region = conflict.firstOccupied; region; region = region!.nextOccupied) {
    const holder = region.holder;
    const friends = holder ? region.present & ~holder.enemies : 0;
    if ((region.contested > 0) | (friends !== 0)) continue;
    const claimant = strongestIn(region);
    record<T>(ConflictNote.Capture, region.index, claimant.index, region.control, 0);
    if (holder) conflict.captures += 1;
    handOver<T>(region, claimant, ConflictCause.Combat);
    hasChanged = true;
    if (region.hasSites) haveSitesChanged = true;
  }
  if (hasChanged) tallyHoldings();
  // Whole sites rate 1, whoever holds them.
  if (haveSitesChanged & !conflict.sitesAreWhole) tallySites();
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
    strength += TIE_BREAK * (1 + strength) * drawUniform(faction, Salt.Claim, region.salt);
    if (strength > most) {
      most = strength;
      strongest = faction;
    }
  }
  return strongest;
}

/** Tally holdings and sites afterwards. Under fog, only the new holder's friends hear of it at once. */
export function handOver<T>(region: Region, holder: Faction | null, cause: i32): void {
  region.holder = holder;
  change<T>(changetype<usize>(region) + offsetof<Region>("control"), holder ? f64(holder.index) : -1, cause);
  region.ticksHeld = 0;
  conflict.needsSupplyLines = true;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    if (!conflict.intelligence || faction.isFriendOf(holder)) learnHolder(faction, region);
    else faction.isBehind = true;
  }
}

export function learnHolder(faction: Faction, region: Region): void {
  const outlook = faction.outlookOn(region);
  if (outlook.holder === region.holder) return;
  outlook.holder = region.holder;
  believe(faction, region, region.holder);
  faction.hasNews = true;
}

/** For a new run, and for when an alliance has changed. */
export function deriveBeliefs(faction: Faction): void {
  for (let i = 0; i < conflict.regions.length; i++)
    believe(faction, conflict.regions.at(i), faction.outlooks.at(i).holder);
}

function believe(faction: Faction, region: Region, holder: Faction | null): void {
  const territory = faction.territories.at(region.zone.index);
  const bit = region.bit;
  faction.outlookOn(region).cover = coverFor(holder === faction, region);
  territory.own = (territory.own & ~bit) | select<u64>(bit, 0, holder === faction);
  territory.friendLand = (territory.friendLand & ~bit) | select<u64>(bit, 0, faction.isFriendOf(holder));
  territory.enemyLand = (territory.enemyLand & ~bit) | select<u64>(bit, 0, faction.isEnemyOf(holder));
}

export function tallyHoldings(): void {
  const regions = conflict.regions;
  conflict.anyHoldsPrimary = false;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    faction.regions = 0;
    faction.regionIncome = 0;
    for (let i = 0; i < faction.territories.length; i++) faction.territories.at(i).held = 0;
  }
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    const holder = region.holder;
    region.held = oneIf(holder !== null);
    if (!holder) continue;
    holder.regions += 1;
    if (conflict.supply) holder.territories.at(region.zone.index).held |= region.bit;
    holder.regionIncome += region.income;
  }
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    faction.share = faction.regions > 0 ? faction.regions / f64(regions.length) : 0;
    faction.holdsPrimary = holdsPrimaries(faction);
    if (faction.holdsPrimary) conflict.anyHoldsPrimary = true;
    else faction.primaryHeld = 0;
  }
}

function holdsPrimaries(faction: Faction): bool {
  for (let i = 0; i < faction.posts.length; i++) {
    if (!faction.isFriendOf(faction.posts.at(i).region.holder)) return false;
  }
  return faction.posts.length > 0;
}

export function countTicksHeld(): void {
  const regions = conflict.regions;
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    region.ticksHeld += region.held;
  }
  if (!conflict.anyHoldsPrimary) return;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    if (faction.holdsPrimary) faction.primaryHeld += 1;
  }
}
