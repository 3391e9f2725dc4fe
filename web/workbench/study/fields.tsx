// The plain controls of an analysis's request.
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { Field } from "../panel/field.tsx";
import { Icon } from "../widgets/icon.tsx";

interface FieldProps {
  label: string;
  value: string;
  onCommit(text: string): void;
}

export function ShortField({
  label,
  value,
  placeholder,
  onCommit,
}: FieldProps & { placeholder?: string }): JSX.Element {
  const id = useId();
  return (
    <div class="study-field study-short">
      <label for={id}>{label}</label>
      <Field value={value} onCommit={(text) => onCommit(text.trim())} input={{ id, placeholder }} />
    </div>
  );
}

export function Choice({
  label,
  value,
  onCommit,
  children,
}: FieldProps & { children: ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <div class="study-field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={({ currentTarget }) => onCommit(currentTarget.value)}>
        {children}
      </select>
    </div>
  );
}

interface RowsProps {
  /** What one row is called. */
  noun: string;
  items: readonly string[];
  /** Whether a blank row is offered after them. */
  hasRoom?: boolean;
  fewest?: number;
  onChange(items: string[]): void;
  /** The fields of a row. A blank item removes it. */
  children(item: string, set: (item: string) => void, index: number): ComponentChildren;
}

/** A list that grows as its last, blank row is filled in. */
export function Rows({ noun, items, hasRoom = true, fewest = 0, onChange, children }: RowsProps): JSX.Element[] {
  return [...items, ...(hasRoom ? [""] : [])].map((item, index) => {
    const set = (changed: string): void => onChange(items.toSpliced(index, 1, changed).filter(Boolean));
    return (
      <fieldset key={index} class="study-row" aria-label={`${noun} ${index + 1}`}>
        {children(item, set, index)}
        {item && items.length > fewest && (
          <button
            type="button"
            class="button quiet"
            aria-label={`Remove ${noun.toLowerCase()} ${index + 1}`}
            onClick={() => set("")}
          >
            <Icon name="close" />
          </button>
        )}
      </fieldset>
    );
  });
}
