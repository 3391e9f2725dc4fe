// The entities of a kind that a run can spawn or remove. Each has a serial, which no other entity of its run ever has:
// the declared ones from 1 in running order, and then the newcomers in order of birth.

import { STATE_ADDRESS } from "../run/addresses";
import { List } from "../run/list";
import { run } from "../run/state";
import { Cause, change, Note, record, Silent, Traced } from "../run/trace";
import { Action, createEffect } from "./effects";
import { Incident } from "./incidents";
import { Parameter } from "./parameters";
import { program } from "./program";

/** The part of a population that is run state. */
@unmanaged
export class Census {
  living: f64;
  lastSerial: i32;
  declaredLost: i32;
  /** No index from `end` on is in use, and none below `firstVacant` is free. */
  end: i32;
  firstVacant: i32;
  /** As of this clock value: the last serial given before it, and whether any entity was removed at it. */
  clock: i32;
  lastSettled: i32;
  hasRemoved: bool;
}

/** One item of this many bytes for each index, in the state block. */
@unmanaged
export class Stripe {
  first: usize;
  bytes: i32;
}

@unmanaged
export class Pointer {
  target: usize;
}

/** Numbers that each name an entity of the population. */
@unmanaged
export class Namers {
  first: usize;
  count: i32;
  /** The population whose entities hold them, or 0 if those never change. */
  holders: usize;
  /** For a param that a statement writes, its `List<Parameter>`. Otherwise 0. */
  parameters: usize;
}

@unmanaged
export class Population {
  census: Census;
  /** An i32 for each index: its entity's serial, which is negated for the rest of the tick that removes it, or 0. */
  serials: usize;
  /** An i32 for each index: the entity that it lies within. */
  parents: usize;
  capacity: i32;
  /** Above `capacity`, because a removed entity keeps its index until the next tick. */
  indexes: i32;
  declared: i32;

  /** All that an entity owns. */
  stripes: List<Stripe>;
  /** Its piles again, which are emptied when it goes, so that no search deals their cards. */
  piles: List<Stripe>;
  /** For each param that a statement writes, its `List<Parameter>`, and for each value under an `over`, its `Spreadable`. */
  parameters: List<Pointer>;
  spreadables: List<Pointer>;
  incidents: List<Incident>;
  /** The populations that lie directly within it. */
  inner: List<Pointer>;
  namers: List<Namers>;

  @inline
  serial(entity: i32): i32 {
    return load<i32>(this.serials + 4 * entity);
  }

  @inline
  isDeclared(entity: i32): bool {
    return this.serial(entity) === entity + 1;
  }
}

/** Frees the indexes of those removed in earlier ticks. Whatever needs that calls this, so a tick has no step for it. */
export function catchUp(population: Population): Census {
  const census = population.census;
  if (census.clock === run.clock) return census;
  census.clock = run.clock;
  census.lastSettled = census.lastSerial;
  if (!census.hasRemoved) return census;
  census.hasRemoved = false;
  for (let entity = census.end - 1; entity >= 0; entity--) {
    if (population.serial(entity) > 0) continue;
    store<i32>(population.serials + 4 * entity, 0);
    census.firstVacant = min(census.firstVacant, entity);
    if (entity === census.end - 1) census.end = entity;
  }
  return census;
}

/** The lowest free index, made ready for its start values. -1 if there is no room. */
export function spawnEntity(population: Population, parent: i32): i32 {
  const census = catchUp(population);
  let entity = census.firstVacant;
  while (entity < census.end && population.serial(entity) !== 0) entity++;
  if (census.living >= population.capacity || entity === population.indexes) return -1;
  if (census.lastSerial === i32.MAX_VALUE) return -1;

  census.living += 1;
  census.firstVacant = entity + 1;
  census.end = max(census.end, entity + 1);
  store<i32>(population.serials + 4 * entity, ++census.lastSerial);
  store<i32>(population.parents + 4 * entity, parent);
  resetEntity(population, entity);
  if (population.incidents.length > 0) run.rollsDue = 0;
  return entity;
}

function resetEntity(population: Population, entity: i32): void {
  const toTemplate = program.template - STATE_ADDRESS;
  for (let i = 0; i < population.stripes.length; i++) {
    const stripe = population.stripes.at(i);
    const first = stripe.first + stripe.bytes * entity;
    for (let at = first; at < first + stripe.bytes; at += 8) store<u64>(at, load<u64>(at + toTemplate));
  }
}

/** From now on nothing covers it. Unless that is only being tried out, its effects end once the list has. */
export function takeAway<T>(population: Population, entity: i32, isTried: bool): void {
  const serial = population.serial(entity);
  if (serial <= 0) return;
  const census = catchUp(population);
  store<i32>(population.serials + 4 * entity, -serial);
  census.living -= 1;
  census.hasRemoved = true;
  if (serial <= population.declared) census.declaredLost++;
  record<T>(Note.Removed, i32(changetype<usize>(population)), entity, 0, 0);
  if (!isTried) program.requests.push(createEffect(Action.Remove, changetype<usize>(population), entity, 0));
  forgetEntity<T>(population, entity, isTried);
}

/** Clears the values that name it, and takes away the entities within it. */
export function forgetEntity<T>(population: Population, entity: i32, isTried: bool): void {
  for (let i = 0; i < population.namers.length; i++) {
    const namers = population.namers.at(i);
    const holders = changetype<Population>(namers.holders);
    const count = namers.holders ? holders.census.end : namers.count;
    for (let holder = 0; holder < count; holder++) {
      const at = namers.first + 8 * holder;
      if (load<f64>(at) !== entity || (namers.holders !== 0 && holders.serial(holder) === 0)) continue;
      change<T>(at, -1, Cause.Statement);
      if (namers.parameters !== 0 && !isTried) changetype<List<Parameter>>(namers.parameters).at(holder).base = -1;
    }
  }
  for (let i = 0; i < population.inner.length; i++) {
    const inner = changetype<Population>(population.inner.at(i).target);
    for (let member = 0; member < inner.census.end; member++) {
      if (load<i32>(inner.parents + 4 * member) === entity) takeAway<T>(inner, member, isTried);
    }
  }
}

export function removeEntity(population: Population, entity: i32, isTried: bool): void {
  takeAway<Silent>(population, entity, isTried);
}

export function removeEntityTraced(population: Population, entity: i32): void {
  takeAway<Traced>(population, entity, false);
}

/** For the entity whose list is running: it goes once that has ended, ahead of whatever the list queued. */
export function removeAfterList(population: Population, entity: i32): void {
  program.requests.pushFirst(createEffect(Action.Leave, changetype<usize>(population), entity, 0));
}
