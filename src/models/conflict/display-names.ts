// What a replay calls things.
import { inLanguage } from "../../scenario/fields.ts";
import { grouped } from "../../scenario/limits.ts";
import type { Roster } from "./roster.ts";
import type { KindId } from "./schema.ts";

export class DisplayNames {
  readonly #roster: Roster;
  readonly #language: string;

  constructor(roster: Roster, language: string) {
    this.#roster = roster;
    this.#language = language;
  }

  id(kind: KindId, index: number): string {
    return this.#roster[kind][index].id;
  }

  name(kind: KindId, index: number): string {
    const { name, path } = this.#roster[kind][index];
    return inLanguage(name, this.#language) ?? path[path.length - 1].replaceAll("_", " ");
  }

  /** A force or an institution, with its faction. */
  member(kind: "force" | "institution", index: number): string {
    return `${this.name(kind, index)} (${this.name("faction", this.#roster[kind][index].parent)})`;
  }

  /** The fields that say whom an event is about. */
  about(kind: "force" | "institution", index: number): Record<string, string> {
    return { faction: this.id("faction", this.#roster[kind][index].parent), [kind]: this.id(kind, index) };
  }
}

export function amount(strength: number): string {
  return strength >= 100 ? grouped(Math.round(strength)) : `${+strength.toPrecision(3)}`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
