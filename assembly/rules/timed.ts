import { program } from "../run/program";
import { run } from "../run/state";
import { Action, createEffect, Effect, releaseEffect } from "./effects";
import { Accessor } from "./formula";
import { wholeTicks } from "./maths";
import { removeModifier } from "./parameters";

/** Less than one tick counts as one, so the amount is never lost. */
export function spreadOver(target: Accessor, entity: i32, amount: f64, ticks: f64): void {
  const shares = max(wholeTicks(ticks), 1);
  const effect = createEffect(Action.Share, changetype<usize>(target), entity, run.moment + shares);
  effect.amount = amount / f64(shares);
  effect.written = 0;
  effect.goal = amount;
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

/** The last share goes straight to the goal, so the shares' rounding errors never add up. */
function payShare(effect: Effect): void {
  const target = changetype<Accessor>(effect.subject);
  const value = target.read(effect.entity);
  const isLast = effect.due === run.moment;
  effect.goal += value - effect.written;
  effect.written = isLast ? effect.goal : value + effect.amount;
  effect.takeBlame();
  target.write(effect.entity, effect.written);
  if (isLast) releaseEffect(effect);
  else program.timed.push(effect);
}
