// Who is at each index of a kind that a run can spawn or remove. `assembly/rules/populations.ts` explains serials.

import { choose, constant, kindOf } from "./build.ts";
import { nameIn } from "./lists.ts";
import { make, type Node } from "./nodes.ts";
import type { Cell, Kind, NameList, Roster } from "./symbols.ts";

export const SERIAL_BYTES = 4;

/** The entities that the scenario declares, which have the first indexes as a run starts. */
export const declaredIn = ({ roster, entities }: Kind): number => roster?.declared ?? entities.length;

/** Negative for the rest of the tick that removed the entity, and 0 for a vacant index. */
export function serialAt({ roster }: Kind, index: number, memory: DataView): number {
  return roster ? memory.getInt32(roster.serials.value + SERIAL_BYTES * index, true) : index + 1;
}

/** An actor is a serial less 1, so a declared entity's is its first index. */
export function actorId({ id, roster, entities }: Kind, actor: number): string {
  return !roster || actor < roster.declared ? entities[actor] : `${id}_${actor - roster.declared + roster.firstNumber}`;
}

export const actorAt = (kind: Kind, index: number, memory: DataView): number =>
  Math.abs(serialAt(kind, index, memory)) - 1;

/** The id of the entity that has this index, or had it earlier in this tick. A vacant index has only its own name. */
export function idAt(kind: Kind, index: number, memory: DataView): string {
  const actor = actorAt(kind, index, memory);
  return actor < 0 ? kind.entities[index] : actorId(kind, actor);
}

/** With `kind`, the index may be a plain number. */
export const isStillThere = (index: Node, kind = kindOf(index)): Node => make("isDeclared", "truth", [index], { kind });

/** A declared entity, or `none` once it has been removed. */
export function declaredOrNone(kind: Kind, index: number): Node {
  const entity = constant(index, kind);
  return kind.roster ? choose(isStillThere(entity), entity, constant(-1, kind)) : entity;
}

/** The same, but it fails in place of `none`. */
export function declaredEntity(kind: Kind, index: number): Node {
  return kind.roster ? make("entityAt", kind, [declaredOrNone(kind, index)]) : constant(index, kind);
}

/** The index that a constant or a `declaredEntity` stands for. */
export function declaredIndexOf(node: Node): number | undefined {
  const guarded = node.op === "entityAt" && node.args[0].args[0]?.op === "isDeclared";
  const entity = guarded ? node.args[0].args[1] : node;
  return entity.op === "const" ? entity.value : undefined;
}

/** As `nameIn`, for a run under way. */
export function nameNow(list: NameList, value: number, memory: DataView): string | number {
  const { kind } = list;
  if (!kind?.roster || !(value in kind.entities)) return nameIn(list, value);
  return serialAt(kind, value, memory) === 0 ? value : idAt(kind, value, memory);
}

/** True if a name from it, looked up once the run has moved on, might be that of an earlier entity at the index. */
export const isReused = (list: NameList | undefined): boolean => list?.kind?.roster?.birth !== undefined;

/** The rosters that removing one of this kind changes. */
export function rostersWithin({ roster }: Kind): Roster[] {
  return roster ? [roster, ...roster.inner.flatMap(rostersWithin)] : [];
}

export const namersWithin = (kind: Kind): Cell[] => rostersWithin(kind).flatMap(({ namers }) => namers);

export const indexName = ({ id }: Kind, index: number): string => `${id}[${index}]`;

/** What a count over many runs calls each index. Where newcomers come and go, that is no one entity's id. */
export function namesOverRuns(kind: Kind): string[] {
  return kind.roster?.birth === undefined ? kind.entities : kind.entities.map((_, index) => indexName(kind, index));
}
