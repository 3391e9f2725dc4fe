// Starts and resolutions wait in one queue, drained without recursion after the list that asked for them.
// An incident starts at most once a tick in a scope, so the queue always runs dry.

import { wholeTicks } from "../maths";
import { Action, clockAfter, createEffect, Effect, releaseEffect } from "./effects";
import { evaluate, Formula } from "./formula";
import { delayStart, Incident, resolveIncident, startIncident } from "./incidents";
import { program } from "./program";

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
  if (program.requests.first) drainRequests<T>();
}

export function drainRequests<T>(): void {
  const requests = program.requests;
  while (requests.first) {
    let effect = requests.take();
    while (effect) {
      const next = effect.next;
      const incident = changetype<Incident>(effect.subject);
      effect.setAsCause();
      if (effect.action === Action.Start) startIncident<T>(incident, effect.entity);
      else if (effect.action === Action.Resolve) resolveIncident<T>(incident, effect.entity);
      releaseEffect(effect);
      effect = next;
    }
  }
}
