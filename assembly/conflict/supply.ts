// Supply runs from a faction's own sources through regions that its friends hold or stand in. Regions so joined are
// one network, whose forces share its output.
import { following } from "../run/list";
import { record } from "../run/trace";
import { Faction, Outlook } from "./factions";
import { Force } from "./forces";
import { Region } from "./map";
import { ConflictNote } from "./notes";
import { conflict } from "./state";
import { findLines, markPassage } from "./supply-lines";

@unmanaged
export class Supply {
  need: f64;
  exertion: f64;
  falloff: f64;
}

export function supplyForces<T>(supply: Supply): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    if (conflict.needsSupplyLines) updateLines(faction);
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

function updateLines(faction: Faction): void {
  const regions = conflict.regions;
  let passages: u64 = 0;
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    const isOpen = faction.isFriendOf(region.holder) | faction.hasFriendIn(region);
    passages += markPassage(region, isOpen, faction.hasEnemyIn(region), region.isSource & (region.holder === faction));
  }
  // Forces that move about their own land change nothing.
  if (faction.linesKey === conflict.linesKey + passages) return;
  faction.linesKey = conflict.linesKey + passages;
  let line = findLines(passages).start;
  const outlooks = faction.outlooks;
  for (let outlook = outlooks.start, end = outlooks.end; outlook !== end; outlook = following(outlook)) {
    const root = line.root;
    outlook.reach = line.reachWithin;
    outlook.network = root ? faction.outlookOn(root) : null;
    line = following(line);
  }
}
