import type { JSX } from "preact";
import { naturally } from "../../../src/page/helpers.ts";

interface NameSelectProps {
  id: string;
  names: readonly string[];
  value: number;
  onChange(place: number): void;
}

/** In place of a slider, for a value with `of`. */
export function NameSelect({ id, names, value, onChange }: NameSelectProps): JSX.Element {
  // A list keeps the order that its author gave it.
  const areSorted = names.every((name, place) => place === 0 || names[place - 1] < name);
  return (
    <select
      id={id}
      class="slider-names"
      value={value}
      aria-describedby={`${id}-help`}
      onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}
    >
      {value < 0 && <option value={value}>none</option>}
      {[...names.entries()]
        .sort(([, a], [, b]) => (areSorted ? naturally(a, b) : 0))
        .map(([place, name]) => (
          <option key={name} value={place}>
            {name}
          </option>
        ))}
    </select>
  );
}
