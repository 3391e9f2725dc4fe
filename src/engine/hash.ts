// The hash that names a scenario in its results.
import { bytesToHex } from "@noble/hashes/utils.js";
import { sha256 } from "#hashing";
import type { Rules } from "../rules/schema.ts";
import { isTable, sortedEntries, type Table } from "../scenario/data.ts";

function withSortedKeys(value: unknown): unknown {
  if (typeof value !== "object") return value;
  if (!isTable(value)) return Array.isArray(value) ? value.map(withSortedKeys) : value;
  const sorted: Table = {};
  for (const key of Object.keys(value).sort()) sorted[key] = withSortedKeys(value[key]);
  return sorted;
}

/** A scenario with a moved number shares its other tables with the one before, and a deck is large. */
const texts = new WeakMap<object, string>();

function textOf(value: unknown): string {
  if (!isTable(value)) return JSON.stringify(withSortedKeys(value));
  if (!texts.has(value)) texts.set(value, JSON.stringify(withSortedKeys(value)));
  return texts.get(value) as string;
}

/** Of its JSON, with keys sorted. A result names its seed and its size itself, so they stay out, as do unapplied variants. */
export function hashOf({ run: { seed, runs, ...run }, variants, ...rest }: Rules): string {
  const entries = sortedEntries<unknown>({ ...rest, run }).filter(([, value]) => value !== undefined);
  const text = `{${entries.map(([key, value]) => `"${key}":${textOf(value)}`)}}`;
  return bytesToHex(sha256(new TextEncoder().encode(text)));
}
