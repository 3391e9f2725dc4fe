import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { grouped } from "../../../src/page/scenario.ts";
import { LIST_STEPS } from "../arrows.ts";
import { Breakable } from "../breakable.tsx";
import "./combobox.css";

export interface Suggestion {
  text: string;
  hint?: string;
}

interface ComboboxProps {
  label: string;
  value: string;
  suggestions: readonly Suggestion[];
  placeholder?: string;
  onCommit(text: string): void;
}

const MAX_LISTED = 60;

/** A text field with suggestions, which typing narrows. Any text is taken, on Enter or on leaving it. */
export function Combobox({ label, value, suggestions, placeholder, onCommit }: ComboboxProps): JSX.Element {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState<string>();
  // Absent while the list is closed, and -1 until the arrows have entered it.
  const [active, setActive] = useState<number>();
  const words = typed?.toLowerCase().split(/\s+/) ?? [];
  const matches =
    active === undefined
      ? []
      : suggestions.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
  const leads = ({ text }: Suggestion): number => Number(text.toLowerCase().startsWith(words[0] ?? ""));
  const listed = matches.toSorted((a, b) => leads(b) - leads(a)).slice(0, MAX_LISTED);
  const pointed = listed[active ?? -1];
  useEffect(
    () => void list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" }),
    [active],
  );

  function close(text = value): void {
    setTyped(undefined);
    setActive(undefined);
    if (text.trim() !== value) onCommit(text.trim());
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = LIST_STEPS.get(event.key);
    if (step) setActive(active === undefined ? 0 : Math.max(0, Math.min(listed.length - 1, active + step)));
    else if (event.key === "Enter") close(pointed?.text ?? typed);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return (
    <div class="study-field combobox">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-autocomplete="list"
        aria-expanded={listed.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={pointed && `${id}-${active}`}
        placeholder={placeholder}
        value={typed ?? value}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onClick={() => setActive(-1)}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setActive(-1);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => close(typed)}
      />
      {/* The focus stays in the field, which has the keys. */}
      <div
        ref={list}
        id={`${id}-list`}
        role="listbox"
        aria-label="Suggestions"
        tabIndex={-1}
        hidden={listed.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {listed.map(({ text, hint }, index) => (
          <div
            key={text}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseUp={() => close(text)}
          >
            <span>
              <Breakable text={text} separator="." />
            </span>
            <small>{hint}</small>
          </div>
        ))}
        {matches.length > listed.length && (
          <small aria-hidden="true">Type to search {grouped(matches.length - listed.length)} more</small>
        )}
      </div>
    </div>
  );
}
