// Puts a save's effects back, through the functions by which statements make them.
import type { Site } from "../../compiler/ir/symbols.ts";
import type { Instance } from "../../engine/instance.ts";
import * as core from "../../generated/layout.ts";
import type { Compiled } from "../../rules/compile.ts";
import { quoted } from "../../scenario/problem.ts";
import { entriesOf, type ValueEntry } from "./entries.ts";
import type { Save, SavedCause, SavedEffect } from "./format.ts";
import { accountOf } from "./save-effects.ts";

/** A statement as the save records it, whether or not the scenario still has it. */
export function siteOf(cause: SavedCause, { symbols: { world } }: Compiled): Site {
  const { key = "", statement = "", entity, list } = cause ?? {};
  const path = key === "" ? [] : key.split(".").map((part) => (/^(0|[1-9]\d{0,8})$/.test(part) ? Number(part) : part));
  return {
    path,
    text: statement,
    list: list?.split("."),
    owner: entity === undefined ? world : { ...world, parent: world, entities: [entity] },
  };
}

/** Returns why it had to be dropped, if it did. */
export function addEffect(instance: Instance, compiled: Compiled, effect: SavedEffect): string | undefined {
  const gone = (noun: string, name: string): string => `the scenario no longer has the ${noun} ${quoted(name)}`;
  if (effect.type === "deal") {
    const card = compiled.symbols.cards.get(effect.card);
    if (!card) return gone("card", effect.card);
    instance.core.dealCard(card.record.value, effect.ticks);
    return undefined;
  }
  if (effect.type === "start" || effect.type === "held") {
    const incident = compiled.symbols.incidents.get(effect.incident);
    if (!incident) return gone("incident", effect.incident);
    const entity = indexIn(incident.kind.entities, effect.scope);
    if (entity === undefined) return gone("scope", effect.scope);
    if (effect.type === "start") {
      instance.core.requestStartIn(incident.record.value, entity, effect.ticks);
      return undefined;
    }
    const holder = instance.item(core.Occurrence, incident.occurrences.value, entity);
    if (!instance.view.getUint8(holder + core.Occurrence.fields.active.offset))
      return `the incident ${quoted(effect.incident)} is not active`;
    instance.setRunField("holder", holder);
  }

  const target = entriesOf(compiled).values.get(effect.target);
  if (!target) return gone("value", effect.target);
  if (effect.type === "share") return addShare(instance, compiled, target, effect);
  if (!target.parameter) return `${quoted(target.name)} no longer takes a modifier`;
  if (effect.type === "held") instance.core.holdModifier(target.parameter, effect.add, effect.multiply);
  else instance.core.modifyFor(target.parameter, effect.add, effect.multiply, effect.ticks);
  return undefined;
}

const indices = new WeakMap<readonly string[], Map<string, number>>();

function indexIn(ids: readonly string[], id: string): number | undefined {
  if (!indices.has(ids)) indices.set(ids, new Map(ids.map((one, index) => [one, index])));
  return indices.get(ids)?.get(id);
}

function addShare(
  instance: Instance,
  { manifest }: Compiled,
  { name, cell, index }: ValueEntry,
  { amount, ticks }: { amount: number; ticks: number },
): string | undefined {
  const spreadable = manifest.spreadables.get(cell);
  if (!spreadable) return `${quoted(name)} can no longer be changed`;
  instance.core.spreadOver(spreadable.value, index, amount * ticks, ticks);
  // Dividing again could round otherwise.
  const share = instance.field(core.Chain, instance.programField("shares"), "last");
  instance.view.setFloat64(share + core.Effect.fields.amount.offset, amount, true);
  return undefined;
}

/** The sums that depend on effects which have come and gone. Call it once the effects are back. */
export function restoreSums(instance: Instance, compiled: Compiled, { spreads, totals }: Save): void {
  const { view } = instance;
  const { values } = entriesOf(compiled);
  for (const [name, { goal, written }] of Object.entries(spreads)) {
    const target = values.get(name);
    if (!target || !compiled.manifest.spreadables.has(target.cell)) continue;
    const account = accountOf(instance, compiled, target);
    view.setFloat64(account + core.Account.fields.goal.offset, goal, true);
    view.setFloat64(account + core.Account.fields.written.offset, written, true);
  }
  const { added, multiplied, undoneSinceFold, base } = core.Parameter.fields;
  for (const [name, { add, multiply, undone }] of Object.entries(totals)) {
    const parameter = values.get(name)?.parameter;
    if (!parameter || instance.field(core.Parameter, parameter, "count") <= core.ALWAYS_FOLDED) continue;
    view.setFloat64(parameter + added.offset, add, true);
    view.setFloat64(parameter + multiplied.offset, multiply, true);
    view.setInt32(parameter + undoneSinceFold.offset, undone, true);
    instance.core.setBase(parameter, view.getFloat64(parameter + base.offset, true));
  }
}
