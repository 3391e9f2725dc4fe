import { FOREVER, wholeTicks } from "../maths";
import { List } from "../run/list";
import { run } from "../run/state";
import { Note, record } from "../run/trace";
import { Action, Effect } from "./effects";
import { evaluate, Formula } from "./formula";
import { removeModifier } from "./parameters";
import { Population } from "./populations";
import { noteEnd, Prefetch, prefetchEnds } from "./prefetching";
import { program } from "./program";
import { drainRequests, request, requestResolve, runList } from "./requests";
import { Scope } from "./scopes";
import { forceChance, isSolving } from "./solving";

@unmanaged
export class Incident {
  /** One for each entity of the scope. */
  occurrences: List<Occurrence>;
  group: Group | null;
  /** Set if the entities of its scope can be removed. */
  population: Population | null;
  /** Only in a large kind. */
  readAtStart: List<Prefetch> | null;
  readAtEnd: List<Prefetch> | null;
  tally: i32;
  once: bool;
  duration: Formula;
  until: Formula;
  cooldown: Formula;
  onStart: Formula;
  whileActive: Formula;
  onTick: Formula;
  onResolve: Formula;
}

/** One incident's standing with one entity. */
@unmanaged
export class Occurrence {
  active: bool;
  /** The first clock value at which it may start: never while it is active, and then `cooledAt`. */
  readyAt: i32;
  cooledAt: i32;
  startedAt: i32;
  endsAt: i32;
  modifiers: Effect | null;
}

/** The success that leads a group, for the entity and clock value being rolled. */
@unmanaged
export class Group {
  leaderTime: f64;
  leader: Effect | null;
  entity: i32;
  clock: i32;
}

export function runIncidents<T>(): void {
  if (run.incidentsDue <= run.clock) updateIncidents<T>();
  if (run.rollsDue > run.clock) return;
  // Nothing starts until every scope has rolled, so all rolls see the same state.
  run.rollsDue = program.rollIncidents ? i32(evaluate(program.rollIncidents, 0)) : FOREVER;
  drainRequests<T>(program.rollIncidents);
}

/** Each step that finds more to come says when, so that a quiet tick scans nothing. */
function updateIncidents<T>(): void {
  const scopes = program.scopes;
  run.incidentsDue = FOREVER;
  for (let i = 0; i < scopes.length; i++) {
    if (scopes.at(i).hasOnTick) tickActive<T>(scopes.at(i));
  }
  if (program.prefetches) prefetchEnds();
  for (let i = 0; i < scopes.length; i++) resolveFinished<T>(scopes.at(i));
  startDelayed<T>();
}

function updateBy(clock: i32): void {
  run.incidentsDue = min(run.incidentsDue, clock);
}

function scheduleUpdate(incident: Incident, occurrence: Occurrence): void {
  updateBy(incident.until || incident.onTick ? 0 : occurrence.endsAt);
}

function tickActive<T>(scope: Scope): void {
  const incidents = scope.incidents;
  for (let entity = 0, end = scope.end; entity < end; entity++) {
    for (let i = 0; i < incidents.length; i++) {
      const incident = incidents.at(i);
      if (!incident.onTick) continue;
      const occurrence = incident.occurrences.at(entity);
      if (occurrence.active && occurrence.startedAt < run.clock) runList<T>(incident.onTick, entity);
    }
  }
}

function resolveFinished<T>(scope: Scope): void {
  const incidents = scope.incidents;
  if (incidents.length === 0) return;
  for (let entity = 0, end = scope.end; entity < end; entity++) {
    for (let i = 0; i < incidents.length; i++) {
      const incident = incidents.at(i);
      const occurrence = incident.occurrences.at(entity);
      if (!occurrence.active) continue;
      if (occurrence.endsAt <= run.clock || (incident.until && evaluate(incident.until, entity) !== 0)) {
        run.site = 0;
        requestResolve(incident, entity);
        drainRequests<T>(changetype<i32>(incident), entity);
      } else {
        scheduleUpdate(incident, occurrence);
        if (incident.readAtEnd && occurrence.endsAt === run.clock + 1) noteEnd(incident, entity);
      }
    }
  }
}

export function delayStart(start: Effect): void {
  program.delayedStarts.push(start);
  updateBy(start.due);
}

export function startDelayed<T>(): void {
  let effect = program.delayedStarts.take();
  while (effect) {
    const next = effect.next;
    if (effect.due <= run.clock) program.requests.push(effect);
    else delayStart(effect);
    effect = next;
  }
  drainRequests<T>(0);
}

/**
 * Takes a successful roll, whose `u` is where it fell within its chance. A group's successes race on
 * exponential clocks, which picks by weight and lets an incident that never fires change nothing.
 */
export function offerIncident(incident: Incident, entity: i32, u: f64, weight: f64): void {
  run.site = 0;
  const group = incident.group;
  if (!group) {
    request(Action.Start, incident, entity);
    return;
  }
  if (weight <= 0) return;
  const hasLeader = group.clock === run.clock && group.entity === entity;
  // The solver cannot list times. It keeps the total weight instead, and gives each newcomer its share of the lead.
  const time = isSolving() ? weight + (hasLeader ? group.leaderTime : 0) : -Math.log(u) / weight;
  if (hasLeader) {
    const leads = isSolving() ? forceChance(weight / time) : time < group.leaderTime;
    if (isSolving()) group.leaderTime = time;
    if (!leads) return;
    group.leader!.action = Action.Withdrawn;
  }
  group.leader = request(Action.Start, incident, entity);
  group.leaderTime = time;
  group.entity = entity;
  group.clock = run.clock;
}

export function startIncident<T>(incident: Incident, entity: i32): void {
  const occurrence = incident.occurrences.at(entity);
  if (run.clock < occurrence.readyAt) return;

  occurrence.active = true;
  occurrence.startedAt = run.clock;
  occurrence.readyAt = FOREVER;
  program.tallies.increment(incident.tally);
  record<T>(Note.IncidentRaised, incident.tally, entity, 0, 0);

  const duration = incident.duration ? wholeTicks(evaluate(incident.duration, entity)) : FOREVER;
  const cooldown = incident.cooldown ? wholeTicks(evaluate(incident.cooldown, entity)) : 0;
  occurrence.endsAt = run.clock + duration;
  occurrence.cooledAt = run.clock + (incident.once ? FOREVER : max(cooldown, 1));
  scheduleUpdate(incident, occurrence);

  if (incident.onStart) evaluate(incident.onStart, entity);
  run.holder = changetype<usize>(occurrence);
  if (incident.whileActive) evaluate(incident.whileActive, entity);
  if (duration === 0) {
    run.site = 0;
    requestResolve(incident, entity);
  }
}

export function resolveIncident<T>(incident: Incident, entity: i32): void {
  if (inline.always(endIncident<T>(incident, entity)) && incident.onResolve) evaluate(incident.onResolve, entity);
}

/** False if it was not active. */
export function endIncident<T>(incident: Incident, entity: i32): bool {
  const occurrence = incident.occurrences.at(entity);
  if (!occurrence.active) return false;

  occurrence.active = false;
  occurrence.readyAt = occurrence.cooledAt;
  record<T>(Note.IncidentResolved, incident.tally, entity, 0, 0);

  while (occurrence.modifiers) {
    const modifier = occurrence.modifiers!;
    occurrence.modifiers = modifier.next;
    removeModifier<T>(modifier);
  }
  return true;
}
