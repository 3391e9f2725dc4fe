import { List } from "../run/list";
import { program } from "../run/program";
import { run } from "../run/state";
import { Action, createEffect, Effect, releaseEffect } from "./effects";
import { evaluate, Formula, writeThrough } from "./formula";
import { wholeTicks } from "./maths";
import { removeModifier } from "./parameters";

/** A var or parameter that some `over` changes. Its two formulas bring its bounds and tracing. */
@unmanaged
export class Spreadable {
  reader: Formula;
  writer: Formula;
  /** One for each entity. */
  accounts: List<Account>;
}

/** The spreads under way on one value. They end at `goal`, which follows whatever else changes the value. */
@unmanaged
export class Account {
  goal: f64;
  written: f64;
  spreads: i32;
}

/** Less than one tick counts as one, so the amount is never lost. */
export function spreadOver(target: Spreadable, entity: i32, amount: f64, ticks: f64): void {
  const shares = max(wholeTicks(ticks), 1);
  const effect = createEffect(Action.Share, changetype<usize>(target), entity, run.moment + shares);
  effect.amount = amount / f64(shares);
  program.timed.push(effect);

  const account = target.accounts.at(entity);
  if (account.spreads++ === 0) {
    account.goal = 0;
    account.written = 0;
  }
  account.goal += amount;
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

/** The last share of all goes straight to the goal, so the shares' rounding errors never add up. */
function payShare(effect: Effect): void {
  const target = changetype<Spreadable>(effect.subject);
  const account = target.accounts.at(effect.entity);
  const value = evaluate(target.reader, effect.entity);
  const isLast = effect.due === run.moment;
  if (isLast) account.spreads--;
  account.goal += value - account.written;
  account.written = account.spreads === 0 ? account.goal : value + effect.amount;

  effect.takeBlame();
  writeThrough(target.writer, effect.entity, account.written);
  if (isLast) releaseEffect(effect);
  else program.timed.push(effect);
}
