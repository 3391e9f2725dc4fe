// What a loop goes through: the entities of a kind, an entity's neighbours, or the cards of a pile.

import { get, kindOf } from "../ir/build.ts";
import type { Address } from "../ir/image.ts";
import type { Local, Loop, Node } from "../ir/nodes.ts";
import { COUNT_BYTES, countOffset, isPile, totalOffset } from "../ir/piles.ts";
import { ancestorsOf, type Kind, type Link, type Pile, type Roster } from "../ir/symbols.ts";
import type { FunctionEmitter } from "./function.ts";
import { actorOf, censusField, exists, isDeclared, parentOf, serialOf } from "./rosters.ts";
import { reportValues } from "./solving.ts";
import { type Code, copyMemory, f64, I32, i32, i64, loopWhile, select, times, ZERO } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

export type Covering = Omit<Loop, "entity"> & Pick<Node, "args">;

export interface Coverage {
  /** Runs first. After it, the other parts are cheap to repeat. */
  setup: Code;
  from: Code;
  to: Code;
  /** Set if it is always the first so many of their kind. */
  count?: number;
  /** Ask for each position once, in order. */
  entityAt(position: Code): Code;
  /** Whether the entity at a position counts, as its turn comes. All do without it. */
  includes?(entity: Code): Code;
  /** For a trial: reports what it holds. */
  state?: Code;
}

export const ONE: Code = i32.const(1);
/** Up to this many bytes, loads and stores beat a call to copy memory. */
const SHORT_COPY = 128;

/** The offset of this entity's item, from a node that is evaluated once. */
export function heldOffset(out: FunctionEmitter, entity: Node, itemBytes: number): { setup: Code; offset: Code } {
  if (entity.args.length === 0) return { setup: [], offset: out.offsetOf(entity, itemBytes) };
  const offset = out.temporary(I32);
  return { setup: offset.set(out.offsetOf(entity, itemBytes)), offset: offset.get };
}

/** Group i is `members[starts[i]]` up to `members[starts[i + 1]]`. */
export function layOutGroups(
  { target }: FunctionEmitter,
  groups: readonly number[][],
): Record<"starts" | "members", Address> {
  const firsts = [0];
  for (const group of groups) firsts.push(firsts[firsts.length - 1] + group.length);
  return { starts: target.memory.tables.integers(firsts), members: target.memory.tables.integers(groups.flat()) };
}

function grouped(out: FunctionEmitter, holder: Node, { starts, members }: ReturnType<typeof layOutGroups>): Coverage {
  const { setup, offset } = heldOffset(out, holder, 4);
  return {
    setup,
    from: i32.load(starts, offset),
    to: i32.load(starts.plus(4), offset),
    entityAt: (position) => i32.load(members, times(position, 4)),
  };
}

/** The entity of `outer` that holds one of `kind`. */
export function ancestorOf(out: FunctionEmitter, kind: Kind, outer: Kind, entity: Code): Code {
  if (kind === outer) return entity;
  if (kind.roster) return ancestorOf(out, kind.parent as Kind, outer, parentOf(kind.roster, entity));
  const table = out.target.shared(kind, outer, () => out.target.memory.tables.integers(ancestorsOf(kind, outer)));
  return i32.load(table, times(entity, 4));
}

function members(out: FunctionEmitter, kind: Kind, holder: Node): Coverage {
  const [outer, { roster }] = [kindOf(holder), kind];
  if (roster && (roster.birth !== undefined || !outer.parent)) return present(out, kind, roster, holder);
  const count = kind.entities.length;
  if (!outer.parent) return { setup: [], from: ZERO, to: i32.const(count), count, entityAt: (position) => position };
  const table = out.target.shared(outer, kind, () => {
    const groups: number[][] = outer.entities.map(() => []);
    for (const [index, ancestor] of ancestorsOf(kind, outer).entries()) groups[ancestor].push(index);
    return layOutGroups(out, groups);
  });
  return { ...grouped(out, holder, table), includes: roster && ((entity) => exists(roster, entity)) };
}

/** Those that exist, and were born before the loop began. */
function present(out: FunctionEmitter, kind: Kind, roster: Roster, holder: Node): Coverage {
  const outer = kindOf(holder);
  const [newest, parent] = [out.temporary(I32), outer.parent && out.temporary(I32)];
  const isPresent = (entity: Code): Code => i32.below(i32.sub(serialOf(roster, entity), ONE), newest.get);
  return {
    setup: [parent ? parent.set(out.emit(holder)) : [], newest.set(censusField(roster, "lastSerial"))],
    from: ZERO,
    to: censusField(roster, "end"),
    entityAt: (position) => position,
    includes: (entity) =>
      parent ? i32.and(isPresent(entity), i32.eq(ancestorOf(out, kind, outer, entity), parent.get)) : isPresent(entity),
    state: callCore("trialValue", f64.fromI32(newest.get)),
  };
}

/** Only declared entities have links, so a newcomer takes over none with its index. */
function neighbours(out: FunctionEmitter, link: Link, holder: Node): Coverage {
  const { roster, entities } = link.kind;
  const table = out.target.shared(link, "neighbours", () =>
    layOutGroups(
      out,
      entities.map((_, index) => link.neighbours[index] ?? []),
    ),
  );
  if (!roster) return grouped(out, holder, table);
  const own: Local = { type: link.kind };
  const [entity, all] = [out.variable(own), grouped(out, get(own), table)];
  return {
    ...all,
    setup: entity.set(out.emit(holder)),
    to: select(all.to, all.from, i32.eq(actorOf(roster, entity.get), entity.get)),
    includes: (neighbour) => isDeclared(roster, neighbour),
  };
}

/** Of one design, in a row of this pile's form. `design` may be worked out twice. */
export function copiesIn(out: FunctionEmitter, pile: Pile, row: Address, offset: Code, design: Code): Code {
  if (!out.addsUp(pile)) return i32.load(row.plus(countOffset(0)), i32.add(offset, times(design, COUNT_BYTES)));
  const [through, before] = [0, -1].map((back) =>
    i32.loadShort(row.plus(totalOffset(back)), i32.add(offset, times(design, 2))),
  );
  return i32.sub(through, before);
}

/** Each copy that is there as the loop begins, by design. */
function copies(out: FunctionEmitter, pile: Pile, owner: Node): Coverage {
  const { address, stride } = pile;
  const snapshot = out.target.memory.scratch.allocate(stride);
  const [row, design, left] = [out.temporary(I32), out.temporary(I32), out.temporary(I32)];
  const copyWord = (_: unknown, word: number): Code =>
    i64.store(snapshot.plus(8 * word), i64.load(address.plus(8 * word), row.get));
  const nextDesign = [design.set(i32.add(design.get, ONE)), left.set(copiesIn(out, pile, snapshot, ZERO, design.get))];
  return {
    setup: [
      row.set(out.offsetOf(owner, stride)),
      stride <= SHORT_COPY
        ? Array.from({ length: stride / 8 }, copyWord)
        : copyMemory(snapshot, address, stride, row.get),
      design.set(i32.const(-1)),
      left.set(ZERO),
    ],
    from: ZERO,
    to: i32.load(snapshot),
    entityAt: () => [loopWhile(i32.eqz(left.get), nextDesign), left.set(i32.sub(left.get, ONE)), design.get],
    state: reportValues(out, [snapshot, stride / 8, 8].map(i32.const)),
  };
}

export function coverage(out: FunctionEmitter, { kind, over, args: [holder] }: Covering): Coverage {
  if (!over) return members(out, kind, holder);
  return isPile(over) ? copies(out, over, holder) : neighbours(out, over, holder);
}
