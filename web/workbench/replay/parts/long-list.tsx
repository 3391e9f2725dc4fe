// A list of any length that follows one of its rows, and whose rows can be picked.
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { LIST_STEPS } from "../../arrows.ts";
import { useWindow, WINDOW } from "./use-window.ts";
import "./long-list.css";

export interface LongListProps<T> {
  label: string;
  /** At least one. */
  items: readonly T[];
  /** The row to keep in sight. */
  follow: number;
  stateOf(item: T): "current" | "ahead" | undefined;
  onPick(item: T): void;
  children(item: T, index: number): ComponentChildren;
}

export function LongList<T>({ label, items, follow, stateOf, onPick, children }: LongListProps<T>): JSX.Element {
  const id = useId();
  const [picked, setPicked] = useState(-1);
  const isPicked = picked in items && stateOf(items[picked]) === "current";
  const active = isPicked ? picked : Math.max(0, Math.min(follow, items.length - 1));
  const { list, first, onScroll } = useWindow(items, active, isPicked);

  const pick = (index: number): void => {
    if (!(index in items)) return;
    setPicked(index);
    onPick(items[index]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = event.key === "Enter" ? 0 : LIST_STEPS.get(event.key);
    if (step === undefined) return;
    event.preventDefault();
    // The position may lie between rows, and then the active one is itself a step away.
    const isNext = stateOf(items[active]) === (step > 0 ? "ahead" : undefined);
    pick(isNext ? active : active + step);
  };

  return (
    <div
      ref={list}
      class="replay-list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={active >= first && active < first + WINDOW ? `${id}-${active}` : undefined}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      {items.slice(first, first + WINDOW).map((item, offset) => (
        // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list keeps the focus and takes the keys, because rows leave the page
        <div
          key={offset}
          id={`${id}-${first + offset}`}
          role="option"
          aria-selected={first + offset === active}
          aria-posinset={first + offset + 1}
          aria-setsize={items.length}
          data-state={stateOf(item)}
          onClick={() => pick(first + offset)}
        >
          {children(item, first + offset)}
        </div>
      ))}
    </div>
  );
}

/** The state of a row that belongs to a tick. */
export function stateByTick(own: number, tick: number): "current" | "ahead" | undefined {
  if (own === tick) return "current";
  return own > tick ? "ahead" : undefined;
}
