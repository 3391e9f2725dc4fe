import type { InputHTMLAttributes, JSX } from "preact";
import { useState } from "preact/hooks";

interface FieldProps {
  value: string;
  /** Returns false to refuse the text, which then stays in the field to be mended. */
  onCommit(text: string): boolean;
  input: Pick<
    InputHTMLAttributes,
    "id" | "class" | "inputMode" | "placeholder" | "disabled" | "aria-label" | "aria-describedby"
  >;
}

/** A text field that takes effect on Enter or on leaving it. Escape puts its value back. */
export function Field({ value, onCommit, input }: FieldProps): JSX.Element {
  const [typed, setTyped] = useState<{ text: string; over: string; isRefused?: boolean }>();
  const pending = typed?.over === value ? typed : undefined;
  return (
    <input
      {...input}
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={pending?.text ?? value}
      aria-invalid={pending?.isRefused}
      onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, over: value })}
      onChange={({ currentTarget: { value: text } }) =>
        setTyped(onCommit(text) ? undefined : { text, over: value, isRefused: true })
      }
      onKeyDown={({ key }) => key === "Escape" && setTyped(undefined)}
    />
  );
}
