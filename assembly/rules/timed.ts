import { FOREVER, wholeTicks } from "../maths";
import { List } from "../run/list";
import { run } from "../run/state";
import { isTraced } from "../run/trace";
import { Action, createEffect, Effect, releaseEffect } from "./effects";
import { evaluate, Formula, writeThrough } from "./formula";
import { removeModifier } from "./parameters";
import { program } from "./program";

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
  const effect = createEffect(Action.Share, changetype<usize>(target), entity, run.clock + shares);
  effect.amount = amount / f64(shares);
  effect.turn = run.turns++;
  program.shares.push(effect);
  run.timedDue = 0;

  const account = target.accounts.at(entity);
  if (account.spreads++ === 0) {
    account.goal = 0;
    account.written = 0;
  }
  account.goal += amount;
}

export function applyTimedEffects<T>(): void {
  const lastPaid = run.expiryDue <= run.clock ? expireModifiers<T>() : null;
  payShares<T>(lastPaid, run.turns);
  run.timedDue = program.shares.first ? 0 : run.expiryDue;
}

/** Pays on its way the shares whose turn comes first. Returns the last of those that goes on. */
function expireModifiers<T>(): Effect | null {
  const modifiers = program.timedModifiers;
  const clock = run.clock;
  let soonest = FOREVER;
  let lastPaid: Effect | null = null;
  let kept: Effect | null = null;
  let modifier = modifiers.first;
  while (modifier) {
    const next = modifier.next;
    if (modifier.due >= clock) {
      kept = modifier;
      soonest = min(soonest, modifier.due);
    } else {
      lastPaid = payShares<T>(lastPaid, modifier.turn);
      modifiers.unlink(modifier, kept);
      removeModifier<T>(modifier);
    }
    modifier = next;
  }
  run.expiryDue = soonest + 1;
  return lastPaid;
}

/** Those that follow `lastPaid` and come before `turn`. Returns the last that goes on. */
function payShares<T>(lastPaid: Effect | null, turn: i32): Effect | null {
  const shares = program.shares;
  let share = lastPaid ? lastPaid.next : shares.first;
  while (share) {
    if (share.turn - turn >= 0) break;
    const next = share.next;
    if (share.due > run.clock) {
      payShare<T>(share, false);
      lastPaid = share;
    } else {
      payShare<T>(share, true);
      shares.unlink(share, lastPaid);
      releaseEffect(share);
    }
    share = next;
  }
  return lastPaid;
}

/** The last share of all goes straight to the goal, so the shares' rounding errors never add up. */
function payShare<T>(share: Effect, isLast: bool): void {
  const target = changetype<Spreadable>(share.subject);
  const account = target.accounts.at(share.entity);
  if (!isTraced<T>() && target.values !== 0) {
    const address = target.values + usize(target.stride * share.entity);
    const written = settle(account, load<f64>(address), share.amount, isLast);
    // The writer takes over at a bound, and reports a value that is not finite.
    if (written > load<f64>(target.low)) {
      if (written < load<f64>(target.high)) {
        store<f64>(address, written);
        return;
      }
    }
  } else {
    settle(account, evaluate(target.reader, share.entity), share.amount, isLast);
  }
  share.setAsCause();
  writeThrough(target.writer, share.entity, account.written);
}

function settle(account: Account, value: f64, amount: f64, isLast: bool): f64 {
  account.goal += value - account.written;
  account.written = isLast && --account.spreads === 0 ? account.goal : value + amount;
  return account.written;
}
