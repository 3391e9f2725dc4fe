// The registry: the only file outside a model's folder that names it.
import { finishJourney } from "./journey/metrics";
import { startJourney, tickJourney } from "./journey/tick";
import { program } from "./run/program";

/** The world model is the shared rules alone, so it has no phases here. */
export enum Model {
  World,
  Journey,
}

export function startModel(): void {
  if (program.model === Model.Journey) startJourney();
}

export function tickModel<T>(): void {
  if (program.model === Model.Journey) tickJourney<T>();
}

export function finishModel(): void {
  if (program.model === Model.Journey) finishJourney();
}
