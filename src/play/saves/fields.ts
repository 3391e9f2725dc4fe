// One field of memory as JSON, and back.

import type { FieldType } from "../../compiler/ir/image.ts";
import { isListed, nameIn, placeIn } from "../../compiler/ir/lists.ts";
import type { Domain } from "../../rules/manifest.ts";
import { quoted } from "../../scenario/problem.ts";
import { describeRange } from "../values.ts";
import type { Entry } from "./entries.ts";

export type Stored = number | string | boolean | null;

/** A field as memory holds it. */
export type Raw = number | bigint;

export function loadField(view: DataView, address: number, type: FieldType): Raw {
  if (type === "f64") return view.getFloat64(address, true);
  if (type === "i32") return view.getInt32(address, true);
  return type === "bool" ? view.getUint8(address) : view.getBigUint64(address, true);
}

export function storeField(view: DataView, { address, type }: Entry, raw: Raw): void {
  if (type === "f64") view.setFloat64(address, Number(raw), true);
  else if (type === "i32") view.setInt32(address, Number(raw), true);
  else if (type === "bool") view.setUint8(address, Number(raw));
  else view.setBigUint64(address, BigInt(raw), true);
}

const namesByValue = new WeakMap<object, Map<number, string | null>>();

export function encode({ type, domain: { choices, of } }: Entry, raw: Raw): Stored {
  if (typeof raw === "bigint") return raw.toString(2);
  if (of) return nameIn(of, raw + 0);
  // Adding zero turns -0, which JSON lacks and no run can tell apart, into 0.
  if (!choices) return type === "bool" ? raw !== 0 : raw + 0;
  const names = namesByValue.get(choices) ?? new Map([...choices].map(([name, value]) => [value, name]));
  namesByValue.set(choices, names);
  return names.get(raw) ?? null;
}

/** `wrong` says what was expected. `missing` is for the name of something that the scenario lacks. */
export function decode(
  { type, domain }: Entry,
  stored: unknown,
): { raw: Raw } | { wrong: string } | { missing: string } {
  const wrong = (expected: string): { wrong: string } => ({ wrong: `expected ${expected}, found ${describe(stored)}` });
  if (domain.of && typeof stored === "string") {
    const raw = placeIn(domain.of, stored);
    return raw === undefined ? { missing: stored } : { raw };
  }
  // A save from before the value had a list holds its number.
  if (domain.of && !domain.isOpen) {
    if (typeof stored !== "number") return wrong("a name");
    return isListed(domain.of, stored) ? { raw: stored } : { missing: `${stored}` };
  }
  if (domain.choices) {
    const raw = domain.choices.get(stored as string | null);
    if (raw !== undefined) return { raw };
    return typeof stored === "string" ? { missing: stored } : wrong("a name");
  }
  if (type === "bool") return typeof stored === "boolean" ? { raw: Number(stored) } : wrong("true or false");
  if (type === "u64")
    return typeof stored === "string" && /^[01]{1,64}$/.test(stored) ? { raw: BigInt(`0b${stored}`) } : wrong("bits");
  return isWithin(domain, stored) ? { raw: stored } : wrong(describeRange(domain));
}

function isWithin({ low = -Infinity, high = Infinity, whole }: Domain, value: unknown): value is number {
  if (typeof value !== "number" || !Number.isFinite(value)) return false;
  return value >= low && value <= high && (!whole || Number.isInteger(value));
}

function describe(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  return typeof value === "object" && value !== null ? "a table or a list" : String(value);
}
