// Ends whatever is pending on a removed entity, so that none of it reaches the next one to take its index.

import { List } from "../run/list";
import { Action, Effect, releaseEffect } from "./effects";
import { endIncident } from "./incidents";
import { Parameter } from "./parameters";
import { forgetEntity, Population } from "./populations";
import { program } from "./program";
import { Spreadable } from "./timed";

export function endEffectsOn<T>(population: Population, entity: i32): void {
  // The rest of the list that removed it may have named it again, or spawned within it.
  forgetEntity<T>(population, entity, false);
  for (let i = 0; i < population.parameters.length; i++) {
    withdrawModifiers(changetype<List<Parameter>>(population.parameters.at(i).target).at(entity));
  }
  for (let i = 0; i < population.spreadables.length; i++) {
    dropShares(changetype<Spreadable>(population.spreadables.at(i).target), entity);
  }
  for (let i = 0; i < population.piles.length; i++) {
    const pile = population.piles.at(i);
    memory.fill(pile.first + pile.bytes * entity, 0, pile.bytes);
  }
  const incidents = population.incidents;
  if (incidents.length === 0) return;
  for (let i = 0; i < incidents.length; i++) endIncident<T>(incidents.at(i), entity);
  let start = program.delayedStarts.first;
  while (start) {
    const isInScope = start.subject >= changetype<usize>(incidents) && start.subject < changetype<usize>(incidents.end);
    if (isInScope && start.entity === entity) start.action = Action.Withdrawn;
    start = start.next;
  }
}

/** Each stays in its chain, which may be any incident's, until it would have ended. */
function withdrawModifiers(parameter: Parameter): void {
  let modifier = parameter.modifiers;
  while (modifier) {
    modifier.action = Action.Withdrawn;
    modifier = modifier.older;
  }
  parameter.modifiers = null;
}

function dropShares(target: Spreadable, entity: i32): void {
  const account = target.accounts.at(entity);
  let kept: Effect | null = null;
  let share = program.shares.first;
  while (share && account.spreads > 0) {
    const next = share.next;
    if (share.subject === changetype<usize>(target) && share.entity === entity) {
      program.shares.unlink(share, kept);
      releaseEffect(share);
      account.spreads--;
    } else {
      kept = share;
    }
    share = next;
  }
}
