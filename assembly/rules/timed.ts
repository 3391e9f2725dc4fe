import { List } from "../run/list";
import { program } from "../run/program";
import { run } from "../run/state";
import { isTraced } from "../run/trace";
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
  /** For a var whose bounds are plain numbers: where it and they lie, which spares a batch both calls. Else 0. */
  values: usize;
  stride: i32;
  low: usize;
  high: usize;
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
  const moment = run.moment;
  let kept: Effect | null = null;
  let effect = timed.first;
  while (effect) {
    const next = effect.next;
    const isShare = effect.action === Action.Share;
    if (isShare) payShare<T>(effect);
    // A share is done at its last moment, and a modifier after it.
    if (effect.due - i32(isShare) >= moment) {
      kept = effect;
    } else {
      timed.unlink(effect, kept);
      if (isShare) releaseEffect(effect);
      else removeModifier<T>(effect);
    }
    effect = next;
  }
}

/** The last share of all goes straight to the goal, so the shares' rounding errors never add up. */
function payShare<T>(effect: Effect): void {
  const target = changetype<Spreadable>(effect.subject);
  const account = target.accounts.at(effect.entity);
  const isPlain = !isTraced<T>() && target.values !== 0;
  const address = target.values + usize(target.stride * effect.entity);
  const value = isPlain ? load<f64>(address) : evaluate(target.reader, effect.entity);
  account.goal += value - account.written;
  let written = value + effect.amount;
  if (effect.due === run.moment) {
    if (--account.spreads === 0) written = account.goal;
  }
  account.written = written;

  if (isPlain) {
    // The writer takes over at a bound, and reports a value that is not finite.
    if (i32(written > load<f64>(target.low)) & i32(written < load<f64>(target.high))) {
      store<f64>(address, written);
      return;
    }
  }
  effect.takeBlame();
  writeThrough(target.writer, effect.entity, written);
}
