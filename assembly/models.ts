// The registry: the only file outside a model's folder that names it.
import { restoreConflict } from "./conflict/restore";
import { settleConflict, startConflict, tickConflict } from "./conflict/tick";
import { writeConflict } from "./conflict/writes";
import { finishJourney } from "./journey/metrics";
import { restoreJourney } from "./journey/restore";
import { startJourney, tickJourney } from "./journey/tick";
import { recordCategory, weighCategories } from "./nation/categories";
import { checkSolvency } from "./nation/dangers";
import { finishNation } from "./nation/score";
import { recordSignedNeeds } from "./nation/sectors";
import { startNation, tickNation } from "./nation/tick";
import { model } from "./run/host";
import { Silent, Traced } from "./run/trace";

/** The world model is the shared rules alone, so it has no phases here. */
export enum Model {
  World,
  Journey,
  Conflict,
  Nation,
}

export function startModel(): void {
  if (model === Model.Journey) startJourney();
  else if (model === Model.Conflict) startConflict();
  else if (model === Model.Nation) startNation();
}

export function tickModel<T>(): void {
  if (model === Model.Journey) inline.always(tickJourney<T>());
  else if (model === Model.Conflict) tickConflict<T>();
  else if (model === Model.Nation) tickNation<T>();
}

/** Runs just before the endings. */
export function settleModel<T>(): void {
  if (model === Model.Conflict) settleConflict<T>();
  else if (model === Model.Nation) checkSolvency();
}

/** Sets the factor that the model gives each category of cards, just before a deck is weighed. */
export function weighModelCards(): void {
  if (model === Model.Nation) weighCategories();
}

export function noteModelCard(category: i32): void {
  if (model === Model.Nation) recordCategory(category);
}

export function noteModelDecision(index: i32): void {
  if (model === Model.Nation) recordSignedNeeds(index);
}

/** True for a model that runs the incident phase among its own. */
export function placesIncidents(): bool {
  return model === Model.Conflict;
}

/** A statement's write to state that the model must keep consistent. `field` is the model's own code for it. */
export function writeModel(field: i32, entity: i32, value: f64, cause: i32): void {
  if (model === Model.Conflict) writeConflict<Silent>(field, entity, value, cause);
}

/** The same, recording each value that it changes. */
export function writeModelTraced(field: i32, entity: i32, value: f64, cause: i32): void {
  if (model === Model.Conflict) writeConflict<Traced>(field, entity, value, cause);
}

export function finishModel(): void {
  if (model === Model.Journey) finishJourney();
  else if (model === Model.Nation) finishNation();
}

/** Works out again what a save leaves out. False if the saved values contradict each other. */
export function restoreModel(): bool {
  if (model === Model.Conflict) restoreConflict();
  return model !== Model.Journey || restoreJourney();
}
