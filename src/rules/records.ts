// Binds a model's tables to the core's records by name, so that no key can be accepted and then ignored.

import type { Address, Shape } from "../compiler/ir/image.ts";
import type { Role } from "../compiler/ir/symbols.ts";
import { byText, dotted, type Path, type Table, valueAt } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";

/** `uniquePer20Days` becomes `unique_per_20_days`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=.)[A-Z]|(?<=\D)\d/g, "_$&").toLowerCase();
}

/** The f64 fields of a record at this address, by their names in scenarios. */
export function numbersOf(shape: Shape, record: Address): Map<string, Address> {
  const fields = Object.entries(shape.fields).filter(([, field]) => field.type === "f64");
  return new Map(fields.map(([name, field]) => [snakeCase(name), record.plus(field.offset)]));
}

export interface BindOptions {
  /** Where the record lies, if it is an item of a list. */
  at?: Address;
  /** Values for keys whose default depends on others. */
  defaults?: Table;
  /** For a key that is not an ordinary parameter. */
  roleOf?(key: string): Role | undefined;
}

/** Makes each number of the table at `path` a slot in the record's field of the same name. */
export function bindRecord(
  compilation: Compilation,
  shape: Shape,
  path: Path,
  { at, defaults, roleOf }: BindOptions = {},
): Address {
  const record = at ?? compilation.memory.state.allocate(shape.size);
  const fields = numbersOf(shape, record);
  const numbers = Object.entries({ ...defaults, ...(valueAt(compilation.document, path) as Table) }).filter(
    (entry): entry is [string, number] => entry[0] !== "name" && typeof entry[1] === "number",
  );
  if (numbers.length !== fields.size || numbers.some(([key]) => !fields.has(key))) {
    throw new Error(`the schema and the core disagree about the numbers of ${dotted(path)}`);
  }
  for (const [key, value] of numbers)
    compilation.slot([...path, key], value, { address: fields.get(key), role: roleOf?.(key) });
  return record;
}

/** A list of records, one for each of these keys of the table at `path`. */
export function bindList(compilation: Compilation, shape: Shape, path: Path, keys: readonly string[]): Address {
  const list = compilation.memory.state.emptyList(keys.length, shape.size);
  for (const [index, key] of keys.entries())
    bindRecord(compilation, shape, [...path, key], { at: list.item(index, shape.size) });
  return list;
}

/** The order in which the core numbers a table's entries. */
export function idsOf(table: object): string[] {
  return Object.keys(table).sort(byText);
}

/** An enum of the core by the names that scenarios and replays use. */
export function byName(members: Record<string, number>): Map<string, number> {
  return new Map(Object.entries(members).map(([name, value]) => [snakeCase(name), value]));
}

export function nameOf(names: ReadonlyMap<string, number>, value: number): string {
  return [...names].find(([, member]) => member === value)?.[0] ?? "";
}
