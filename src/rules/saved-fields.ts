// Names the fields of the core's records for a manifest.

import type { Address, Shape } from "../compiler/ir/image.ts";
import { ANY, COUNT, type Domain, type SavedField } from "./manifest.ts";
import { snakeCase } from "./records.ts";

export type Domains<S extends Shape> = { [Name in keyof S["fields"]]?: Domain };

/** These fields of the record at this address. */
export function savedFields<S extends Shape>(record: string, shape: S, at: Address, domains: Domains<S>): SavedField[] {
  return Object.entries<Domain | undefined>(domains).flatMap(([name, domain]) => {
    const { offset, type } = shape.fields[name];
    return domain ? [{ record, field: snakeCase(name), address: at.plus(offset), type, domain }] : [];
  });
}

/** Every f64 field, and any other that has a domain here. */
export function savedNumbers<S extends Shape>(
  record: string,
  shape: S,
  at: Address,
  domains: Domains<S> = {},
): SavedField[] {
  const numbers = Object.entries(shape.fields).filter(([, { type }]) => type === "f64");
  return savedFields(record, shape, at, { ...Object.fromEntries(numbers.map(([name]) => [name, ANY])), ...domains });
}

export function savedTally(record: string, field: string, address: Address): SavedField {
  return { record, field, address, type: "f64", domain: { ...COUNT, high: Number.MAX_SAFE_INTEGER } };
}

/** An index among these ids. */
export function oneOf(ids: readonly string[]): Domain {
  return { choices: new Map(ids.map((id, index) => [id, index])) };
}
