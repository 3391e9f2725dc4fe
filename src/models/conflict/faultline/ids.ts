// Faultline takes any text as an id. Ours stand in formulas, so some must change.
import { RESERVED } from "../../../compiler/syntax/statement.ts";
import type { Path } from "../../../scenario/data.ts";
import { ID } from "../../../scenario/fields.ts";
import { quoted } from "../../../scenario/problem.ts";
import type { Draft } from "./draft.ts";

/** The ids of one table of the output. */
export class Ids {
  readonly #draft: Draft;
  readonly #table: Path;
  readonly #taken: Set<string>;
  readonly #given = new Map<string, string>();

  constructor(draft: Draft, table: Path, originals: readonly string[] = [], reserved: readonly string[] = []) {
    this.#draft = draft;
    this.#table = table;
    this.#taken = new Set([...RESERVED, "__proto__", ...reserved]);
    // An id that is fine as it stands never gives way to one that had to change.
    for (const original of originals.toSorted((a, b) => Number(legal(b) === b) - Number(legal(a) === a))) {
      this.add(original);
    }
  }

  /** The same original always gets the same id. */
  add(original: string): string {
    const known = this.#given.get(original);
    if (known !== undefined) return known;
    const id = this.coin(original);
    this.#given.set(original, id);
    if (id !== original) this.#draft.note([...this.#table, id], `renamed from ${quoted(original)}`);
    return id;
  }

  /** A new id, for something that had none. */
  coin(wish: string): string {
    const stem = legal(wish);
    let id = stem;
    for (let suffix = 2; this.#taken.has(id); suffix++) id = `${stem}_${suffix}`;
    this.#taken.add(id);
    return id;
  }

  /** Lets references use a second name, unless that is another entry's. */
  alias(name: string, original: string): void {
    if (!this.#given.has(name)) this.#given.set(name, this.add(original));
  }

  find(original: string): string | undefined {
    return this.#given.get(original);
  }

  originals(): string[] {
    return [...this.#given.keys()];
  }
}

function legal(original: string): string {
  const word = original.normalize().replace(/[^\p{L}\p{N}_]+/gu, "_");
  return ID.test(word) ? word : `_${word}`;
}

/** `SpecialOperations` as `Special Operations`. */
export function inWords(variant: string): string {
  return variant.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
}
