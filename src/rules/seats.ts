// Who plays: every entity that a choice can be put to, with the `[players]` keys that apply to it.
import { declaredIn, namesOverRuns } from "../compiler/ir/rosters.ts";
import type { Kind, Symbols } from "../compiler/ir/symbols.ts";
import { type Path, sortedEntries } from "../scenario/data.ts";
import { quoted } from "../scenario/problem.ts";
import { unknown } from "../scenario/suggest.ts";
import type { PlayerKeys } from "./choice-schema.ts";
import type { Compilation } from "./compilation.ts";

export interface Seat {
  /** The entity's, or `world`. */
  id: string;
  kind: Kind;
  index: number;
  keys: PlayerKeys;
  /** The table that gave each key. */
  origins: { [Key in keyof PlayerKeys]?: Path };
}

/** Consecutive entities. The wider a meaning, the lower its rank. */
interface Meaning {
  noun: string;
  rank: number;
  kind: Kind;
  first: number;
  count: number;
}

/** What an id may stand for: the world, a kind, the copies of an entity, or one entity. */
export function meaningsOf({ world, kinds, entities }: Symbols, id: string): Meaning[] {
  const [kind, entity, firstCopy] = [kinds.get(id), entities.get(id), entities.get(`${id}_0`)];
  const meanings: Meaning[] = [];
  if (id === "world") meanings.push({ noun: "the world", rank: 0, kind: world, first: 0, count: 1 });
  if (kind) meanings.push({ noun: "a kind", rank: 0, kind, first: 0, count: kind.entities.length });
  if (entity) meanings.push({ noun: "an entity", rank: 2, kind: entity.kind, first: entity.index, count: 1 });
  else if (firstCopy) {
    const { kind: own, index: first } = firstCopy;
    let count = 1;
    while (own.entities[first + count] === `${id}_${count}`) count++;
    const isWholeKind = own === kind && count === declaredIn(own);
    if (!isWholeKind) meanings.push({ noun: "an entity's copies", rank: 1, kind: own, first, count });
  }
  return meanings;
}

export function seatsOf(compilation: Compilation, kinds: ReadonlySet<Kind>): Map<Kind, Seat[]> {
  const { document, symbols } = compilation;
  const seats = new Map<Kind, Seat[]>();
  for (const kind of kinds)
    seats.set(
      kind,
      namesOverRuns(kind).map((id, index) => ({ id, kind, index, keys: {}, origins: {} })),
    );

  const tables = sortedEntries(document.players).flatMap(([id, keys]) => {
    const path = ["players", id];
    const meanings = meaningsOf(symbols, id);
    const message = objectionTo(id, meanings, kinds);
    if (message) compilation.report({ path, atKey: true, message });
    return message ? [] : [{ ...meanings[0], path, keys }];
  });
  for (const { kind, first, count, path, keys } of tables.sort((a, b) => a.rank - b.rank)) {
    for (const seat of seats.get(kind)?.slice(first, first + count) ?? []) {
      Object.assign(seat.keys, keys);
      for (const key of Object.keys(keys) as (keyof PlayerKeys)[]) seat.origins[key] = [...path, key];
    }
  }
  return seats;
}

function objectionTo(id: string, meanings: readonly Meaning[], kinds: ReadonlySet<Kind>): string | undefined {
  if (meanings.length > 1) return `${quoted(id)} is both ${meanings[0].noun} and ${meanings[1].noun}; rename one`;
  if (meanings.length === 0)
    return unknown(
      "player",
      id,
      [...kinds].flatMap((kind) => (kind.parent ? [kind.id, ...kind.entities.slice(0, declaredIn(kind))] : [kind.id])),
    );
  const [{ kind, rank }] = meanings;
  if (kinds.has(kind) && rank > 0 && kind.roster?.birth !== undefined)
    return `a newcomer may take this one's index, so every ${kind.id} plays alike; write [players.${kind.id}]`;
  if (kinds.has(kind)) return undefined;
  return kind.parent
    ? `no choice is put to a ${kind.id}; give one scope = "${kind.id}"`
    : 'no choice is put to the world; add one with no scope, or give a deck player = "world"';
}
