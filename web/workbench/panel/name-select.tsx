import type { JSX } from "preact";
import { naturalUnlessOrdered } from "../../../src/page/helpers.ts";

interface NameSelectProps {
  id: string;
  names: readonly string[];
  value: number;
  onChange(place: number): void;
}

/** In place of a slider, for a value with `of`. */
export function NameSelect({ id, names, value, onChange }: NameSelectProps): JSX.Element {
  return (
    <select
      id={id}
      class="slider-names"
      value={value}
      aria-describedby={`${id}-help`}
      onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}
    >
      {value < 0 && <option value={value}>none</option>}
      {naturalUnlessOrdered([...names.entries()], ([, name]) => name).map(([place, name]) => (
        <option key={name} value={place}>
          {name}
        </option>
      ))}
    </select>
  );
}
