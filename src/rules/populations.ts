// The core's record of each roster: all that an entity owns, which a birth resets and a removal ends.
import type { Address, Values } from "../compiler/ir/image.ts";
import type { Cell, Kind, Roster } from "../compiler/ir/symbols.ts";
import type { Uses } from "../compiler/passes/uses.ts";
import * as core from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";

/** Call once the records of written cells are laid out. */
export function layOutPopulations(compilation: Compilation, uses: Uses): void {
  for (const kind of compilation.symbols.kinds.values())
    if (kind.roster) layOutPopulation(compilation, uses, kind, kind.roster);
}

function layOutPopulation(compilation: Compilation, uses: Uses, kind: Kind, roster: Roster): void {
  const { memory, manifest, symbols, changing } = compilation;
  const ofKind = (records: ReadonlyMap<Cell, Address>): Address[] =>
    [...records].filter(([cell]) => cell.kind === kind).map(([, record]) => record);
  const pointers = (targets: Address[]): Address =>
    memory.tables.list(
      core.Pointer,
      targets.map((target) => ({ target })),
    );
  const items = (list: Address, { size }: { size: number }): Values<typeof core.Stripe> => ({
    first: list.item(0),
    bytes: size,
  });

  // A metric such as `peak` has a cell that the kind does not list.
  const cells = new Set([...kind.cells.values(), ...[...uses.firstReads.keys()].filter((cell) => cell.kind === kind)]);
  const piles = symbols.piles
    .filter(({ owner }) => owner === kind)
    .map(({ address, stride }) => ({ first: address, bytes: stride }));
  const stripes = [
    ...[...cells].map(({ address }) => ({ first: address, bytes: 8 })),
    ...piles,
    ...ofKind(manifest.parameters).map((list) => items(list, core.Parameter)),
    ...[...symbols.incidents.values()].flatMap((one) =>
      one?.kind === kind ? items(one.occurrences, core.Occurrence) : [],
    ),
  ];
  for (const cell of roster.namers) changing.add(cell);
  roster.record.assign(core.Population, {
    census: roster.address,
    serials: roster.serials,
    parents: roster.parents,
    capacity: roster.capacity,
    indexes: kind.entities.length,
    declared: roster.declared,
    stripes: memory.tables.list(core.Stripe, stripes),
    piles: memory.tables.list(core.Stripe, piles),
    parameters: pointers(ofKind(manifest.parameters)),
    spreadables: pointers(ofKind(manifest.spreadables)),
    inner: pointers(roster.inner.map((inner) => (inner.roster as Roster).record)),
    namers: memory.tables.list(
      core.Namers,
      roster.namers.map((cell) => ({
        first: cell.address,
        count: cell.kind.entities.length,
        holders: cell.kind.roster?.record ?? 0,
        parameters: manifest.parameters.get(cell) ?? 0,
      })),
    ),
  });
}
