// Declares the piles of the world and of each kind, and what they start with.

import { sumOf } from "../../common/numbers.ts";
import type { Checker } from "../../compiler/check/checker.ts";
import { atSite, block, constant, read } from "../../compiler/ir/build.ts";
import { make, type Node } from "../../compiler/ir/nodes.ts";
import { countOffset } from "../../compiler/ir/piles.ts";
import { declaredIn } from "../../compiler/ir/rosters.ts";
import { type Cell, type Kind, lineage, type Pile } from "../../compiler/ir/symbols.ts";
import { RESERVED } from "../../compiler/syntax/statement.ts";
import { type Compilation, ONLY_AT_START } from "../../rules/compilation.ts";
import type { Gauge } from "../../rules/model.ts";
import type { FillValues } from "../../rules/starts.ts";
import { type Path, sortedEntries } from "../../scenario/data.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { quoted } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import type { Group } from "./entities.ts";
import type { PileTable, World } from "./schema.ts";

/** A formula that gives one owner's pile its first cards. */
export interface PileStart {
  owner: Kind;
  formula: number;
}

/** Consecutive designs, and the slot that says how many copies of each. */
interface Stock {
  first: number;
  count: number;
  copies: number;
  slot: Cell;
}

/** The kind that a pile's or a link's `of` names. */
export function kindAt(compilation: Compilation<World>, path: Path, id: string): Kind | undefined {
  const { kinds, entities } = compilation.symbols;
  const entity = entities.get(id);
  const message = entity
    ? `${quoted(id)} is an entity; name its kind, "${entity.kind.id}"`
    : unknown("kind", id, kinds.keys());
  if (!kinds.has(id)) compilation.report({ path: [...path, "of"], message });
  return kinds.get(id);
}

/** Piles and links stand wherever a kind does, so none may share a kind's id. */
export function checkCollectionId(compilation: Compilation<World>, path: Path, id: string): void {
  const refuse = (message: string): void => compilation.report({ path, atKey: true, message });
  if (RESERVED.has(id) || id === "all") refuse(`"${id}" is a reserved word`);
  else if (compilation.symbols.kinds.has(id)) refuse(`a kind is called "${id}" too; rename one`);
}

export function declarePiles(compilation: Compilation<World>, groups: ReadonlyMap<string, Group>): PileStart[] {
  const { document, symbols, memory } = compilation;
  const declared = [symbols.world, ...symbols.kinds.values()].flatMap((owner) => {
    const [holder, holderPath] = owner.parent ? [document.kinds[owner.id], ["kinds", owner.id]] : [document, []];
    return sortedEntries(holder.piles ?? {}).flatMap(([id, table]) => {
      const path = [...holderPath, "piles", id];
      checkCollectionId(compilation, path, id);
      if (Object.hasOwn(holder.vars, id) || Object.hasOwn(holder.params, id))
        compilation.report({ path, atKey: true, message: `a var or param is called "${id}" too; rename one` });
      const kind = kindAt(compilation, path, table.of);
      if (!kind) return [];
      if (kind.roster) {
        const message = `a pile's designs cannot be spawned or removed, and a ${kind.id} can; keep its cards in another kind`;
        compilation.report({ path: [...path, "of"], message });
      }
      const stride = Math.ceil(countOffset(kind.entities.length) / 8) * 8;
      const bytes = stride * owner.entities.length;
      const [address, sieve] = [memory.state.allocate(bytes), memory.scratch.allocate(stride)];
      const { hidden = false } = table;
      const pile: Pile = { id, kind, owner, address, bytes, stride, sieve, hidden, mostCards: 0 };
      symbols.piles.push(pile);
      return { pile, path, table, stocks: stocksOf(compilation, pile, [...path, "start"], table.start, groups) };
    });
  });

  const cardsByKind = new Map<Kind, number>();
  for (const { pile, path, stocks } of declared) {
    const cards = sumOf(stocks, ({ count, copies }) => count * copies);
    cardsByKind.set(pile.kind, (cardsByKind.get(pile.kind) ?? 0) + cards);
    if (cards <= LIMITS.cards) continue;
    const message = `this makes ${grouped(cards)} cards, and a pile is limited to ${grouped(LIMITS.cards)}`;
    compilation.report({ path: [...path, "start"], message });
  }
  return declared.flatMap(({ pile, path, table, stocks }) => {
    pile.mostCards = Math.min(cardsByKind.get(pile.kind) ?? 0, LIMITS.cards);
    if (table.refill !== undefined) pile.refill = refillOf(compilation, pile, [...path, "refill"], table.refill);
    if (stocks.length === 0) return [];
    const { owner } = pile;
    const site = { path: [...path, "start"], text: "", owner };
    const build = (checker: Checker): Node => atSite(site, block(stocks.map((one) => stock(checker, pile, one))));
    return { owner, formula: compilation.define(site, build) };
  });
}

