// Who exists, for each kind that a run can spawn or remove. The rest of a save is made and read under the names that
// the indexes have in a fresh start, so these two steps change those to and from the ids of whoever is there now.

import { actorId, idAt, SERIAL_BYTES, serialAt } from "../../compiler/ir/rosters.ts";
import type { Kind, Roster } from "../../compiler/ir/symbols.ts";
import { parentAt } from "../../engine/births.ts";
import type { Instance } from "../../engine/instance.ts";
import { Census } from "../../generated/layout.ts";
import type { Compiled } from "../../rules/compile.ts";
import { type Problem, quoted } from "../../scenario/problem.ts";
import { entriesOf, placeOfValue } from "./entries.ts";
import { encode } from "./fields.ts";
import { type Save, saveError } from "./format.ts";
import { emptyPile } from "./piles.ts";

type SavedRoster = NonNullable<Save["rosters"]>[string];
type Rostered = Kind & { roster: Roster };
/** Null for one that is gone. An id that it lacks stays as it is. */
type Renaming = Map<string, string | null>;

/** Where a key holds an entity's id: `entities.ID.hp`, `incidents.burn.ID`, and `peak.0 of entities.ID`. */
const IN_NAME = /(?<=^entities\.)[^.]+(?=\.[^.]+$)/;
const IN_RECORD = /(?<=^incidents\.[^.]+\.)[^.]+$/;
const IN_FIELD = /(?<= of entities\.)[^.]+$/;

const rosteredIn = ({ symbols }: Compiled): Rostered[] =>
  [...symbols.kinds.values()].filter((kind): kind is Rostered => kind.roster !== undefined);

const censusField = ({ address }: Roster, field: keyof typeof Census.fields): number =>
  address.value + Census.fields[field].offset;

function renamed(save: Save, names: Renaming): Save {
  const rename = (key: string, pattern = IN_NAME): string | null => {
    const id = pattern.exec(key)?.[0];
    const name = id === undefined ? undefined : names.get(id);
    return name === undefined ? key : name && key.replace(pattern, () => name);
  };
  const keys = <T>(table: Record<string, T>, pattern?: RegExp, map = (value: T): T => value): Record<string, T> =>
    Object.fromEntries(
      Object.entries(table ?? {}).flatMap(([key, value]) => {
        const name = rename(key, pattern);
        return name === null ? [] : [[name, map(value)]];
      }),
    );
  const effects = save.effects.map((effect) => ({
    ...effect,
    ...("target" in effect && { target: rename(effect.target) ?? "" }),
    ...("scope" in effect && names.has(effect.scope) && { scope: names.get(effect.scope) ?? "" }),
  }));
  const records = Object.entries(keys(save.records, IN_RECORD, (fields) => keys(fields, IN_FIELD)));
  return {
    ...save,
    values: keys(save.values),
    records: Object.fromEntries(records.filter(([, fields]) => Object.keys(fields).length > 0)),
    ...(save.piles && { piles: keys(save.piles) }),
    effects,
    spreads: keys(save.spreads),
    totals: keys(save.totals),
  };
}

export function withRosters(save: Save, compiled: Compiled, instance: Instance): Save {
  const kinds = rosteredIn(compiled);
  if (kinds.length === 0) return save;
  const { view } = instance;
  const exists = (kind: Kind, index: number): boolean => serialAt(kind, index, view) > 0;

  const values = { ...save.values };
  for (const entry of entriesOf(compiled).values.values()) {
    const { cell, index, name, domain } = entry;
    const raw = view.getFloat64(placeOfValue(entry, new Uint8Array(view.buffer)), true);
    // A fresh start says nothing of a newcomer, so all its values are saved.
    const isNew = serialAt(cell.kind, index, view) > index + 1;
    if (isNew && Number.isFinite(raw)) values[name] = encode(entry, raw);
    const named = domain.of?.kind;
    if (named?.roster && raw in named.entities && Object.hasOwn(values, name))
      values[name] = exists(named, raw) ? idAt(named, raw, view) : raw;
  }
  const names: Renaming = new Map(
    kinds.flatMap((kind) =>
      kind.entities.map((name, index) => [name, exists(kind, index) ? idAt(kind, index, view) : null]),
    ),
  );
  const rosters = kinds.map((kind) => [kind.id, savedRoster(kind, instance)]);
  return { ...renamed({ ...save, values }, names), rosters: Object.fromEntries(rosters) };
}

function savedRoster(kind: Rostered, instance: Instance): SavedRoster {
  const { view } = instance;
  const { roster, entities } = kind;
  const outer = kind.parent as Kind;
  const serials = entities.map((_, index) => serialAt(kind, index, view));
  const isThisTick = view.getInt32(censusField(roster, "clock"), true) === instance.runField("clock");
  return {
    next: view.getInt32(censusField(roster, "lastSerial"), true) - roster.declared + roster.firstNumber,
    newcomers: serials.flatMap((serial, index) => {
      if (serial <= roster.declared) return [];
      const within = outer.parent && { within: idAt(outer, parentAt(kind, index, view), view) };
      return { id: actorId(kind, serial - 1), index, ...within };
    }),
    removed: entities.slice(0, roster.declared).filter((_, index) => serials[index] !== index + 1),
    vacated: serials.flatMap((serial, index) => (serial < 0 && isThisTick ? index : [])),
  };
}

