import { Fault, fail } from "../run/fault";
import { program } from "../run/program";
import { run } from "../run/state";
import { Cause, recordChange } from "../run/trace";
import { Action, createEffect, Effect, releaseEffect } from "./effects";
import { clamp, roundHalfAway, wholeTicks } from "./maths";

/**
 * A slot that some statement writes or modifies. The slot always holds `(base + Σ added) × Π multiplied`,
 * so readers pay nothing for modifiers.
 */
@unmanaged
export class Parameter {
  /** Until a statement first touches the parameter, its slot is its base. A whole one keeps its fraction here. */
  base: f64;
  low: f64;
  high: f64;
  slot: usize;
  modifiers: Effect | null;
  whole: bool;
  touched: bool;

  @inline
  legal(value: f64): f64 {
    if (!isFinite(value)) fail(Fault.NotFinite);
    return clamp(value, this.low, this.high);
  }
}

export function baseOf(parameter: Parameter): f64 {
  return parameter.touched ? parameter.base : load<f64>(parameter.slot);
}

export function setBase(parameter: Parameter, base: f64): void {
  parameter.base = parameter.legal(base);
  parameter.touched = true;
  refresh(parameter);
}

export function modifyFor(parameter: Parameter, added: f64, factor: f64, ticks: f64): void {
  program.timed.push(addModifier(parameter, added, factor, run.moment + wholeTicks(ticks)));
}

/** A modifier that lasts until the incident now starting resolves. */
export function holdModifier(parameter: Parameter, added: f64, factor: f64): void {
  const modifier = addModifier(parameter, added, factor, 0);
  const holder = run.holder!;
  modifier.next = holder.modifiers;
  holder.modifiers = modifier;
}

function addModifier(parameter: Parameter, added: f64, factor: f64, due: i32): Effect {
  const modifier = createEffect(Action.Modifier, changetype<usize>(parameter), 0, due);
  modifier.amount = added;
  modifier.factor = factor;
  modifier.sibling = parameter.modifiers;
  parameter.modifiers = modifier;
  setBase(parameter, baseOf(parameter));
  return modifier;
}

export function removeModifier<T>(modifier: Effect): void {
  const parameter = changetype<Parameter>(modifier.subject);
  let newer = parameter.modifiers!;
  if (newer === modifier) {
    parameter.modifiers = modifier.sibling;
  } else {
    while (newer.sibling !== modifier) newer = newer.sibling!;
    newer.sibling = modifier.sibling;
  }

  const before = load<f64>(parameter.slot);
  modifier.takeBlame();
  refresh(parameter);
  recordChange<T>(parameter.slot, Cause.Expiry, before);
  releaseEffect(modifier);
}

/** Folding afresh, rather than undoing a modifier, is what makes expiry exact. */
function refresh(parameter: Parameter): void {
  let sum = parameter.base;
  let product: f64 = 1;
  let modifier = parameter.modifiers;
  while (modifier) {
    sum += modifier.amount;
    product *= modifier.factor;
    modifier = modifier.sibling;
  }
  const value = parameter.legal(sum * product);
  run.isStale = true;
  // A parameter that stops at 1 may be an incident's chance.
  if (parameter.high === 1) run.rollsDue = 0;
  store<f64>(parameter.slot, parameter.whole ? roundHalfAway(value) : value);
}
