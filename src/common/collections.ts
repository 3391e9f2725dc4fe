/** A user's id may be missing from a table, and may be `constructor`. */
export function own<T>(table: Record<string, T> | undefined, id: string): T | undefined {
  return table && Object.hasOwn(table, id) ? table[id] : undefined;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Gives a function that makes each thing once, for a pair of keys. */
export function onceForEachPair(): <T>(owner: object, key: unknown, make: () => T) => T {
  const all = new Map<object, Map<unknown, unknown>>();
  return <T>(owner: object, key: unknown, make: () => T): T => {
    const made = all.get(owner) ?? new Map<unknown, unknown>();
    all.set(owner, made);
    if (!made.has(key)) made.set(key, make());
    return made.get(key) as T;
  };
}
