// Keeps only a window of a list's rows in the page, and slides it as the list is scrolled.
// There are no spacers, so rows may wrap, and a million of them never pass a browser's limit on height.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useWidth } from "../../hooks.ts";

export const WINDOW = 90;
const SLIDE = WINDOW / 3;
const EDGE_PIXELS = 120;
/** Where the followed row rests, as a share of the list's height. */
const RESTING_PLACE = 0.6;

export interface RowWindow {
  /** For the element that scrolls. Its children are the rows. */
  list: RefObject<HTMLDivElement | null>;
  first: number;
  onScroll(): void;
}

/** Where the reader has scrolled to. It lapses when the items or the active row change. */
interface Slide {
  items: readonly unknown[];
  active: number;
  first: number;
  /** A row of both the old window and the new, and its place on screen, which it must keep. */
  anchor: number;
  top: number;
}

/** The window lies about the active row, until the reader scrolls away from it. */
export function useWindow(items: readonly unknown[], active: number, isPicked: boolean): RowWindow {
  const list = useRef<HTMLDivElement>(null);
  // Rows wrap anew when it changes, which would carry the active one out of sight.
  const width = useWidth(list);
  const within = (first: number): number => Math.max(0, Math.min(first, items.length - WINDOW));
  const [slid, setSlid] = useState<Slide>();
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
  }, [items, active, width]);

  useLayoutEffect(() => {
    if (isSlid) (list.current as HTMLElement).scrollTop += topOf(slid.anchor) - slid.top;
  }, [slid]);

  const onScroll = (): void => {
    // A scroll is reported a frame late, when the list may be gone.
    if (!list.current) return;
    const { scrollTop, scrollHeight, clientHeight } = list.current;
    const direction = Number(scrollHeight - scrollTop - clientHeight < EDGE_PIXELS) - Number(scrollTop < EDGE_PIXELS);
    const next = within(first + direction * SLIDE);
    const anchor = Math.max(first, next);
    if (next !== first) setSlid({ items, active, first: next, anchor, top: topOf(anchor) });
  };
  return { list, first, onScroll };
}