/** Brings each roster up to date in a fresh start, and gives the save under the names of that start. */
export function restoreRosters(save: Save, compiled: Compiled, instance: Instance, repairs: Problem[]): Save {
  const kinds = rosteredIn(compiled);
  const names: Renaming = new Map();
  const indexes = new Map<string, { kind: Kind; index: number }>(compiled.symbols.entities);
  for (const id of Object.keys(save.rosters ?? {}).filter((id) => !kinds.some((kind) => kind.id === id))) {
    repairs.push({
      key: `rosters.${id}`,
      message: "the scenario no longer spawns or removes these, so they start afresh",
    });
    for (const newcomer of save.rosters?.[id].newcomers ?? []) names.set(newcomer.id, null);
  }
  if (kinds.length === 0 && names.size === 0) return save;
  for (const kind of kinds) {
    const saved = save.rosters && Object.hasOwn(save.rosters, kind.id) ? save.rosters[kind.id] : undefined;
    if (!saved) continue;
    restoreRoster(kind, saved, instance, { names, indexes, repairs });
    const vacant = [...kind.entities.keys()].filter((index) => serialAt(kind, index, instance.view) <= 0);
    for (const pile of compiled.symbols.piles.filter(({ owner }) => owner === kind))
      for (const index of vacant) emptyPile(pile, index, instance.view);
  }

  const restored = renamed(save, names);
  for (const [name, stored] of Object.entries(restored.values)) {
    const named = entriesOf(compiled).values.get(name)?.domain.of?.kind;
    if (!named || typeof stored !== "string" || !names.has(stored)) continue;
    const found = indexes.get(stored);
    restored.values[name] = found?.kind === named ? found.index : "none";
  }
  return restored;
}

interface Restoring {
  names: Renaming;
  /** Of those that exist so far, by id. */
  indexes: Map<string, { kind: Kind; index: number }>;
  repairs: Problem[];
}

function restoreRoster(kind: Rostered, saved: SavedRoster, instance: Instance, restoring: Restoring): void {
  const { roster, entities } = kind;
  const { names, indexes, repairs } = restoring;
  const key = `rosters.${kind.id}`;
  const outer = kind.parent as Kind;
  const serials = entities.map((_, index) => (index < roster.declared ? index + 1 : 0));
  const parents = entities.map((_, index) => kind.parents[index] ?? 0);
  const removed = new Set(saved.removed);
  for (const [index, id] of entities.slice(0, roster.declared).entries()) {
    if (!removed.has(id) && !(outer.roster && names.get(outer.entities[parents[index]]) === null)) continue;
    serials[index] = 0;
    names.set(id, null);
    indexes.delete(id);
  }
  const declaredLost = roster.declared - serials.filter(Boolean).length;

  let [living, lastNumber, spare] = [roster.declared - declaredLost, saved.next - 1, 0];
  const wanted = new Set(saved.newcomers.map(({ index }) => index));
  const born: number[] = [];
  for (const { id, index: own, within } of saved.newcomers) {
    const number = id.startsWith(`${kind.id}_`) ? Number(id.slice(kind.id.length + 1)) : Number.NaN;
    if (!(Number.isInteger(number) && number >= 0 && number < saved.next) || names.has(id))
      throw saveError([{ key, message: `${quoted(id)} is not the id of one more newcomer` }]);
    const parent = outer.parent ? indexes.get(within ?? "") : { kind: outer, index: 0 };
    if (living >= roster.capacity || roster.birth === undefined || parent?.kind !== outer) {
      repairs.push({ key, message: `the scenario no longer has a place for ${quoted(id)}, so it is dropped` });
      names.set(id, null);
      continue;
    }
    while (serials[own] !== 0 && spare < entities.length - 1 && (serials[spare] !== 0 || wanted.has(spare))) spare++;
    const index = serials[own] === 0 ? own : serials[spare] === 0 ? spare : serials.indexOf(0);
    // An edit may have declared an entity with this id, and then the newcomer takes another.
    const isTaken = number < roster.firstNumber;
    if (isTaken) lastNumber = Math.max(lastNumber + 1, roster.firstNumber);
    const kept = isTaken ? lastNumber : number;
    [serials[index], parents[index]] = [kept - roster.firstNumber + roster.declared + 1, parent.index];
    names.set(id, entities[index]);
    indexes.set(id, { kind, index });
    born.push(index);
    living++;
  }
  for (const index of saved.vacated) if (serials[index] === 0) serials[index] = -1;

  const { view } = instance;
  for (const index of entities.keys()) {
    view.setInt32(roster.serials.value + SERIAL_BYTES * index, serials[index], true);
    view.setInt32(roster.parents.value + SERIAL_BYTES * index, parents[index], true);
  }
  const lastSerial = roster.declared + Math.max(0, lastNumber + 1 - roster.firstNumber);
  const end = serials.findLastIndex(Boolean) + 1;
  const counts = {
    lastSerial,
    lastSettled: lastSerial,
    declaredLost,
    end,
    firstVacant: 0,
    clock: instance.runField("clock"),
  };
  for (const [field, count] of Object.entries(counts))
    view.setInt32(censusField(roster, field as keyof typeof counts), count, true);
  view.setFloat64(censusField(roster, "living"), living, true);
  view.setUint8(censusField(roster, "hasRemoved"), 1);
  // The saved values replace all of this, but for those that an edit has added.
  for (const index of born) instance.peek(roster.birth as number, index);
}