/** A fill keeps its formula's value, and these have none to keep. */
export function pileStartFills({ memory }: Compilation, starts: readonly PileStart[]): FillValues[] {
  return starts.map(({ owner, formula }) => ({
    formula,
    first: 0,
    count: declaredIn(owner),
    target: memory.cache.allocate(8 * declaredIn(owner)),
  }));
}

/** The size of each of the world's piles. */
export function pileGauges({ symbols }: Compilation): Gauge[] {
  return symbols.piles
    .filter(({ owner }) => !owner.parent)
    .map(({ id, address }) => ({ name: `count(${id})`, read: (memory) => memory.getInt32(address.value, true) }));
}

function stock(checker: Checker, pile: Pile, { first, count, slot }: Stock): Node {
  const args = [checker.self, constant(first, pile.kind), read(slot)];
  return make("stock", "void", args, { pile, designs: count });
}

function stocksOf(
  compilation: Compilation<World>,
  { kind }: Pile,
  path: Path,
  start: PileTable["start"],
  groups: ReadonlyMap<string, Group>,
): Stock[] {
  const stockOf = (key: Path, copies: number, first: number, count: number): Stock => ({
    first,
    count,
    copies,
    slot: compilation.slot(key, copies, { role: ONLY_AT_START, compilesAlike: () => false }),
  });
  if (typeof start === "number" || (start === undefined && compilation.isDrawn(path)))
    return [stockOf(path, start ?? 0, 0, kind.entities.length)];

  const given = start ?? {};
  const drawn = [...groups.keys()].filter(
    (id) => groups.get(id)?.kind === kind && !Object.hasOwn(given, id) && compilation.isDrawn([...path, id]),
  );
  return [...sortedEntries(given), ...drawn.map((id) => [id, 0] as const)].flatMap(([id, copies]) => {
    const [group, entity] = [groups.get(id), compilation.symbols.entities.get(id)];
    if (group?.kind === kind) return stockOf([...path, id], copies, group.first, group.count);
    if (entity?.kind === kind) return stockOf([...path, id], copies, entity.index, 1);
    const other = (group ?? entity)?.kind;
    const message = other
      ? `${quoted(id)} is a ${other.id}, and this is a pile of ${kind.id}`
      : unknown(kind.id, id, kind.entities);
    compilation.report({ path: [...path, id], atKey: true, message });
    return [];
  });
}

/** The same owner's, or that of one which it lies within. */
function refillOf(compilation: Compilation<World>, pile: Pile, path: Path, id: string): Pile | undefined {
  const { piles } = compilation.symbols;
  const inReach = lineage(pile.owner).flatMap((owner) => piles.filter((other) => other.owner === owner));
  const others = inReach.filter((other) => other !== pile);
  const refill = others.find((other) => other.id === id);
  if (refill?.kind === pile.kind) return refill;

  const elsewhere = piles.find((other) => other.id === id);
  let message = unknown(
    "pile",
    id,
    others.map((other) => other.id),
  );
  if (refill) message = `${quoted(id)} is a pile of ${refill.kind.id}, and this is a pile of ${pile.kind.id}`;
  else if (id === pile.id) message = "a pile cannot refill itself; name another, such as its discards";
  else if (elsewhere) message = `each ${elsewhere.owner.id} has its own ${quoted(id)}, so this cannot tell which`;
  compilation.report({ path, message });
  return undefined;
}
