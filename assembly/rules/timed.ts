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

  @inline
  isAboveLow(value: f64): bool {
    return value > load<f64>(this.low);
  }

  @inline
  isBelowHigh(value: f64): bool {
    return value < load<f64>(this.high);
  }
}

/** The spreads under way on one value. They end at `goal`, which follows whatever else changes the value. */
@unmanaged
export class Account {
  goal: f64;
  written: f64;
  spreads: i32;

  @inline
  follow(value: f64): void {
    this.goal += value - this.written;
  }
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
  if (target.values === 0) return;
  effect.account = changetype<usize>(account);
  effect.place = target.values + usize(target.stride * entity);
}

export function applyTimedEffects<T>(): void {
  const lastPaid = run.expiryDue <= run.clock ? expireModifiers<T>() : null;
  payShares<T>(lastPaid, run.turns);
  run.timedDue = program.shares.first ? 0 : run.expiryDue;
}

/** Pays on its way the shares whose turn comes first. Returns the last of those that goes on. @noinline */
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

function shareAfter(share: Effect | null): Effect | null {
  return share ? share.next : program.shares.first;
}

/** Those that follow `lastPaid` and come before `turn`. Returns the last that goes on. */
function payShares<T>(lastPaid: Effect | null, turn: i32): Effect | null {
  while (true) {
    if (!isTraced<T>()) lastPaid = payPlainShares(lastPaid, turn);
    const share = shareAfter(lastPaid);
    if (!share || share.turn - turn >= 0) return lastPaid;
    const isLast = share.due <= run.clock;
    payShare<T>(share, isLast);
    if (isLast) {
      program.shares.unlink(share, lastPaid);
      releaseEffect(share);
    } else {
      lastPaid = share;
    }
  }
}

/**
 * Most shares go on, and keep a plain var within its bounds. This pays them with no call, up to the first that is not so.
 * @noinline
 */
function payPlainShares(lastPaid: Effect | null, turn: i32): Effect | null {
  const clock = run.clock;
  let share = shareAfter(lastPaid);
  while (share) {
    if (share.turn - turn >= 0) break;
    if (share.due <= clock) break;
    const address = share.place;
    if (address === 0) break;
    const target = changetype<Spreadable>(share.subject);
    const value = load<f64>(address);
    const written = value + share.amount;
    if (!target.isAboveLow(written)) break;
    if (!target.isBelowHigh(written)) break;
    const account = changetype<Account>(share.account);
    account.follow(value);
    account.written = written;
    store<f64>(address, written);
    lastPaid = share;
    share = share.next;
  }
  return lastPaid;
}

/** The last share of all goes straight to the goal, so the shares' rounding errors never add up. */
function payShare<T>(share: Effect, isLast: bool): void {
  const target = changetype<Spreadable>(share.subject);
  const account = target.accounts.at(share.entity);
  const address = share.place;
  const isPlain = !isTraced<T>() && address !== 0;
  const value = isPlain ? load<f64>(address) : evaluate(target.reader, share.entity);
  account.follow(value);
  const written = isLast && --account.spreads === 0 ? account.goal : value + share.amount;
  account.written = written;
  // The writer takes over at a bound, and reports a value that is not finite.
  if (isPlain && target.isAboveLow(written) && target.isBelowHigh(written)) {
    store<f64>(address, written);
  } else {
    share.setAsCause();
    writeThrough(target.writer, share.entity, written);
  }
}
