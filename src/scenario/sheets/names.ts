// How what is typed in a sheet is matched to a scenario's ids.
import { groupBy } from "../../common/collections.ts";

/** "Dire Wolf" is dire_wolf, and "Élan's 2nd" is elans_2nd. Empty if nothing is left. */
export function idOf(name: string): string {
  return name
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize()
    .replace(/[\p{M}\p{Cf}'’ʼ‘`´]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "")
    .replace(/^(?=\p{N})/u, "_");
}

/** A heading as it is compared: in lower case, with `_` for spaces. */
export function keyOf(heading: string): string {
  return heading
    .replace(/\p{Cf}/gu, "")
    .trim()
    .toLowerCase()
    .replace(/\s+/g, "_");
}

export type Matcher = (cell: string) => string | undefined;

/** Finds the name that a cell means: itself, or else the only one that `fold` makes the same. */
export function matcherOf(names: Iterable<string>, fold: (name: string) => string): Matcher {
  const exact = new Set(names);
  let folded: Map<string, string[]> | undefined;
  return (cell) => {
    if (exact.has(cell)) return cell;
    folded ??= groupBy(exact, fold);
    const alike = folded.get(fold(cell));
    return alike?.length === 1 ? alike[0] : undefined;
  };
}

/** Finds an entity by its name or id, and also a copy, as "Sloop 1" is `sloop_1`. */
export function entityMatcherOf(ids: Iterable<string>): Matcher {
  const match = matcherOf(ids, idOf);
  return (cell) => {
    const [, stem, copy] = /^(.*\S)[ _](\d+)$/.exec(cell) ?? [];
    const original = stem === undefined ? undefined : match(stem);
    return match(cell) ?? (original && `${original}_${copy}`);
  };
}
