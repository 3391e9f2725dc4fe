// localStorage, which may be blocked, full or damaged, as JSON under one prefix. Nothing here throws.
const PREFIX = "tickwright.";

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function recall(key: string): unknown {
  return attempt(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined);
}

/** False if storage refused. `undefined` removes the key. */
export function remember(key: string, value: unknown): boolean {
  const stored = attempt(() => {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  });
  return stored ?? false;
}

export function storedKeys(): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}
