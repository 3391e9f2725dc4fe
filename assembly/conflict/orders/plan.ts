// A faction's plan: how far each region is from what it wants, and from supply. It rests on belief alone.
import { Faction } from "../factions";
import { Region } from "../map";
import { findPaths, openRegion } from "../paths";
import { conflict } from "../state";
import { reachAt } from "../supply";

export enum Objective {
  None,
  Secondary,
  Primary,
  RedLine,
}

@unmanaged
export class Doctrine {
  control: f64;
  supply: f64;
  politics: f64;
  caution: f64;
  noise: f64;
  expansion: f64;
  aggression: f64;
  primaryWeight: f64;
  secondaryWeight: f64;
  horizon: f64;
  maxCollateral: f64;
  maxTension: f64;
}

/** What one region is to one faction. */
@unmanaged
export class Outlook {
  // Its plan.
  worth: f64;
  /** The cost of entering, which is infinite where an avoid condition forbids it, and of going on to a goal. */
  step: f64;
  distance: f64;
  expectedSupply: f64;

  // Its true supply. The last two are kept at the network's root.
  reach: f64;
  output: f64;
  demand: f64;
  network: Outlook | null;

  /** Who it believes holds the region. */
  holder: Faction | null;
  objective: Objective;
  isGoal: bool;
}

/** Needs the faction's picture of its enemies on the map. */
export function updatePlan(faction: Faction, doctrine: Doctrine): void {
  const sparesCivilians = faction.collateral > doctrine.maxCollateral;
  const keepsOut = conflict.tension > doctrine.maxTension;
  if (!faction.needsPlan && sparesCivilians === faction.sparesCivilians && keepsOut === faction.keepsOut) return;
  faction.needsPlan = false;
  faction.sparesCivilians = sparesCivilians;
  faction.keepsOut = keepsOut;

  if (conflict.supply) expectSupply(faction);
  faction.topWorth = appraiseRegions(faction, doctrine);
  findGoals(faction, doctrine);
}

function expectSupply(faction: Faction): void {
  const regions = conflict.regions;
  for (let i = 0; i < regions.length; i++) {
    const region = regions.at(i);
    const holder = faction.outlooks.at(i).holder;
    const step = region.enemies > 0 ? region.cost * conflict.movement.contested : region.cost;
    openRegion(
      region,
      region.isSource && holder === faction ? 0 : Infinity,
      faction.isFriendOf(holder) ? step : Infinity,
    );
  }
  findPaths();
  for (let i = 0; i < regions.length; i++) faction.outlooks.at(i).expectedSupply = reachAt(regions.at(i));
}

/** Returns the worth of the best goal. */
function appraiseRegions(faction: Faction, doctrine: Doctrine): f64 {
  let top: f64 = 0;
  for (let i = 0; i < conflict.regions.length; i++) {
    const region = conflict.regions.at(i);
    const outlook = faction.outlooks.at(i);
    const hasEnemies = region.enemies > 0;
    let worth = doctrine.expansion * region.value;
    if (outlook.objective === Objective.Primary) worth += doctrine.primaryWeight;
    if (outlook.objective === Objective.Secondary) worth += doctrine.secondaryWeight;
    if (hasEnemies) worth += doctrine.aggression;

    let step = region.cost * (1 + doctrine.supply * (1 - outlook.expectedSupply));
    if (hasEnemies || faction.isEnemyOf(outlook.holder)) step *= conflict.movement.contested;
    outlook.worth = worth;
    outlook.step = isAvoided(faction, region, outlook) ? Infinity : step;
    outlook.isGoal = worth > 0 && outlook.step < Infinity && (hasEnemies || !faction.isFriendOf(outlook.holder));
    if (outlook.isGoal && worth > top) top = worth;
  }
  return top;
}

function isAvoided(faction: Faction, region: Region, outlook: Outlook): bool {
  if (outlook.objective === Objective.RedLine) return true;
  if (faction.keepsOut && faction.isEnemyOf(outlook.holder)) return true;
  return faction.sparesCivilians && region.civilians > 0 && region.enemies > 0;
}

/** A goal of half the top worth counts as lying one `horizon` further off. */
function findGoals(faction: Faction, doctrine: Doctrine): void {
  const regions = conflict.regions;
  for (let i = 0; i < regions.length; i++) {
    const outlook = faction.outlooks.at(i);
    const start = outlook.isGoal ? doctrine.horizon * (faction.topWorth / outlook.worth - 1) : Infinity;
    openRegion(regions.at(i), start, outlook.step);
  }
  findPaths();
  for (let i = 0; i < regions.length; i++) faction.outlooks.at(i).distance = regions.at(i).distance;
}
