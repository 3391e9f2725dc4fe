// Starts and resolutions wait in one queue, drained without recursion after the list that asked for them.
// An incident starts at most once a tick in a scope, so the queue always runs dry.

import { wholeTicks } from "../maths";
import { Action, clockAfter, createEffect, Effect, releaseEffect } from "./effects";
import { evaluate, Formula } from "./formula";
import { delayStart, Incident, resolveIncident, startIncident } from "./incidents";
import { Population, takeAway } from "./populations";
import { prefetchStarts } from "./prefetching";
import { program } from "./program";
import { endEffectsOn } from "./removal";

export function request(action: Action, incident: Incident, entity: i32): Effect {
  const effect = createEffect(action, changetype<usize>(incident), entity, 0);
  program.requests.push(effect);
  return effect;
}

export function requestStart(incident: Incident, entity: i32): void {
  request(Action.Start, incident, entity);
}

export function requestResolve(incident: Incident, entity: i32): void {
  request(Action.Resolve, incident, entity);
}

export function requestStartIn(incident: Incident, entity: i32, ticks: f64): void {
  delayStart(createEffect(Action.Start, changetype<usize>(incident), entity, clockAfter(wholeTicks(ticks))));
}

/** Runs a statement list, if there is one, and then whatever it queued. */
export function runList<T>(list: Formula, entity: i32): void {
  if (!list) return;
  evaluate(list, entity);
  if (program.requests.first) drainRequests<T>(list, entity);
}

let owner: u64 = 0;

/** What the tick goes back to once the queue has run dry. */
export function queueOwner(): u64 {
  return owner;
}

/** `caller` and `entity` tell apart the places of a tick that drain it. */
export function drainRequests<T>(caller: i32, entity: i32 = 0): void {
  owner = (u64(caller) << 32) | u64(entity);
  const requests = program.requests;
  // These wait until the queue is dry, since a list may start an incident on the entity that it removes.
  let removals: Effect | null = null;
  do {
    let effect = requests.take();
    if (program.prefetches) prefetchStarts(effect);
    while (effect) {
      let next = effect.next;
      if (effect.action === Action.Remove) {
        effect.next = removals;
        removals = effect;
      } else {
        carryOut<T>(effect);
        next = afterLeaving(next);
      }
      effect = next;
    }
    if (!requests.first) {
      while (removals) {
        const next = removals.next;
        carryOut<T>(removals);
        removals = next;
      }
    }
  } while (requests.first);
}

/** An entity that an incident's list removed goes before the next request is served. */
function afterLeaving(next: Effect | null): Effect | null {
  const first = program.requests.first;
  if (!first || first.action !== Action.Leave) return next;
  program.requests.unlink(first, null);
  first.next = next;
  return first;
}

function carryOut<T>(effect: Effect): void {
  const action = effect.action;
  const incident = changetype<Incident>(effect.subject);
  effect.setAsCause();
  if (action === Action.Start) {
    if (!isForRemoved(effect, incident.population)) startIncident<T>(incident, effect.entity);
  } else if (action === Action.Resolve) resolveIncident<T>(incident, effect.entity);
  else if (action === Action.Leave) takeAway<T>(changetype<Population>(effect.subject), effect.entity, false);
  else if (action === Action.Remove) endEffectsOn<T>(changetype<Population>(effect.subject), effect.entity);
  releaseEffect(effect);
}

/** True for a rolled or delayed start whose entity went while it waited in the queue. */
function isForRemoved(start: Effect, population: Population | null): bool {
  if (!population) return false;
  return population.serial(start.entity) <= 0 && (start.site === 0 || start.due !== 0);
}
