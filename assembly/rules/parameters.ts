import { clamp, roundHalfAway, wholeTicks } from "../maths";
import { Fault, fail } from "../run/fault";
import { run } from "../run/state";
import { Cause, recordChange } from "../run/trace";
import { Action, createEffect, Effect, releaseEffect } from "./effects";
import { Occurrence } from "./incidents";
import { program } from "./program";

/**
 * Folding the modifiers afresh, rather than undoing one, is what makes expiry exact. Past this many, as when thousands
 * of entities modify one parameter, that would take quadratic time, so they are folded only now and then.
 */
export const ALWAYS_FOLDED: i32 = 32;

/**
 * A slot that some statement writes or modifies. The slot always holds `(base + Σ added) × Π multiplied`,
 * so readers pay nothing for modifiers.
 */
@unmanaged
export class Parameter {
  /** Unless it is `touched`, by modifiers or by a whole one keeping its fraction here, its slot is its base. */
  base: f64;
  low: f64;
  high: f64;
  slot: usize;
  /** The modifiers, newest first, and their running totals. Factors of 0 are counted, as no division undoes them. */
  modifiers: Effect | null;
  count: i32;
  added: f64;
  multiplied: f64;
  zeros: i32;
  undoneSinceFold: i32;
  whole: bool;
  touched: bool;
  /** For a card's weight: its deck's `reviewAt`, which a change clears. Otherwise 0. */
  review: usize;

  @inline
  legal(value: f64): f64 {
    if (!isFinite(value)) fail(Fault.NotFinite);
    return clamp(value, this.low, this.high);
  }
}

export function baseOf(parameter: Parameter): f64 {
  return parameter.touched ? parameter.base : load<f64>(parameter.slot);
}

/** The record of this slot, if it may have modifiers. It searches the pool of effects, so it suits only rare use. */
function modifiedAt(slot: usize): Parameter | null {
  for (let i = 0; i < run.usedEffects; i++) {
    const effect = program.effects.at(i);
    const parameter = changetype<Parameter>(effect.subject);
    if (effect.action === Action.Modifier && parameter.slot === slot) return parameter;
  }
  return null;
}

/** Gives one slot the base of another. */
export function copyBase(from: usize, to: usize): void {
  const source = modifiedAt(from);
  const target = modifiedAt(to);
  const base = source ? baseOf(source) : load<f64>(from);
  if (target) setBase(target, base);
  else store<f64>(to, base);
}

export function setBase(parameter: Parameter, base: f64): void {
  if (!parameter.touched) fold(parameter);
  parameter.base = parameter.legal(base);
  refresh(parameter);
}

export function modifyFor(parameter: Parameter, added: f64, factor: f64, ticks: f64): void {
  const modifier = addModifier(parameter, added, factor, run.clock + wholeTicks(ticks));
  modifier.turn = run.turns++;
  program.timedModifiers.push(modifier);
  run.expiryDue = min(run.expiryDue, modifier.due + 1);
  run.timedDue = min(run.timedDue, run.expiryDue);
}

/** A modifier that lasts until the incident now starting resolves. */
export function holdModifier(parameter: Parameter, added: f64, factor: f64): void {
  const modifier = addModifier(parameter, added, factor, 0);
  const holder = changetype<Occurrence>(run.holder);
  modifier.next = holder.modifiers;
  holder.modifiers = modifier;
}

function addModifier(parameter: Parameter, added: f64, factor: f64, due: i32): Effect {
  const modifier = createEffect(Action.Modifier, changetype<usize>(parameter), 0, due);
  const newest = parameter.modifiers;
  modifier.amount = added;
  modifier.factor = factor;
  modifier.older = newest;
  modifier.newer = null;
  if (newest) newest.newer = modifier;
  parameter.modifiers = modifier;

  if (++parameter.count <= ALWAYS_FOLDED) fold(parameter);
  else include(parameter, modifier);
  parameter.base = parameter.legal(baseOf(parameter));
  refresh(parameter);
  return modifier;
}

export function removeModifier<T>(modifier: Effect): void {
  if (modifier.action === Action.Withdrawn) {
    releaseEffect(modifier);
    return;
  }
  const parameter = changetype<Parameter>(modifier.subject);
  const older = modifier.older;
  const newer = modifier.newer;
  if (older) older.newer = newer;
  if (newer) newer.older = older;
  else parameter.modifiers = older;

  if (--parameter.count <= ALWAYS_FOLDED || ++parameter.undoneSinceFold >= parameter.count) fold(parameter);
  else undo(parameter, modifier);
  const before = load<f64>(parameter.slot);
  modifier.setAsCause();
  refresh(parameter);
  recordChange<T>(parameter.slot, Cause.Expiry, before);
  releaseEffect(modifier);
}

function fold(parameter: Parameter): void {
  parameter.added = 0;
  parameter.multiplied = 1;
  parameter.zeros = 0;
  parameter.undoneSinceFold = 0;
  let modifier = parameter.modifiers;
  while (modifier) {
    include(parameter, modifier);
    modifier = modifier.older;
  }
}

function include(parameter: Parameter, modifier: Effect): void {
  parameter.added += modifier.amount;
  if (modifier.factor === 0) parameter.zeros++;
  else parameter.multiplied *= modifier.factor;
}

function undo(parameter: Parameter, modifier: Effect): void {
  parameter.added -= modifier.amount;
  if (modifier.factor === 0) parameter.zeros--;
  else parameter.multiplied /= modifier.factor;
}

function refresh(parameter: Parameter): void {
  const value = parameter.legal(parameter.zeros > 0 ? 0 : (parameter.base + parameter.added) * parameter.multiplied);
  store<f64>(parameter.slot, parameter.whole ? roundHalfAway(value) : value);
  parameter.touched = parameter.count > 0 || load<f64>(parameter.slot) !== parameter.base;
  run.isStale = true;
  if (parameter.review) store<i32>(parameter.review, 0);
  // A parameter that stops at 1 may be the chance of an incident or a deck, and a whole one a deck's `every`.
  if (parameter.high === 1) run.rollsDue = run.decksDue = 0;
  if (parameter.whole) run.decksDue = 0;
}
