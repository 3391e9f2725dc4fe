// What a replay tells of births and removals.

import { actorAt, idAt, SERIAL_BYTES } from "../compiler/ir/rosters.ts";
import { addressOf, type Kind, type Roster, type Symbols } from "../compiler/ir/symbols.ts";
import { Note } from "../generated/layout.ts";
import type { TraceEvent, TraceNote } from "../rules/model.ts";
import { inLanguage } from "../scenario/fields.ts";

export const isRosterNote = (kind: number): boolean => kind === Note.Spawned || kind === Note.Removed;

/** The kind whose population lies at this address. */
export function kindAt({ kinds }: Symbols, address: number): Kind {
  return [...kinds.values()].find(({ roster }) => roster?.record.value === address) as Kind;
}

export function parentAt({ roster }: Kind, index: number, memory: DataView): number {
  return memory.getInt32((roster as Roster).parents.value + SERIAL_BYTES * index, true);
}

/** What a story calls the entity at this index. */
export function titleAt(kind: Kind, index: number, memory: DataView, language: string): string {
  return inLanguage(kind.names?.[actorAt(kind, index, memory)], language) ?? idAt(kind, index, memory);
}

export function birthOrRemoval(
  symbols: Symbols,
  { kind: note, subject, detail: index }: TraceNote,
  memory: DataView,
  language: string,
): TraceEvent {
  const kind = kindAt(symbols, subject);
  const event = { id: idAt(kind, index, memory), kind: kind.id, index };
  if (note === Note.Removed)
    return { type: "remove", ...event, text: `${titleAt(kind, index, memory, language)} is removed.` };

  const [outer, parent] = [kind.parent as Kind, parentAt(kind, index, memory)];
  const values = [...kind.cells].map(([name, cell]) => [name, memory.getFloat64(addressOf(cell, index).value, true)]);
  return {
    type: "spawn",
    ...event,
    ...(outer.parent && { within: idAt(outer, parent, memory) }),
    values: Object.fromEntries(values),
    text: `${event.id} appears${outer.parent ? ` in ${titleAt(outer, parent, memory, language)}` : ""}.`,
  };
}
