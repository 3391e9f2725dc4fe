// A faction's plan: how far each region is from what it wants, and from supply. It rests on belief alone.
import { greater } from "../../rules/maths";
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
  /** Multiplies its fighting strength there, by who holds the defences. */
  edge: f64;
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
  isFriends: bool;
  isEnemys: bool;
  hadEnemies: bool;
}

/** Needs the faction's picture of its enemies on the map. */
export function updatePlan(faction: Faction, doctrine: Doctrine): void {
  const sparesCivilians = faction.collateral > doctrine.maxCollateral;
  const keepsOut = conflict.tension > doctrine.maxTension;
  if (sparesCivilians !== faction.sparesCivilians) faction.needsPlan = true;
  if (keepsOut !== faction.keepsOut) faction.needsPlan = true;
  if (!faction.needsPlan) return;
  faction.needsPlan = false;
  faction.needsPaths = true;
  faction.sparesCivilians = sparesCivilians;
  faction.keepsOut = keepsOut;

  if (conflict.supply) expectSupply(faction);
  let top: f64 = 0;
  const regions = conflict.regions;
  for (let i = 0, count = regions.length; i < count; i++) {
    top = greater(top, appraise(regions.at(i), faction.outlooks.at(i), faction, doctrine));
  }
  faction.topWorth = top;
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

/** Returns its worth if it is a goal, and otherwise 0. */
function appraise(region: Region, outlook: Outlook, faction: Faction, doctrine: Doctrine): f64 {
  const holder = outlook.holder;
  let worth = doctrine.expansion * region.value;
  let step = region.cost * (1 + doctrine.supply * (1 - outlook.expectedSupply));
  outlook.isEnemys = faction.isEnemyOf(holder);
  outlook.isFriends = faction.isFriendOf(holder);
  outlook.hadEnemies = region.enemies > 0;
  outlook.edge = outlook.isEnemys ? 1 / region.cover : holder === faction ? region.cover : 1;

  if (outlook.hadEnemies) worth += doctrine.aggression;
  if (outlook.hadEnemies | outlook.isEnemys) step *= conflict.movement.contested;
  if (outlook.objective === Objective.Primary) worth += doctrine.primaryWeight;
  if (outlook.objective === Objective.Secondary) worth += doctrine.secondaryWeight;
  if (isAvoided(faction, region, outlook)) step = Infinity;
  outlook.worth = worth;
  outlook.step = step;
  outlook.isGoal = (worth > 0) & (step < Infinity) & (outlook.hadEnemies | !outlook.isFriends);
  return outlook.isGoal ? worth : 0;
}

function isAvoided(faction: Faction, region: Region, outlook: Outlook): bool {
  if (outlook.objective === Objective.RedLine) return true;
  if (faction.keepsOut & outlook.isEnemys) return true;
  return faction.sparesCivilians & outlook.hadEnemies ? region.civilians > 0 : false;
}

/** A goal of half the top worth counts as lying one `horizon` further off. */
export function findGoals(faction: Faction, doctrine: Doctrine): void {
  const regions = conflict.regions;
  const outlooks = faction.outlooks;
  const count = regions.length;
  faction.needsPaths = false;
  for (let i = 0; i < count; i++) {
    const outlook = outlooks.at(i);
    const start = outlook.isGoal ? doctrine.horizon * (faction.topWorth / outlook.worth - 1) : Infinity;
    openRegion(regions.at(i), start, outlook.step);
  }
  findPaths();
  for (let i = 0; i < count; i++) outlooks.at(i).distance = regions.at(i).distance;
}
