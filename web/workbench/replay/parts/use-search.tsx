import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { grouped } from "../../../../src/page/scenario.ts";

export interface Search<T> {
  shown: readonly T[];
  /** Null while everything fits. */
  field: ComponentChildren;
}

/** At most `most` of the items, with a field that finds the rest. `textOf` must keep its identity. */
export function useSearch<T>(items: readonly T[], textOf: (item: T) => string, most: number, label: string): Search<T> {
  const [query, setQuery] = useState("");
  const fits = items.length <= most;
  const found = useMemo(() => {
    const wanted = query.trim().toLowerCase();
    return fits || !wanted ? items : items.filter((item) => textOf(item).toLowerCase().includes(wanted));
  }, [items, textOf, query, fits]);
  const shown = useMemo(() => found.slice(0, most), [found, most]);
  const field = fits ? null : (
    <span class="replay-search">
      <input
        type="search"
        aria-label={label}
        placeholder="Find…"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <span role="status">
        {shown.length} of {grouped(items.length)}
      </span>
    </span>
  );
  return { shown, field };
}
