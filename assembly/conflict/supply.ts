// Supply runs from a faction's own sources through regions that its friends hold or stand in. Regions so joined are
// one network, whose forces share its output.

import { following, List } from "../run/list";
import { record } from "../run/trace";
import { either } from "./either";
import { Faction, Outlook } from "./factions";
import { Force } from "./forces";
import { Region } from "./map";
import { ConflictNote } from "./notes";
import { conflict } from "./state";
import { findLines, Line, markPassages } from "./supply-lines";

@unmanaged
export class Supply {
  need: f64;
  exertion: f64;
  falloff: f64;
}

/** @noinline */
export function supplyForces<T>(supply: Supply): void {
  if (conflict.needsSupplyLines) updateLines();
  gatherOutput();
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      const need = supply.need * force.strength * faction.traits.logisticsCost;
      force.network.demand += need * either(force.hasFought | force.hasMarched, supply.exertion, 1);
    }
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      if (force.isPresent) deliver<T>(force);
    }
  }
}

/** Stands for the network of a force that has no line. */
const noNetwork = changetype<Region>(memory.data(offsetof<Region>(), 8));

function gatherOutput(): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      force.network.output = 0;
      force.network.demand = 0;
    }
  }
  for (let region = conflict.firstSource; region; region = region!.nextSource) addOutput(region, region.supply);
  for (let site = conflict.sites.start, end = conflict.sites.end; site !== end; site = following(site)) {
    if (site.supply > 0) addOutput(site.region, site.supply * site.status);
  }
}

function addOutput(region: Region, output: f64): void {
  const holder = region.holder;
  if (holder) changetype<Region>(holder.outlookOn(region).network).output += output;
}

/** A network that is asked for more than it gives is under strain, and every force on it goes short alike. */
function deliver<T>(force: Force): void {
  const network = force.network;
  const reach = force.reach;
  force.supply = network.demand > network.output ? (reach * network.output) / network.demand : reach;
  if (force.isCutOff === (network === noNetwork)) return;
  force.isCutOff = !force.isCutOff;
  record<T>(ConflictNote.SupplyLine, force.index, i32(!force.isCutOff), 0, 0);
}

function updateLines(): void {
  conflict.needsSupplyLines = false;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) markOccupied(faction);
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    const key = markTruePassages(faction);
    // Forces that move about their own land change nothing.
    if (faction.linesKey !== key) copyLines(findLines(key), faction.outlooks);
    faction.linesKey = key;
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      const outlook = faction.outlookOn(force.region);
      force.reach = outlook.reach;
      force.network = select<Region>(changetype<Region>(outlook.network), noNetwork, outlook.network !== null);
    }
  }
}

function markOccupied(faction: Faction): void {
  const territories = faction.territories;
  for (let i = 0; i < territories.length; i++) territories.at(i).occupied = 0;
  for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
    const region = force.region;
    territories.at(region.zone.index).occupied |= select<u64>(region.bit, 0, force.isPresent & !force.isHidden);
  }
}

function markTruePassages(faction: Faction): u64 {
  let key = conflict.costKey;
  for (let i = 0; i < conflict.zones.length; i++) {
    let supplied: u64 = 0;
    let hostile: u64 = 0;
    for (let other = conflict.firstFaction; other; other = other!.next) {
      const territory = other.territories.at(i);
      if (faction.enemies & other.bit) hostile |= territory.occupied;
      else supplied |= territory.held | territory.occupied;
    }
    key += markPassages(conflict.zones.at(i), faction.territories.at(i).held, supplied, hostile);
  }
  return key;
}

function copyLines(lines: List<Line>, outlooks: List<Outlook>): void {
  let line = lines.start;
  for (let outlook = outlooks.start, end = outlooks.end; outlook !== end; outlook = following(outlook)) {
    outlook.reach = line.reachWithin;
    outlook.network = line.root;
    line = following(line);
  }
}
