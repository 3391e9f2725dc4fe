const compared = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

/** Its length leads each run of digits, as a digit too, so the run keeps its place among other characters. */
const keyOf = (name: string): string =>
  name.replace(/0*(\d+)/g, (_, digits) => `0${String.fromCharCode(digits.length)}${digits}`);

/** For people: `sq2` before `sq10`. Otherwise by code unit, since a collator differs between machines. */
export function naturally(a: string, b: string): number {
  return compared(keyOf(a), keyOf(b)) || compared(a, b);
}

/** The same order for thousands of names, each of whose keys is made only once. */
export function inNaturalOrder(names: readonly string[]): string[] {
  const keyed = names.map((name) => ({ name, key: keyOf(name) }));
  return keyed.sort((a, b) => compared(a.key, b.key) || compared(a.name, b.name)).map(({ name }) => name);
}

export function naturalEntries<T>(table: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(table).sort(([a], [b]) => naturally(a, b));
}

/** Items that are merely in order of code unit. Any other order is one that somebody chose, and is kept. */
export function naturalUnlessOrdered<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  const isByCode = items.every((item, place) => place === 0 || nameOf(items[place - 1]) < nameOf(item));
  return isByCode ? items.toSorted((a, b) => naturally(nameOf(a), nameOf(b))) : [...items];
}
