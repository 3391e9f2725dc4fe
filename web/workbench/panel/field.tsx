import type { InputHTMLAttributes, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { messageOf } from "../state/notices.ts";

interface FieldProps {
  value: string;
  /** Throws an InputError to refuse the text, which then stays in the field to be mended. */
  onCommit(text: string): void;
  input: Pick<
    InputHTMLAttributes,
    "id" | "class" | "inputMode" | "placeholder" | "disabled" | "aria-label" | "aria-describedby"
  >;
}

/** A text field that takes effect on Enter or on leaving it. Escape puts its value back. */
export function Field({ value, onCommit, input }: FieldProps): JSX.Element {
  const [typed, setTyped] = useState<{ text: string; over: string; refusal?: string }>();
  const { text = value, refusal } = (typed?.over === value && typed) || {};
  const refusalId = useId();

  function commit({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    try {
      onCommit(currentTarget.value);
      setTyped(undefined);
    } catch (error) {
      setTyped({ text: currentTarget.value, over: value, refusal: messageOf(error) });
    }
  }

  return (
    <>
      <input
        {...input}
        type="text"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={text}
        aria-invalid={refusal !== undefined}
        aria-errormessage={refusal && refusalId}
        onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, over: value })}
        onChange={commit}
        onKeyDown={({ key }) => key === "Escape" && setTyped(undefined)}
      />
      {refusal && (
        <p id={refusalId} class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </>
  );
}
