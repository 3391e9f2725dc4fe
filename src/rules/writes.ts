// Writes that no statement of the scenario makes, and the core's records for every cell that is written.
import { withTarget } from "../compiler/check/assignments.ts";
import { assign, base, block, constant } from "../compiler/ir/build.ts";
import type { Address, Values } from "../compiler/ir/image.ts";
import { make } from "../compiler/ir/nodes.ts";
import { addressOf, type Cell, strideOf } from "../compiler/ir/symbols.ts";
import type { Uses } from "../compiler/passes/uses.ts";
import { parseTarget } from "../compiler/syntax/statement.ts";
import { Account, Parameter, Spreadable } from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";

/** A change is made by assignments, so that a model sees it exactly as it would a card's. */
export function defineChange(compilation: Compilation, change: Readonly<Record<string, number>>): number {
  const entries = Object.entries(change);
  if (entries.length === 0) return 0;
  return compilation.define({ path: ["change"] }, (checker) =>
    block(
      entries.map(([name, value]) =>
        checker.site(["change", name], name, () =>
          withTarget(checker, parseTarget(name), ({ cell, entity }) => assign(cell, entity, constant(value))),
        ),
      ),
    ),
  );
}

/** Only a parameter that something writes needs a record of its base and modifiers. */
export function layOutWrites(compilation: Compilation, { written, spread }: Uses): void {
  const { memory, manifest, changing, slots } = compilation;
  for (const cell of written) {
    const { role, kind } = cell;
    changing.add(cell);
    if (role.type !== "parameter") continue;
    const { low, high, whole } = role.range;
    const review = slots.get(cell.name)?.review;
    const records = kind.entities.map((_, entity) => ({ low, high, whole, review, slot: addressOf(cell, entity) }));
    manifest.parameters.set(cell, memory.state.list(Parameter, records));
  }
  for (const cell of spread) manifest.spreadables.set(cell, spreadableOf(compilation, cell));
  compilation.flush();
}

function spreadableOf(compilation: Compilation, cell: Cell): Address {
  const { memory } = compilation;
  const options = { path: [], owner: cell.kind };
  const share = make("argument", "number", []);
  return memory.tables.record(Spreadable, {
    accounts: memory.state.emptyList(cell.kind.entities.length, Account.size),
    reader: compilation.define(options, ({ self }) => base(cell, self)),
    writer: compilation.define({ ...options, paysShare: true }, ({ self }) => assign(cell, self, share)),
    ...plainPlaceOf(compilation, cell),
  });
}

/** Where the core may pay a share by itself: into a var with no formula for a bound. */
function plainPlaceOf({ memory }: Compilation, cell: Cell): Values<typeof Spreadable> {
  const { role, address } = cell;
  if (role.type !== "var" || typeof role.min === "number" || typeof role.max === "number") return {};
  const [low, high] = [role.min ?? memory.tables.number(-Infinity), role.max ?? memory.tables.number(Infinity)];
  return { values: address, stride: strideOf(cell), low, high };
}
