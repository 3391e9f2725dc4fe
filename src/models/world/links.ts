// Declares which entities are neighbours.

import { listOfKind } from "../../compiler/ir/lists.ts";
import { declaredIn } from "../../compiler/ir/rosters.ts";
import type { Kind } from "../../compiler/ir/symbols.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { type Path, sortedEntries } from "../../scenario/data.ts";
import { grouped } from "../../scenario/limits.ts";
import { MAX_FINDINGS, quoted } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import { checkCollectionId, kindAt } from "./piles.ts";
import type { LinkTable, World } from "./schema.ts";

type Pair = [from: number, to: number];

export function declareLinks(compilation: Compilation<World>): void {
  const { document, symbols } = compilation;
  for (const [id, table] of sortedEntries(document.links ?? {})) {
    const path = ["links", id];
    checkCollectionId(compilation, path, id);
    if (symbols.piles.some((pile) => pile.id === id))
      compilation.report({ path, atKey: true, message: `a pile is called "${id}" too; rename one` });
    const kind = kindAt(compilation, path, table.of);
    if (!kind) continue;

    const { directed = false, grid } = table;
    const reached = Array.from({ length: declaredIn(kind) }, () => new Set<number>());
    for (const [from, to] of pairsOf(compilation, path, kind, table)) {
      reached[from].add(to);
      if (!directed) reached[to].add(from);
    }
    const neighbours = reached.map((others) => [...others].sort((a, b) => a - b));
    symbols.links.set(id, { id, kind, directed, grid, neighbours });
  }
}

function pairsOf(compilation: Compilation<World>, path: Path, kind: Kind, table: LinkTable): Pair[] {
  const { pairs, grid, directed } = table;
  const refuse = (key: string | undefined, message: string): Pair[] => {
    compilation.report({ path: key ? [...path, key] : path, atKey: true, message });
    return [];
  };
  if (pairs && grid) return refuse("grid", "a link takes one of pairs, from and grid");
  if (pairs) return listedPairs(compilation, [...path, "pairs"], kind, pairs);
  if (!grid)
    return refuse(undefined, 'a link needs pairs = [["a", "b"]], from = "./sheet.csv" or grid = [width, height]');
  if (directed) return refuse("directed", "a grid's links run both ways; for one-way links, list them in pairs");

  const [width, height] = grid;
  const [needed, declared] = [width * height, declaredIn(kind)];
  if (needed !== declared) {
    const fix = `declare one entity with kind = "${kind.id}" and count = ${needed}`;
    const message = `a grid of ${width} by ${height} has ${grouped(needed)} places, and ${kind.id} has ${grouped(declared)}`;
    return refuse("grid", `${message} ${declared === 1 ? "entity" : "entities"}; ${fix}`);
  }
  return Array.from({ length: needed }, (_, place): Pair[] => [
    ...(place % width < width - 1 ? [[place, place + 1] as Pair] : []),
    ...(place + width < needed ? [[place, place + width] as Pair] : []),
  ]).flat();
}

function listedPairs(compilation: Compilation<World>, path: Path, kind: Kind, pairs: readonly string[][]): Pair[] {
  const { entities } = compilation.symbols;
  let mistakes = 0;
  // Explaining a mistake takes a search of every id.
  const refuse = (place: Path, explain: () => string): void => {
    if (mistakes++ < MAX_FINDINGS) compilation.report({ path: [...path, ...place], message: explain() });
  };
  const explainStranger = (id: string): string => {
    const other = entities.get(id)?.kind;
    if (other) return `${quoted(id)} is a ${other.id}, and this links each ${kind.id} to another`;
    if (entities.get(`${id}_0`)?.kind === kind) return `${quoted(id)} has copies; name one, such as ${id}_0`;
    return unknown(kind.id, id, listOfKind(kind).names);
  };

  return pairs.flatMap((pair, row): Pair[] => {
    const ends = pair.flatMap((id, column) => {
      const entity = entities.get(id);
      if (entity?.kind === kind) return entity.index;
      refuse([row, column], () => explainStranger(id));
      return [];
    });
    if (ends.length < 2) return [];
    if (ends[0] !== ends[1]) return [ends as Pair];
    refuse([row, 1], () => `this links ${quoted(pair[0])} to itself; a pair is two different entities`);
    return [];
  });
}
