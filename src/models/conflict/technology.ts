// Lays technology cards out as the core's records. A card's draws become the run's inputs.

import type { Address } from "../../compiler/ir/image.ts";
import { Stage } from "../../compiler/ir/symbols.ts";
import { Uses } from "../../compiler/passes/uses.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation, Draw, Slot } from "../../rules/compilation.ts";
import { idsOf, numbersOf } from "../../rules/records.ts";
import { dotted, type Path, valueAt } from "../../scenario/data.ts";
import { type Conflict, TRAITS } from "./schema.ts";

export function bindTechnology(compilation: Compilation<Conflict>): Address {
  const { document, memory } = compilation;
  const ids = idsOf(document.technology);
  const draws = new Map(ids.map((id): [string, Draw[]] => [id, []]));

  /** A number or a draw of one card, wherever it is first asked for. */
  const amountAt = (path: Path, address?: Address): Address => {
    const name = dotted(path);
    const source = valueAt(document, path) as number | string;
    if (!compilation.slots.has(name)) {
      compilation.slot(path, typeof source === "number" ? source : 0, { address });
      const slot = compilation.slots.get(name) as Slot;
      if (typeof source === "string") draws.get(`${path[1]}`)?.push({ name, slot, path, source });
    }
    return (compilation.slots.get(name) as Slot).cell.address;
  };
  const countersOf = (card: string, trait: string): Address => {
    const counters = ids.flatMap((id, by) => {
      const all = ["technology", id, "counters", card];
      const path = [[...all, trait], all].find((one) => ["number", "string"].includes(typeof valueAt(document, one)));
      return path ? [{ by, share: amountAt(path) }] : [];
    });
    return memory.tables.list(core.Counter, counters);
  };

  const list = memory.state.emptyList(ids.length, core.Technology.size);
  const offsets = numbersOf(core.Traits, list);
  for (const [index, id] of ids.entries()) {
    const record = list.item(index, core.Technology.size);
    const traits = TRAITS.filter(
      (trait) =>
        document.technology[id].effects[trait] !== undefined ||
        compilation.isDrawn(["technology", id, "effects", trait]),
    );
    const boosts = memory.state.emptyList(traits.length, core.Boost.size);
    record.assign(core.Technology, { boosts });
    amountAt(["technology", id, "upkeep"], record.plus(core.Technology.fields.upkeep.offset));
    for (const [place, trait] of traits.entries()) {
      const boost = boosts.item(place, core.Boost.size);
      amountAt(["technology", id, "effects", trait], boost.plus(core.Boost.fields.amount.offset));
      boost.assign(core.Boost, {
        trait: (offsets.get(trait) as Address).offset - list.offset,
        counters: countersOf(id, trait),
      });
    }
  }

  // Queued twice over, so that every statement has been built and it is known which cards one may grant.
  compilation.onceDeclared(() => compilation.onceDeclared(() => keepDrawsInPlay(compilation, draws)));
  return list;
}

/** A card that nobody can have would only clutter the inputs. Its draws are still checked for mistakes. */
function keepDrawsInPlay(compilation: Compilation<Conflict>, draws: ReadonlyMap<string, Draw[]>): void {
  const { document, symbols, functions } = compilation;
  const { written } = new Uses(functions);
  const held = new Set(Object.values(document.factions).flatMap(({ technology }) => technology));
  for (const [id, own] of draws) {
    const flag = symbols.kinds.get("faction")?.cells.get(`has.${id}`);
    if (held.has(id) || (flag && written.has(flag))) compilation.ownDraws.push(...own);
    else for (const { path, source } of own) compilation.defineQuantity({ path, stage: Stage.Drawing }, `${source}`);
  }
}
