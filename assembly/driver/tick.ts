import { drawCards } from "../rules/cards";
import { makeDecisions } from "../rules/decisions";
import { checkEndings } from "../rules/endings";
import { evaluate } from "../rules/formula";
import { Hook } from "../rules/hooks";
import { runIncidents } from "../rules/incidents";
import { program } from "../rules/program";
import { runList } from "../rules/requests";
import { runKinds } from "../rules/scopes";
import { applyTimedEffects } from "../rules/timed";
import { model } from "../run/host";
import { NO_ENDING, run } from "../run/state";
import { Silent } from "../run/trace";
import { Hooks, hooks, Model } from "./models";

/** An engine swaps in a function's optimised code only between calls, so the compiled loop returns this often. */
const TICKS_IN_A_CALL: i32 = 128;

/** At least one tick. The phases are inlined here, since calls would cost a small scenario a third of its time. */
export function tickUntil(clock: i32): void {
  do {
    if (model === Model.World && program.tickLoop) evaluate(program.tickLoop, min(clock, run.clock + TICKS_IN_A_CALL));
    else inline.always(tick<Silent>());
    if (run.ending !== NO_ENDING) return;
  } while (run.clock < clock);
}

export function tick<T>(): void {
  run.tick = f64(run.clock++);

  if (run.timedDue <= run.clock) applyTimedEffects<T>();
  hooks.call<T>(Hook.Tick);
  runList<T>(program.tick, 0);
  if (program.hasKinds) runKinds<T>();
  if (!hooks.call<T>(Hook.RunsIncidents)) {
    if (program.hasIncidents) runIncidents<T>();
  }
  inline.always(finishTick<T>(0, 0));
}

/** The phases from cards on. In play this returns early at a card or decision, and resumes after it. */
export function finishTick<T>(firstDeck: i32, firstDecision: i32): void {
  if (program.hasDecks) {
    inline.always(drawCards<T, Hooks>(hooks, firstDeck));
    if (run.waiting) return;
  }
  if (program.hasDecisions) {
    if (!inline.always(makeDecisions<T, Hooks>(hooks, firstDecision))) return;
  }
  runList<T>(program.late, 0);
  hooks.call<T>(Hook.Settle);
  run.ticks = f64(run.clock);
  checkEndings<Hooks>(hooks);
  if (run.ending === NO_ENDING) return;
  if (hooks.call<T>(Hook.Ending)) {
    run.ending = NO_ENDING;
    checkEndings<Hooks>(hooks);
  }
}
