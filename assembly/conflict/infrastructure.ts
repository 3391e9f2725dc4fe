import { clamp, greater, lesser } from "../maths";
import { following } from "../run/list";
import { run } from "../run/state";
import { change } from "../run/trace";
import { Region } from "./map";
import { ConflictCause } from "./notes";
import { conflict } from "./state";

@unmanaged
export class Site {
  status: f64;
  importance: f64;
  supply: f64;
  fragility: f64;
  repair: f64;
  region: Region;
}

/** Needs the factions' traits. */
export function deriveSites(): void {
  conflict.sitesAtRisk = false;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    if (faction.hacked > 0) conflict.sitesAtRisk = true;
  }
  for (let i = 0; i < conflict.sites.length; i++) {
    const site = conflict.sites.at(i);
    site.region.hasSites = true;
    if (site.supply > 0) site.region.zone.productive |= site.region.bit;
    if (site.fragility > 0) conflict.sitesAtRisk = true;
  }
  for (let i = 0; i < conflict.sites.length; i++) conflict.sites.at(i).region.hasBystanders |= conflict.sitesAtRisk;
  tallySites();
}

/** A site suffers from a battle around it, or else is repaired by its holder. Cyber attacks follow either. */
export function updateSites<T>(): void {
  if (!conflict.sitesAtRisk & conflict.sitesAreWhole) return;
  let hasChanged = false;
  const sites = conflict.sites;
  for (let site = sites.start, end = sites.end; site !== end; site = following(site)) {
    const region = site.region;
    const holder = region.holder;
    let status = site.status;
    if (region.foughtUntil > run.clock) status = greater(status - site.fragility * region.strayFire, 0);
    else if (holder) status = lesser(status + site.repair, 1);
    if (holder) status -= status * holder.hacked;
    if (status === site.status) continue;
    setStatus<T>(site, status, ConflictCause.Infrastructure);
    hasChanged = true;
  }
  if (hasChanged) tallySites();
}

/** Call `tallySites` afterwards. */
export function setStatus<T>(site: Site, status: f64, cause: i32): void {
  change<T>(changetype<usize>(site) + offsetof<Site>("status"), clamp(status, 0, 1), cause);
}

export function tallySites(): void {
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    faction.sitesHeld = 0;
    faction.sitesIntact = 0;
  }
  let least: f64 = 1;
  for (let site = conflict.sites.start, end = conflict.sites.end; site !== end; site = following(site)) {
    const holder = site.region.holder;
    least = lesser(site.status, least);
    if (!holder) continue;
    holder.sitesHeld += site.importance;
    holder.sitesIntact += site.importance * site.status;
  }
  conflict.sitesAreWhole = least >= 1;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next)
    faction.infrastructure = faction.sitesHeld > 0 ? faction.sitesIntact / faction.sitesHeld : 1;
}
