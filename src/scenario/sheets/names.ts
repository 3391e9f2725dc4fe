// How what is typed in a sheet is matched to a scenario's ids.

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

/** Finds the id that a cell means: itself, or else one that differs only in case, spaces or signs. */
export function matcherOf(ids: Iterable<string>): (cell: string) => string | undefined {
  const exact = new Set(ids);
  let loose: Map<string, string> | undefined;
  return (cell) => {
    if (exact.has(cell)) return cell;
    loose ??= new Map([...exact].map((id) => [idOf(id), id]));
    return loose.get(idOf(cell));
  };
}

/** As `matcherOf`, for entities. It also finds a copy, as "Sloop 1" is `sloop_1`. */
export function entityMatcherOf(ids: Iterable<string>): (cell: string) => string | undefined {
  const match = matcherOf(ids);
  return (cell) => {
    const [, stem, copy] = /^(.*\S)[ _](\d+)$/.exec(cell) ?? [];
    const original = stem === undefined ? undefined : match(stem);
    return match(cell) ?? (original && `${original}_${copy}`);
  };
}
