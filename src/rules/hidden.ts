// Groups the hidden piles into the pools that a search deals again.
import { groupBy } from "../common/collections.ts";
import type { Address } from "../compiler/ir/image.ts";
import { rowOf } from "../compiler/ir/piles.ts";
import { ancestorsOf, type Kind, lineage } from "../compiler/ir/symbols.ts";
import * as core from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";

export class HiddenPiles {
  /** Undefined if no pile is hidden. */
  readonly pools: Address | undefined;
  readonly #compilation: Compilation;
  /** By the kind and the index of their owner. */
  readonly #records = new Map<Kind, Address[][]>();

  constructor(compilation: Compilation) {
    const { symbols, memory } = compilation;
    this.#compilation = compilation;
    const rows = symbols.piles
      .filter(({ hidden }) => hidden)
      .flatMap((pile) => pile.owner.entities.map((_, owner) => ({ pile, owner })));
    const groups = groupBy(rows, ({ pile, owner }) =>
      pile.hidden === "own" ? `${pile.kind.id} ${pile.owner.id} ${owner}` : pile.kind.id,
    );
    const pools = [...groups.values()].map((members) => {
      const piles = memory.tables.list(
        core.HiddenPile,
        members.map(({ pile, owner }) => ({ row: rowOf(pile, owner) })),
      );
      for (const [place, { pile, owner }] of members.entries()) {
        const byOwner = this.#records.get(pile.owner) ?? pile.owner.entities.map(() => []);
        this.#records.set(pile.owner, byOwner);
        byOwner[owner].push(piles.item(place, core.HiddenPile.size));
      }
      const [{ pile }] = members;
      return { piles, designs: pile.kind.entities.length, spare: pile.sieve };
    });
    this.pools = pools.length > 0 ? memory.tables.list(core.Pool, pools) : undefined;
  }

  /** Its own, those of the entities that it lies within, and those of the entities within it. Nobody knows the world's. */
  knownTo(kind: Kind, index: number): Address {
    const known = [...this.#records].flatMap(([owner, byOwner]) => {
      if (!owner.parent || !kind.parent) return [];
      if (owner === kind) return byOwner[index];
      const inner = [kind, owner].find((one) => lineage(one).includes(one === kind ? owner : kind));
      if (inner?.roster?.birth !== undefined) {
        const message = `a search cannot tell which hidden piles a ${kind.id} knows, if each ${inner.id} is spawned within another entity`;
        if (index === 0) this.#compilation.report({ path: ["kinds", inner.id, "capacity"], message });
        return [];
      }
      if (lineage(kind).includes(owner)) return byOwner[ancestorsOf(kind, owner)[index]];
      if (!lineage(owner).includes(kind)) return [];
      return ancestorsOf(owner, kind).flatMap((holder, place) => (holder === index ? byOwner[place] : []));
    });
    return this.#compilation.memory.tables.list(
      core.KnownPile,
      known.map((pile) => ({ pile })),
    );
  }
}
