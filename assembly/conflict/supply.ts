// Supply runs from a faction's own sources through regions that its friends hold or stand in. Regions so joined are
// one network, whose forces share its output.
import { record } from "../run/trace";
import { Faction, Outlook } from "./factions";
import { Force } from "./forces";
import { Region } from "./map";
import { ConflictNote } from "./notes";
import { dequeue, enqueue, findPaths, openRegion } from "./paths";
import { conflict } from "./state";

@unmanaged
export class Supply {
  need: f64;
  exertion: f64;
  falloff: f64;
}

/** The share of supply that survives the way to a region, just after a search from the sources. */
export function reachAt(region: Region): f64 {
  if (region.distance === Infinity) return 0;
  const reach = 1 - changetype<Supply>(conflict.supply).falloff * region.distance;
  return reach > 0 ? reach : 0;
}

export function supplyForces<T>(supply: Supply): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    if (conflict.needsSupplyLines && surveyLines(faction)) traceLines(faction);
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      const network = networkOf(force);
      if (!network) continue;
      network.output = 0;
      network.demand = 0;
    }
  }
  conflict.needsSupplyLines = false;
  gatherOutput();
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      const network = networkOf(force);
      const need = supply.need * force.strength * faction.traits.logisticsCost;
      if (network) network.demand += force.hasFought | force.hasMarched ? need * supply.exertion : need;
    }
    for (let force = faction.firstInPlay; force; force = force!.nextInPlay) {
      if (force.isPresent) deliver<T>(force);
    }
  }
}

function networkOf(force: Force): Outlook | null {
  return force.faction.outlookOn(force.region).network;
}

function gatherOutput(): void {
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    if (region.supply > 0) addOutput(region, region.supply);
  }
  for (let i = 0; i < conflict.sites.length; i++) {
    const site = conflict.sites.at(i);
    if (site.supply > 0) addOutput(site.region, site.supply * site.status);
  }
}

function addOutput(region: Region, output: f64): void {
  const holder = region.holder;
  if (holder) changetype<Outlook>(holder.outlookOn(region).network).output += output;
}

/** A network that is asked for more than it gives is under strain, and every force on it goes short alike. */
function deliver<T>(force: Force): void {
  const outlook = force.faction.outlookOn(force.region);
  const network = outlook.network;
  force.supply = 0;
  if (network)
    force.supply = network.demand > network.output ? (outlook.reach * network.output) / network.demand : outlook.reach;
  if (force.isCutOff === !network) return;
  force.isCutOff = !network;
  record<T>(ConflictNote.SupplyLine, force.index, i32(!force.isCutOff), 0, 0);
}

/** False if nothing that this faction's lines rest on has changed, as when forces move about their own land. */
function surveyLines(faction: Faction): bool {
  const regions = conflict.regions;
  let hasChanged = faction.needsLines;
  faction.needsLines = false;
  for (let i = 0, count = regions.length; i < count; i++) {
    const region = regions.at(i);
    const outlook = faction.outlooks.at(i);
    const isOpen = faction.isFriendOf(region.holder) | faction.hasFriendIn(region);
    const passage = isOpen ? (faction.hasEnemyIn(region) ? region.hostileCost : region.cost) : Infinity;
    const isSource = region.isSource & (region.holder === faction);
    hasChanged |= (passage !== outlook.passage) | (isSource !== outlook.isSource);
    outlook.passage = passage;
    outlook.isSource = isSource;
  }
  return hasChanged;
}

function traceLines(faction: Faction): void {
  const regions = conflict.regions;
  for (let i = 0; i < regions.length; i++) {
    const outlook = faction.outlooks.at(i);
    openRegion(regions.at(i), outlook.isSource ? 0 : Infinity, outlook.passage);
    outlook.network = null;
  }
  findPaths();
  for (let i = 0; i < regions.length; i++) {
    const region = regions.at(i);
    const outlook = faction.outlooks.at(i);
    outlook.reach = region.step < Infinity ? reachAt(region) : 0;
    if (region.distance === 0 && !outlook.network) joinNetwork(faction, region);
  }
}

function joinNetwork(faction: Faction, source: Region): void {
  const root = faction.outlookOn(source);
  root.network = root;
  for (let region: Region | null = source; region; region = dequeue()) {
    for (let i = 0; i < region.borders.length; i++) {
      const neighbour = region.borders.at(i).to;
      const outlook = faction.outlookOn(neighbour);
      if (outlook.network || neighbour.step === Infinity) continue;
      outlook.network = root;
      enqueue(neighbour);
    }
  }
}
