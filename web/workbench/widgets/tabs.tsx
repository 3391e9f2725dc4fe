import type { JSX } from "preact";

interface TabsProps<Id extends string> {
  label: string;
  /** By id. A tab's element is `tab-ID`. */
  names: Record<Id, string>;
  chosen: Id;
  /** The id of the element that they fill. */
  controls: string;
  onChoose(id: Id): void;
}

const STEPS = new Map(Object.entries({ ArrowLeft: -1, ArrowRight: 1 }));

export function Tabs<Id extends string>({ label, names, chosen, controls, onChoose }: TabsProps<Id>): JSX.Element {
  const ids = Object.keys(names) as Id[];
  function onKeyDown({ key }: KeyboardEvent): void {
    const step = STEPS.get(key);
    if (!step) return;
    const next = ids[(ids.indexOf(chosen) + step + ids.length) % ids.length];
    onChoose(next);
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {ids.map((id) => (
        <button
          key={id}
          id={`tab-${id}`}
          type="button"
          role="tab"
          aria-selected={chosen === id}
          aria-controls={controls}
          tabIndex={chosen === id ? 0 : -1}
          onClick={() => onChoose(id)}
        >
          {names[id]}
        </button>
      ))}
    </div>
  );
}
