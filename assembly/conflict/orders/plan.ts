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

/** Added to a sum that may be 0, so that a ratio of it needs no branch. */
export const TRACE: f64 = 1e-200;

/** The avoid conditions in force, as bits. */
enum Restraint {
  Civilians = 1,
  Borders = 2,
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
  /** Its worth if it is a goal, and otherwise 0. */
  prize: f64;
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
  isFriends: bool;
  isEnemys: bool;
  hadEnemies: bool;
  isOutdated: bool;
}

/** There is always this much noise for each unit of weight, so that luck breaks a tie, and never a name or rounding. */
const LEAST_NOISE: f64 = 1e-9;

/** For when a parameter may have changed. */
export function reviseDoctrine(faction: Faction): void {
  const doctrine = faction.doctrine;
  if (!doctrine) return;
  const weights = doctrine.control + doctrine.supply + doctrine.caution + doctrine.politics;
  faction.spread = doctrine.noise + LEAST_NOISE * (weights > 0 ? weights : 1);
  discardPlan(faction);
}

function discardPlan(faction: Faction): void {
  faction.needsPlan = true;
  for (let i = 0; i < faction.outlooks.length; i++) faction.outlooks.at(i).isOutdated = true;
}

/** Discards the plan if an avoid condition has come into force, or lapsed. */
export function reviewRestraints(faction: Faction, doctrine: Doctrine): void {
  let restraints = 0;
  if (faction.collateral > doctrine.maxCollateral) restraints |= Restraint.Civilians;
  if (conflict.tension > doctrine.maxTension) restraints |= Restraint.Borders;
  if (restraints !== faction.restraints) discardPlan(faction);
  faction.restraints = restraints;
}

/** Needs the faction's picture of its enemies on the map. Only what has changed is appraised again. */
export function updatePlan(faction: Faction, doctrine: Doctrine): void {
  faction.needsPlan = false;
  faction.needsPaths = true;
  if (conflict.supply) expectSupply(faction);

  let top: f64 = 0;
  const regions = conflict.regions;
  const outlooks = faction.outlooks;
  for (let i = 0, count = regions.length; i < count; i++) {
    const region = regions.at(i);
    const outlook = outlooks.at(i);
    if (outlook.isOutdated | (outlook.hadEnemies ^ (region.enemies > 0))) appraise(region, outlook, faction, doctrine);
    top = greater(top, outlook.prize);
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
  for (let i = 0; i < regions.length; i++) {
    const outlook = faction.outlooks.at(i);
    const expected = reachAt(regions.at(i));
    if (expected !== outlook.expectedSupply) outlook.isOutdated = true;
    outlook.expectedSupply = expected;
  }
}

function appraise(region: Region, outlook: Outlook, faction: Faction, doctrine: Doctrine): void {
  const holder = outlook.holder;
  let worth = doctrine.expansion * region.value;
  let step = region.cost * (1 + doctrine.supply * (1 - outlook.expectedSupply));
  outlook.isEnemys = faction.isEnemyOf(holder);
  outlook.isFriends = faction.isFriendOf(holder);
  outlook.hadEnemies = region.enemies > 0;
  outlook.edge = outlook.isEnemys ? 1 / region.cover : holder === faction ? region.cover : 1;

  worth += f64(outlook.hadEnemies) * doctrine.aggression;
  step *= 1 + f64(outlook.hadEnemies | outlook.isEnemys) * (conflict.movement.contested - 1);
  if (outlook.objective === Objective.Primary) worth += doctrine.primaryWeight;
  if (outlook.objective === Objective.Secondary) worth += doctrine.secondaryWeight;
  if (isAvoided(faction, region, outlook)) step = Infinity;
  outlook.worth = worth;
  outlook.step = step;
  outlook.prize = worth * f64((step < Infinity) & (outlook.hadEnemies | !outlook.isFriends));
  outlook.isOutdated = false;
}

function isAvoided(faction: Faction, region: Region, outlook: Outlook): bool {
  if (outlook.objective === Objective.RedLine) return true;
  if (faction.restraints & Restraint.Borders && outlook.isEnemys) return true;
  return faction.restraints & Restraint.Civilians ? outlook.hadEnemies && region.civilians > 0 : false;
}

/** A goal of half the top worth counts as lying one `horizon` further off, and no goal as infinitely far. */
export function findGoals(faction: Faction, doctrine: Doctrine): void {
  const regions = conflict.regions;
  const outlooks = faction.outlooks;
  const count = regions.length;
  faction.needsPaths = false;
  for (let i = 0; i < count; i++) {
    const outlook = outlooks.at(i);
    const start = doctrine.horizon * ((faction.topWorth + TRACE) / outlook.prize - 1);
    openRegion(regions.at(i), start, outlook.step);
  }
  findPaths();
  for (let i = 0; i < count; i++) outlooks.at(i).distance = regions.at(i).distance;
}
