// Gives a roster to each kind that a run can spawn or remove, and says how a newcomer starts.

import { sumOf } from "../../common/numbers.ts";
import { and, block, choose, compare, constant, declare, load, MISSING, read } from "../../compiler/ir/build.ts";
import type { Address } from "../../compiler/ir/image.ts";
import { NONE } from "../../compiler/ir/lists.ts";
import { make, type Node } from "../../compiler/ir/nodes.ts";
import { indexName, isStillThere, SERIAL_BYTES, serialAt } from "../../compiler/ir/rosters.ts";
import { addressOf, type Cell, cellName, type Kind, type Place, Stage } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { cellGauge, type Gauge, numberGauge, type Recorded } from "../../rules/model.ts";
import type { Vars } from "../../rules/vars.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import type { PileStart } from "./piles.ts";
import type { World } from "./schema.ts";

/** Call once the entities are declared, and before anything is laid out for them. */
export function declareRosters(compilation: Compilation<World>): void {
  const { document, symbols } = compilation;
  symbols.removedKinds = new Set(compilation.removedKinds);
  const roomOf = ({ id, entities }: Kind): number => document.kinds[id].capacity ?? entities.length;
  let room = sumOf([...symbols.kinds.values()], ({ entities }) => entities.length);
  for (const kind of symbols.kinds.values()) {
    const { capacity } = document.kinds[kind.id];
    const declared = kind.entities.length;
    const refuse = (message: string): void => compilation.report({ path: ["kinds", kind.id, "capacity"], message });
    room += Math.max(0, roomOf(kind) - declared);
    const isOverLimit = capacity !== undefined && room > LIMITS.entities;
    if (isOverLimit) refuse(`with this the world passes its limit of ${grouped(LIMITS.entities)} entities`);
    if (roomOf(kind) < declared) refuse(`this counts the declared entities too, so it must be at least ${declared}`);
    if (capacity === undefined && !kind.parent?.roster && !symbols.removedKinds.has(kind.id)) continue;
    addRoster(compilation, kind, capacity === undefined ? undefined : isOverLimit ? declared : capacity);
  }
}

function addRoster({ memory, symbols }: Compilation, kind: Kind, capacity: number | undefined): void {
  const declared = kind.entities.length;
  // A removed entity keeps its index until the next tick, and as many again may be born meanwhile.
  const indexes = Math.max(declared, 2 * (capacity ?? 0));
  // No id has such a name, and none depends on the capacity, so raising that moves no draw.
  for (let index = declared; index < indexes; index++) kind.entities.push(indexName(kind, index));

  const census = { living: declared, lastSerial: declared, end: declared, firstVacant: declared };
  const address = memory.state.record(core.Census, census);
  const serials = memory.state.integers(kind.entities.map((_, index) => (index < declared ? index + 1 : 0)));
  const parents = memory.state.integers(kind.entities.map((_, index) => kind.parents[index] ?? 0));
  const numbers = [...symbols.entities.keys()].map((id) =>
    id.startsWith(`${kind.id}_`) ? id.slice(kind.id.length + 1) : "",
  );
  kind.roster = {
    address,
    bytes: parents.offset + Math.ceil((SERIAL_BYTES * indexes) / 8) * 8 - address.offset,
    serials,
    parents,
    declared,
    capacity: capacity ?? declared,
    firstNumber: numbers.reduce((next, text) => (/^\d{1,9}$/.test(text) ? Math.max(next, +text + 1) : next), 0),
    record: memory.tables.record(core.Population),
    inner: [],
    namers: [],
  };
  kind.parent?.roster?.inner.push(kind);
}

/** Call once every kind has its vars, and before any list is defined that could be scored. */
export function defineBirths(compilation: Compilation<World>, vars: Vars, pileStarts: readonly PileStart[]): void {
  const { document, symbols } = compilation;
  for (const kind of symbols.kinds.values()) {
    const { roster } = kind;
    if (!roster) continue;
    compilation.onceDeclared(() => {
      const cells = [symbols.world, ...symbols.kinds.values()].flatMap((holder) => [...holder.cells.values()]);
      roster.namers.push(...cells.filter(({ of }) => of?.kind === kind));
    });
    if (document.kinds[kind.id].capacity === undefined) continue;
    roster.birth = compilation.define({ path: ["kinds", kind.id, "capacity"], owner: kind }, ({ self }) => {
      const cells = new Map([...kind.cells.values()].map((cell): [unknown, Cell] => [cell.address, cell]));
      const stocks = pileStarts.filter(({ owner }) => owner === kind);
      const starts = vars.newcomerFills(kind).map(({ target, source, formula }) => {
        const cell = cells.get(target) as Cell;
        const value = formula ? compilation.call(formula as number, self) : statedStart(cell, source as Address);
        return make("overwrite", "void", [self, value], { cell });
      });
      return block([
        ...stocks.map(({ formula }) => declare({ type: "number" }, compilation.call(formula, self))),
        ...starts,
      ]);
    });
  }
}

/** It may name a declared entity that has since been removed. */
function statedStart({ of }: Cell, source: Address): Node {
  const value = load(source);
  if (!of?.kind?.roster) return value;
  return choose(and(compare(value, "!=", constant(NONE)), isStillThere(value, of.kind)), value, constant(NONE));
}

/** A removed entity's value is missing, and is never that of a newcomer at its index. */
export function recordedAt(compilation: Compilation, { cell, index }: Place): Recorded {
  if (!cell.kind.roster) return addressOf(cell, index);
  const entity = constant(index, cell.kind);
  const build = (): Node => choose(isStillThere(entity), read(cell, entity), MISSING);
  return compilation.define({ path: ["kinds", cell.kind.id, "vars", cell.name], stage: Stage.Ended }, build);
}

export function entityGauge({ cell, index }: Place): Gauge {
  const gauge = cellGauge(cellName(cell, index), cell, index);
  if (!cell.kind.roster) return gauge;
  const read: Gauge["read"] = (memory) =>
    serialAt(cell.kind, index, memory) === index + 1 ? gauge.read(memory) : Number.NaN;
  return { ...gauge, address: cell.kind.roster.birth === undefined ? gauge.address : undefined, read };
}

/** How many there are of each. */
export function rosterGauges({ symbols }: Compilation): Gauge[] {
  return [...symbols.kinds.values()].flatMap(({ id, roster }) =>
    roster ? numberGauge(`count(${id})`, roster.address.plus(core.Census.fields.living.offset)) : [],
  );
}
