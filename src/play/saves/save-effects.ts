// The effects that are pending, by what they do and not by the statement that made them.

import type { Address, Shape } from "../../compiler/ir/image.ts";
import { actorId } from "../../compiler/ir/rosters.ts";
import { addressOf, type Cell, DROPPED } from "../../compiler/ir/symbols.ts";
import type { Instance } from "../../engine/instance.ts";
import * as core from "../../generated/layout.ts";
import type { Compiled } from "../../rules/compile.ts";
import { dotted } from "../../scenario/data.ts";
import { entriesOf, type ValueEntry } from "./entries.ts";
import type { Save, SavedCause, SavedEffect } from "./format.ts";

export function causeOf({ sites }: Compiled, { site, actor }: { site: number; actor: number }): { cause?: SavedCause } {
  if (site === 0) return {};
  const { path, text, owner, list } = sites[site];
  return {
    cause: {
      key: dotted(path),
      statement: text,
      ...(owner.parent && { entity: actorId(owner, actor) }),
      ...(list && { list: dotted(list) }),
    },
  };
}

export function accountOf(instance: Instance, { manifest }: Compiled, { cell, index }: ValueEntry): number {
  const spreadable = (manifest.spreadables.get(cell) as Address).value;
  return instance.item(core.Account, instance.field(core.Spreadable, spreadable, "accounts"), index);
}

type Holder = { incident: string; scope: string };

/** In an order that, played again, puts each in its place in its own chain and among its parameter's modifiers. */
function pendingEffects(instance: Instance, { symbols }: Compiled): [effect: number, holder?: Holder][] {
  const [before, holders] = [new Map<number, number>(), new Map<number, Holder>()];
  const follow = (first: number): number[] => {
    const chain: number[] = [];
    for (let effect = first; effect; effect = instance.field(core.Effect, effect, "next")) chain.push(effect);
    return chain.filter((effect) => instance.field(core.Effect, effect, "action") !== core.Action.Withdrawn);
  };
  const add = (oldestFirst: number[]): void => {
    for (const [place, effect] of oldestFirst.entries()) before.set(effect, oldestFirst[place - 1]);
  };

  const membersOf = (chain: number): number[] => follow(instance.field(core.Chain, chain, "first"));
  const turnOf = (effect: number): number => instance.field(core.Effect, effect, "turn");
  const timed = [instance.programField("shares"), instance.programField("timedModifiers")].flatMap(membersOf);
  add(timed.sort((a, b) => (turnOf(a) - turnOf(b)) | 0));
  add(membersOf(instance.programField("delayedStarts")));
  for (const deck of instance.items(core.Deck, instance.programField("decks")))
    add(membersOf(instance.field(core.Deck, deck, "dealt")));
  for (const [incident, symbol] of symbols.incidents) {
    if (symbol === DROPPED) continue;
    for (const [index, scope] of symbol.kind.entities.entries()) {
      const occurrence = instance.item(core.Occurrence, symbol.occurrences.value, index);
      const held = follow(instance.field(core.Occurrence, occurrence, "modifiers"));
      for (const effect of held) holders.set(effect, { incident, scope });
      add(held.reverse());
    }
  }

  const isModifier = (effect: number): boolean =>
    instance.field(core.Effect, effect, "action") === core.Action.Modifier;
  const older = (effect: number): number => (isModifier(effect) ? instance.field(core.Effect, effect, "older") : 0);
  // Thousands of modifiers may wait on each other, which would be too deep to recurse through.
  const [ordered, stack] = [new Set<number>(), [...before.keys()].reverse()];
  while (stack.length > 0) {
    const effect = stack[stack.length - 1];
    const needed = [before.get(effect), older(effect)].find((other) => other && !ordered.has(other));
    if (needed) stack.push(needed);
    else ordered.add(stack.pop() as number);
  }
  return [...ordered].map((effect) => [effect, holders.get(effect)]);
}

export function listEffects(instance: Instance, compiled: Compiled): Pick<Save, "effects" | "spreads" | "totals"> {
  const { byAddress } = entriesOf(compiled);
  const spreadCells = new Map([...compiled.manifest.spreadables].map(([cell, record]) => [record.value, cell]));
  const [spreads, totals] = [new Map<string, Save["spreads"][string]>(), new Map<string, Save["totals"][string]>()];
  const clock = instance.runField("clock");
  const number = <S extends Shape>(shape: S, address: number, name: keyof S["fields"] & string): number =>
    instance.view.getFloat64(address + shape.fields[name].offset, true) + 0;

  const effects = pendingEffects(instance, compiled).map(([effect, holder]): SavedEffect => {
    const [action, subject, entity, due, site, actor] = (
      ["action", "subject", "entity", "due", "site", "actor"] as const
    ).map((name) => instance.field(core.Effect, effect, name));
    const [cause, amount] = [causeOf(compiled, { site, actor }), number(core.Effect, effect, "amount")];

    if (action === core.Action.Share) {
      const target = byAddress.get(addressOf(spreadCells.get(subject) as Cell, entity).value) as ValueEntry;
      const account = accountOf(instance, compiled, target);
      spreads.set(target.name, {
        goal: number(core.Account, account, "goal"),
        written: number(core.Account, account, "written"),
      });
      return { type: "share", target: target.name, amount, ticks: due - clock, ...cause };
    }
    if (action === core.Action.Modifier) {
      const { name } = byAddress.get(instance.field(core.Parameter, subject, "slot")) as ValueEntry;
      if (instance.field(core.Parameter, subject, "count") > core.ALWAYS_FOLDED) {
        const [add, multiply] = [
          number(core.Parameter, subject, "added"),
          number(core.Parameter, subject, "multiplied"),
        ];
        totals.set(name, { add, multiply, undone: instance.field(core.Parameter, subject, "undoneSinceFold") });
      }
      const modifier = { target: name, add: amount, multiply: number(core.Effect, effect, "factor"), ...cause };
      return holder ? { type: "held", ...modifier, ...holder } : { type: "modifier", ...modifier, ticks: due - clock };
    }

    const ticks = Math.max(due - Math.max(clock, 1), 0);
    if (action === core.Action.Deal)
      return { type: "deal", card: compiled.tallied[instance.field(core.Card, subject, "tally")].id, ticks, ...cause };
    const incident = compiled.tallied[instance.field(core.Incident, subject, "tally")].id;
    const scope = compiled.symbols.incidents.get(incident)?.kind.entities[entity] as string;
    return { type: "start", incident, scope, ticks, ...cause };
  });
  return { effects, spreads: Object.fromEntries(spreads), totals: Object.fromEntries(totals) };
}
