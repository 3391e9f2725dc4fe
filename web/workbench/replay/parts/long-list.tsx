// A list of any length. Only a window of rows is in the page, and it slides as the list is scrolled.
// There are no spacers, so rows may wrap, and a million of them never pass a browser's limit on height.
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import "./long-list.css";

export interface LongListProps<T> {
  label: string;
  items: readonly T[];
  /** The row to keep in sight. */
  follow: number;
  stateOf(item: T): "current" | "ahead" | undefined;
  onPick(item: T): void;
  children(item: T, index: number): ComponentChildren;
}

const WINDOW = 90;
const SLIDE = WINDOW / 3;
const EDGE_PIXELS = 120;
/** Where the followed row rests, as a share of the list's height. */
const RESTING_PLACE = 0.6;
const STEPS = new Map(Object.entries({ ArrowUp: -1, ArrowDown: 1 }));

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
    const step = event.key === "Enter" ? 0 : STEPS.get(event.key);
    if (step === undefined) return;
    event.preventDefault();
    pick(step > 0 && stateOf(items[active]) === "ahead" ? active : active + step);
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

/** The window lies about the active row, until the reader scrolls away from it. */
function useWindow(items: readonly unknown[], active: number, isPicked: boolean) {
  const list = useRef<HTMLDivElement>(null);
  const within = (first: number): number => Math.max(0, Math.min(first, items.length - WINDOW));
  const [slid, setSlid] = useState<{ items: unknown; active: number; first: number; anchor: number; top: number }>();
  const isSlid = slid?.items === items && slid.active === active;
  const shown = useRef(0);
  // A row that was just picked must stay under the pointer.
  const holdsStill = isPicked && active >= shown.current && active < shown.current + WINDOW;
  if (isSlid) shown.current = slid.first;
  else if (!holdsStill) shown.current = within((Math.floor(active / SLIDE) - 1) * SLIDE);
  const first = shown.current;
  const rowAt = (index: number): HTMLElement => list.current?.children[index - first] as HTMLElement;
  const topOf = (index: number): number => rowAt(index).offsetTop - (list.current as HTMLElement).scrollTop;

  useLayoutEffect(() => {
    const box = list.current as HTMLElement;
    const isInSight = topOf(active) >= 0 && topOf(active) + rowAt(active).offsetHeight <= box.clientHeight;
    if (!isPicked || !isInSight) box.scrollTop += topOf(active) - RESTING_PLACE * box.clientHeight;
    setSlid(undefined);
  }, [items, active]);

  useLayoutEffect(() => {
    if (isSlid) (list.current as HTMLElement).scrollTop += topOf(slid.anchor) - slid.top;
  }, [slid]);

  const onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = list.current as HTMLElement;
    const direction = Number(scrollHeight - scrollTop - clientHeight < EDGE_PIXELS) - Number(scrollTop < EDGE_PIXELS);
    const next = within(first + direction * SLIDE);
    // This row is in both windows, and must not move on screen.
    const anchor = Math.max(first, next);
    if (next !== first) setSlid({ items, active, first: next, anchor, top: topOf(anchor) });
  };
  return { list, first, onScroll };
}

/** The state of a row that belongs to a tick. */
export function stateByTick(own: number, tick: number): "current" | "ahead" | undefined {
  if (own === tick) return "current";
  return own > tick ? "ahead" : undefined;
}
