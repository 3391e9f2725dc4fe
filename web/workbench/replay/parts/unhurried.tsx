import type { JSX } from "preact";
import { useEffect, useMemo, useReducer, useRef } from "preact/hooks";
import type { Moment } from "../view.ts";

const LEAP_TICKS = 10;
const HOLD_MILLISECONDS = 250;

/**
 * Lists that leap on every frame cannot be read, and laying them out would slow everything else. So one leap is shown
 * at once, but the next waits its turn. `children` is called only when the moment that it gets has changed.
 */
export function Unhurried({ children, ...moment }: Moment & { children(moment: Moment): JSX.Element }): JSX.Element {
  const { recording, tick, onSeek } = moment;
  const [, wake] = useReducer((count: number, _: undefined) => count + 1, 0);
  const shown = useRef({ recording, tick, heldUntil: 0 }).current;
  const isLeap = shown.recording === recording && Math.abs(tick - shown.tick) > LEAP_TICKS;
  const now = performance.now();
  if (!isLeap || now >= shown.heldUntil)
    Object.assign(shown, { recording, tick, heldUntil: isLeap ? now + HOLD_MILLISECONDS : 0 });

  useEffect(() => {
    if (shown.tick === tick) return;
    const timer = setTimeout(() => wake(undefined), shown.heldUntil - performance.now());
    return () => clearTimeout(timer);
  });
  return useMemo(() => children({ recording, tick: shown.tick, onSeek }), [recording, shown.tick, onSeek]);
}
