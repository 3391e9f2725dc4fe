/** Each item after those that it needs, and otherwise as given. `onCycle` hears of each need that cannot be met. */
export function inDependencyOrder<T>(
  items: Iterable<T>,
  needs: (item: T) => Iterable<T>,
  onCycle?: (cycle: T[]) => void,
): T[] {
  const ordered = new Set<T>();
  const trail: T[] = [];

  function visit(item: T): void {
    if (ordered.has(item)) return;
    if (trail.includes(item)) {
      onCycle?.([...trail.slice(trail.indexOf(item)), item]);
      return;
    }
    trail.push(item);
    for (const needed of needs(item)) visit(needed);
    trail.pop();
    ordered.add(item);
  }

  for (const item of items) visit(item);
  return [...ordered];
}
