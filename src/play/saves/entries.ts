// Every value that a save may hold, by name: the cells that formulas read, and the rest of the manifest.

import type { FieldType } from "../../compiler/ir/image.ts";
import { listOfKind } from "../../compiler/ir/lists.ts";
import { addressOf, type Cell, cellName, type Kind, type Place, Stage } from "../../compiler/ir/symbols.ts";
import { indexVars } from "../../compiler/passes/indexes.ts";
import { NO_LIMIT, Parameter, Stock } from "../../generated/layout.ts";
import type { Compiled } from "../../rules/compile.ts";
import { ANY, type Domain, type Manifest, type SavedField } from "../../rules/manifest.ts";
import { canonicalPath } from "../../scenario/merge.ts";

export interface Entry {
  name: string;
  address: number;
  type: FieldType;
  domain: Domain;
  /** Saved even if it equals a fresh start's, so that an edit to the start does not reach a game under way. */
  isAlwaysSaved: boolean;
}

export interface ValueEntry extends Entry, Place {
  /** Its record of a base and modifiers, if any statement writes it as a parameter. */
  parameter?: number;
}

export interface Entries {
  values: Map<string, ValueEntry>;
  byAddress: Map<number, ValueEntry>;
  records: Map<string, Map<string, Entry>>;
}

const cache = new WeakMap<Manifest, Entries>();

export function entriesOf(compiled: Compiled): Entries {
  const entries = cache.get(compiled.manifest) ?? listEntries(compiled);
  cache.set(compiled.manifest, entries);
  return entries;
}

function listEntries(compiled: Compiled): Entries {
  const { byAddress, results } = cellsOf(compiled);
  const records: Entries["records"] = new Map();
  const add = (record: string, entry: Entry): unknown =>
    records.set(record, (records.get(record) ?? new Map()).set(entry.name, entry));

  for (const kept of compiled.manifest.kept) {
    const value = byAddress.get(kept.address.value);
    if (value && kept.domain !== ANY) value.domain = kept.domain;
    if (!value && !kept.domain.isDerived && !results.has(kept.address.value)) add(kept.record, entryOf(kept));
  }
  return { byAddress, records, values: new Map([...byAddress.values()].map((entry) => [entry.name, entry])) };
}

function entryOf({ field, address, type, domain }: SavedField): Entry {
  return { name: field, address: address.value, type, domain, isAlwaysSaved: domain.choices !== undefined };
}

/** Where two cells share a place, an entity's live value stands for the slot that started it. */
function cellsOf({
  symbols,
  slots,
  columns,
  manifest,
}: Compiled): Pick<Entries, "byAddress"> & { results: Set<number> } {
  const drawn = new Set(columns.inputs.map((path) => slots.get(canonicalPath(path))?.cell.address.value));
  const ranges = new Map([...slots.values()].map(({ cell, range }) => [cell, range]));
  const { functions, starts } = manifest.plainVars();
  const indexed = indexVars(functions, starts);
  const clock = new Set(["tick", "ticks"].map((name) => symbols.world.cells.get(name)));
  const cells = [...symbols.kinds.values(), symbols.world].flatMap((kind) => [...kind.cells.values()]);
  const [byAddress, results] = [new Map<number, ValueEntry>(), new Set<number>()];

  for (const cell of [...cells, ...symbols.paths.values()]) {
    if (cell.role.type === "flag" || clock.has(cell)) continue;
    const isNumberOfScenario = cell.role.type === "parameter" || ranges.has(cell);
    const domain = namesOf(cell, indexed.get(cell)) ?? domainOf(cell) ?? ranges.get(cell) ?? ANY;
    for (const index of cell.kind.entities.keys()) {
      const address = addressOf(cell, index).value;
      if (cell.from === Stage.Ended) results.add(address);
      if (byAddress.has(address) || results.has(address)) continue;
      const parameter = manifest.parameters.get(cell)?.item(index, Parameter.size).value;
      const isAlwaysSaved = !isNumberOfScenario || drawn.has(address);
      byAddress.set(address, {
        name: cellName(cell, index),
        address,
        type: "f64",
        domain,
        isAlwaysSaved,
        cell,
        index,
        parameter,
      });
    }
  }
  return { byAddress, results };
}

function namesOf({ of }: Cell, indexed: Kind | undefined): Domain | undefined {
  return of ? { of } : indexed && { of: listOfKind(indexed), isOpen: true };
}

function domainOf({ role }: Cell): Domain | undefined {
  // A whole parameter's base keeps its fraction.
  if (role.type === "parameter") return { ...role.range, whole: false };
  return role.type === "stock" ? { low: 0, high: NO_LIMIT } : undefined;
}

/** What a write would replace: for a parameter its base, and for a stock its exact level. */
export function placeOfValue({ address, cell, parameter }: ValueEntry, memory: Uint8Array): number {
  if (parameter && memory[parameter + Parameter.fields.touched.offset]) return parameter + Parameter.fields.base.offset;
  return cell.role.type === "stock" ? address + Stock.fields.level.offset : address;
}
