import { program } from "../run/program";
import { run } from "../run/state";
import { Action, createEffect, Effect, releaseEffect } from "./effects";
import { addThrough, Formula } from "./formula";
import { wholeTicks } from "./maths";
import { removeModifier } from "./parameters";

/** Less than one tick counts as one, so the amount is never lost. */
export function spreadOver(adder: Formula, entity: i32, amount: f64, ticks: f64): void {
  const shares = max(wholeTicks(ticks), 1);
  const effect = createEffect(Action.Share, usize(adder), entity, run.moment + shares);
  effect.amount = amount;
  effect.share = amount / f64(shares);
  effect.paid = 0;
  program.timed.push(effect);
}

export function applyTimedEffects<T>(): void {
  const timed = program.timed;
  let effect = timed.take();
  while (effect) {
    const next = effect.next;
    if (effect.action === Action.Share) payShare(effect);
    else if (effect.due < run.moment) removeModifier<T>(effect);
    else timed.push(effect);
    effect = next;
  }
}

/** The last share is whatever rounding has left unpaid. */
function payShare(effect: Effect): void {
  const last = effect.due === run.moment;
  effect.takeBlame();
  effect.paid += addThrough(i32(effect.subject), effect.entity, last ? effect.amount - effect.paid : effect.share);
  if (last) releaseEffect(effect);
  else program.timed.push(effect);
}
