import { Fault, fail } from "../run/fault";
import { run } from "../run/state";
import { program } from "./program";

export enum Action {
  /** One share of an `over`. `subject` is a Spreadable. */
  Share,
  /** `subject` is a Parameter. */
  Modifier,
  /** `subject` is an Incident. */
  Start,
  Resolve,
  /** A start that lost the pick within its group, or a start or modifier whose entity was removed. */
  Withdrawn,
  /** `subject` is a Card. */
  Deal,
  /** `subject` is a Population. The first takes its entity away, and the second ends what is pending on it. */
  Leave,
  Remove,
}

/** Anything that a statement leaves for later. All effects come from one fixed pool. */
@unmanaged
export class Effect {
  action: Action;
  subject: usize;
  entity: i32;
  /** The clock value of a start or deal, or the last clock value of a share or modifier. */
  due: i32;
  /** The statement that made it, and for whom. */
  site: i32;
  actor: i32;
  /** Shares and modifiers lie in separate chains, but take their turns in this order. It may wrap around. */
  turn: i32;
  next: Effect | null;
  /** A modifier's neighbours on its parameter. */
  older: Effect | null;
  newer: Effect | null;
  /** A shortcut for a share of a plain var: its `Account`, and where its value lies. Otherwise 0. */
  account: usize;
  place: usize;

  /** A modifier adds `amount` and multiplies by `factor`. A share is `amount`. */
  amount: f64;
  factor: f64;

  /** What happens next is this effect's doing. */
  @inline
  setAsCause(): void {
    run.site = this.site;
    run.actor = this.actor;
  }
}

/** Effects in the order they were made. */
@unmanaged
export class Chain {
  first: Effect | null;
  last: Effect | null;

  push(effect: Effect): void {
    const last = this.last;
    effect.next = null;
    if (last) last.next = effect;
    else this.first = effect;
    this.last = effect;
  }

  pushFirst(effect: Effect): void {
    effect.next = this.first;
    this.first = effect;
    if (!this.last) this.last = effect;
  }

  /** `previous` is the effect before it, if any. */
  unlink(effect: Effect, previous: Effect | null): void {
    if (previous) previous.next = effect.next;
    else this.first = effect.next;
    if (!effect.next) this.last = previous;
  }

  /** Empties the chain and returns its old first effect, for a pass that pushes back what it keeps. */
  take(): Effect | null {
    const first = this.first;
    this.first = null;
    this.last = null;
    return first;
  }
}

export function createEffect(action: Action, subject: usize, entity: i32, due: i32): Effect {
  let effect = changetype<Effect | null>(run.freeEffects);
  if (effect) {
    run.freeEffects = changetype<usize>(effect.next);
  } else {
    if (run.usedEffects === program.effects.length) fail(Fault.TooManyEffects);
    effect = program.effects.at(run.usedEffects++);
  }
  effect.action = action;
  effect.subject = subject;
  effect.entity = entity;
  effect.due = due;
  effect.account = 0;
  effect.place = 0;
  effect.site = run.site;
  effect.actor = run.actor;
  return effect;
}

export function releaseEffect(effect: Effect): void {
  effect.next = changetype<Effect | null>(run.freeEffects);
  run.freeEffects = changetype<usize>(effect);
}

/** The clock value of the tick that lies `ticks` after this one. While the run starts, `tick` already reads 0. */
export function clockAfter(ticks: i32): i32 {
  return max(run.clock, 1) + ticks;
}
