/** Scenario data as read, before any schema has seen it. */
export type Table = { [key: string]: unknown };

export type Path = readonly (string | number)[];

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function dotted(path: Path): string {
  return path.join(".");
}

export function valueAt(data: unknown, path: Path): unknown {
  let value = data;
  for (let index = 0; index < path.length; index++) {
    const key = path[index];
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    if (key === "length" && Array.isArray(value)) return undefined;
    value = (value as Table)[key];
  }
  return value;
}

/** True if `path` is `prefix` or lies under it. Both are dotted. */
export function isWithin(path: string, prefix: string): boolean {
  return path === prefix || path.startsWith(`${prefix}.`);
}

/** By code unit: `localeCompare` differs between machines. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Everything that reaches a run goes in id order, so the order of keys in a file never matters. */
export function sortedEntries<T>(table: Record<string, T> = {}): [string, T][] {
  return Object.keys(table)
    .sort()
    .map((key) => [key, table[key]]);
}

/** The path and all that it lies under, longest first. */
export function prefixes(path: Path): Path[] {
  return path.map((_, dropped) => path.slice(0, path.length - dropped));
}

/** Every value that is not itself a table with entries. An array counts as one value. */
export function leaves(table: Table, prefix: readonly string[] = []): [string[], unknown][] {
  return Object.entries(table).flatMap(([key, value]): [string[], unknown][] =>
    isTable(value) && Object.keys(value).length > 0 ? leaves(value, [...prefix, key]) : [[[...prefix, key], value]],
  );
}

/** Those in lists too. Most of a deck is text, for which no path is built. */
export function numbersIn(data: object, path: Path = [], found: [Path, number][] = []): [Path, number][] {
  for (const key of Object.keys(data)) {
    const value = (data as Table)[key];
    if (typeof value !== "number" && (typeof value !== "object" || value === null)) continue;
    const inner = [...path, Array.isArray(data) ? Number(key) : key];
    if (typeof value === "number") found.push([inner, value]);
    else numbersIn(value, inner, found);
  }
  return found;
}
