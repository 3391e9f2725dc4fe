import { placesIncidents, settleModel, tickModel } from "../models";
import { drawCards } from "../rules/cards";
import { makeDecisions } from "../rules/decisions";
import { checkEndings } from "../rules/endings";
import { runIncidents } from "../rules/incidents";
import { runList } from "../rules/requests";
import { runKinds } from "../rules/scopes";
import { applyTimedEffects } from "../rules/timed";
import { program } from "./program";
import { run } from "./state";

export function tick<T>(): void {
  run.tick = f64(run.moment++);

  if (run.timedDue <= run.moment) applyTimedEffects<T>();
  tickModel<T>();
  runList<T>(program.tick, 0);
  if (program.hasKinds) runKinds<T>();
  if (program.hasIncidents && !placesIncidents()) runIncidents<T>();
  finishTick<T>(0, 0);
}

/** The phases from cards on. In play this returns early at a card or decision, and resumes after it. */
export function finishTick<T>(firstDeck: i32, firstDecision: i32): void {
  if (program.hasDecks && !drawCards<T>(firstDeck)) return;
  if (program.hasDecisions && !makeDecisions<T>(firstDecision)) return;
  runList<T>(program.late, 0);
  settleModel<T>();
  run.ticks = f64(run.moment);
  checkEndings();
}
