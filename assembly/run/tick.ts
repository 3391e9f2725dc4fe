import { tickModel } from "../models";
import { drawCards } from "../rules/cards";
import { makeDecisions } from "../rules/decisions";
import { checkEndings } from "../rules/endings";
import { runIncidents } from "../rules/incidents";
import { runList } from "../rules/requests";
import { runScopes } from "../rules/scopes";
import { applyTimedEffects } from "../rules/timed";
import { program } from "./program";
import { run } from "./state";

export function tick<T>(): void {
  run.tick = run.ticks;
  run.moment++;

  if (program.timed.first) applyTimedEffects<T>();
  tickModel<T>();
  runScopes<T>();
  if (program.hasIncidents) runIncidents<T>();
  finishTick<T>();
}

/** The phases from cards on. In play this returns early at a card, and is called again with its answer. */
export function finishTick<T>(): void {
  if (program.decks.length > 0 && !drawCards<T>()) return;
  makeDecisions<T>();
  runList<T>(program.late, 0);
  run.ticks += 1;
  checkEndings();
}
