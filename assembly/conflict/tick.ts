import { roundHalfAway } from "../maths";
import { runIncidents } from "../rules/incidents";
import { program } from "../rules/program";
import { run } from "../run/state";
import { Silent } from "../run/trace";
import { deriveWear, sustainForces } from "./attrition";
import { fightBattles } from "./combat/battle";
import { claimRegions, countTicksHeld, tallyHoldings } from "./control";
import { leastOddsOf, spreadOf, warinessOf } from "./doctrine";
import { drawWords } from "./draws";
import { deriveEnemies } from "./factions";
import { deriveTypes } from "./force-types";
import { deriveForce, lose, tallyForces, updatePresence } from "./forces";
import { deriveSites, updateSites } from "./infrastructure";
import { deriveSenses, gatherIntelligence } from "./intelligence";
import { deriveKeys } from "./keys";
import { deriveMap } from "./map";
import { moveForces } from "./movement";
import { muster } from "./muster";
import { ConflictCause } from "./notes";
import { giveOrders } from "./orders/command";
import { takeCover } from "./orders/hiding";
import { deriveWorth } from "./orders/plan";
import { deriveStability, raiseTension, rateStability, rateSupport, testLoyalty } from "./politics";
import { expectReinforcements, inflowAt, landReinforcements } from "./reinforcements";
import { conflict } from "./state";
import { supplyForces } from "./supply";
import { deriveTraits } from "./technology";

export function startConflict(): void {
  const politics = conflict.politics;
  if (politics) conflict.tension = politics.tension;
  for (let i = 0; i < conflict.forces.length; i++) {
    const force = conflict.forces.at(i);
    if (conflict.combat.isDiscrete) force.strength = roundHalfAway(force.strength);
    force.fullStrength = force.strength;
    force.fullMorale = force.morale;
    force.inflow = inflowAt(force, 0);
    updatePresence(force);
  }
  for (let i = 0; i < conflict.institutions.length; i++) {
    conflict.institutions.at(i).fullLoyalty = conflict.institutions.at(i).loyalty;
  }
  deriveEnemies();
  deriveConditions<Silent>();
  updateTotals<Silent>();
}

/** The first seven phases. Victory is the shared endings, and a snapshot is the shared frame. */
export function tickConflict<T>(): void {
  runEvents<T>();
  giveOrders<T>();
  moveForces<T>();
  resolveCombat<T>();
  sustainForces<T>();
  conductPolitics<T>();
  updateIntelligence<T>();
}

function runEvents<T>(): void {
  drawWords();
  if (program.hasIncidents) {
    runIncidents<T>();
    // A search that an incident asked has taken another branch, and must not know the real run's words.
    if (changetype<usize>(program.choosing)) drawWords();
  }
  if (run.isStale) deriveConditions<T>();
  if (conflict.nextWave <= run.tick) expectReinforcements<T>();
  muster();
  if (run.clock > 1) return;
  // The first orders and battles need what later ones have from the tick before.
  const supply = conflict.supply;
  if (conflict.hasHiders) takeCover<T>();
  if (supply) supplyForces<T>(supply);
  updateIntelligence<T>();
}

/** Endings must see what follows from a parameter that the rules have changed since the phases. */
export function settleConflict<T>(): void {
  if (!run.isStale) return;
  deriveConditions<T>();
  updateTotals<T>();
}

/** All that follows from parameters, worked out again only when one changes. */
function deriveConditions<T>(): void {
  run.isStale = false;
  deriveMap();
  deriveTypes();
  deriveTraits();
  deriveWear();
  deriveSenses();
  tallyHoldings();
  deriveSites();
  deriveStability();
  conflict.digsIn = conflict.combat.digIn !== 1;
  conflict.nextWave = conflict.hasReinforcements ? 0 : Infinity;
  conflict.hasRangedFire = false;
  for (let i = 0; i < conflict.forces.length; i++) {
    const force = conflict.forces.at(i);
    deriveForce(force);
    if (force.ranged > 0) conflict.hasRangedFire = true;
    if (force.isPresent) lose<T>(force, 0, ConflictCause.Attrition);
  }
  conflict.hasFireSupport = false;
  conflict.hasRecruits = false;
  for (let faction = conflict.firstFaction; faction; faction = faction!.next) {
    rateSupport(faction);
    if (faction.fireSupport > 0) conflict.hasFireSupport = true;
    if (faction.recruitRate > 0) conflict.hasRecruits = true;
    const doctrine = faction.doctrine;
    if (!doctrine) continue;
    deriveWorth(faction, doctrine);
    faction.spread = spreadOf(doctrine);
    faction.leastOdds = leastOddsOf(doctrine);
    faction.wariness = warinessOf(doctrine);
  }
  deriveKeys();
  conflict.needsSupplyLines = true;
}

function resolveCombat<T>(): void {
  muster();
  if (conflict.hasHiders) takeCover<T>();
  if (conflict.firstBattle) fightBattles<T>();
  if (conflict.nextWave <= run.tick) landReinforcements<T>();
  muster();
  if (conflict.needsClaims) claimRegions<T>();
  countTicksHeld();
}

function conductPolitics<T>(): void {
  updateSites<T>();
  if (conflict.tensionVaries) raiseTension<T>();
  conflict.casualties = 0;
  conflict.harm = 0;
  conflict.captures = 0;
  updateTotals<T>();

  if (conflict.institutions.length === 0) return;
  for (let i = 0; i < conflict.institutions.length; i++) testLoyalty<T>(conflict.institutions.at(i));
  // Only a defection can have moved anything.
  if (conflict.needsMuster) updateTotals<T>();
}

function updateTotals<T>(): void {
  muster();
  for (let faction = conflict.firstFaction; faction; faction = faction!.next)
    tallyForces<T>(faction, ConflictCause.Forces);
  rateStability();
}

function updateIntelligence<T>(): void {
  const intelligence = conflict.intelligence;
  if (intelligence) gatherIntelligence<T>(intelligence);
}
