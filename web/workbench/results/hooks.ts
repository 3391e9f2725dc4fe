import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

/** Its width in whole pixels, or 0 while it is hidden. */
export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measured = element.current as HTMLElement;
    const measure = (): void => setWidth(Math.floor(measured.getBoundingClientRect().width));
    // A redraw changes its height, which must not happen while sizes are being observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(measured);
    measure();
    return () => observer.disconnect();
  }, []);
  return width;
}

/** Longer than the gap between two moves of a slider. */
const QUIET_MILLISECONDS = 300;
let lastTurn: Promise<unknown> = Promise.resolve();

/**
 * Follows `value` without delaying what is drawn first: after the next paint if the element is in view, and otherwise
 * once the value has stopped changing. Each follower has a task to itself.
 */
export function useDeferred<T>(value: T, element: RefObject<HTMLElement | null>): T | undefined {
  const [deferred, setDeferred] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    const takeTurn = (): void => {
      lastTurn = lastTurn
        .then(() => new Promise((resolve) => setTimeout(resolve)))
        .then(() => isWanted && setDeferred(value));
    };
    // One that is still empty has no box, and counts as in view.
    const { top, bottom } = (element.current as HTMLElement).getBoundingClientRect();
    const timer = setTimeout(takeTurn, top < innerHeight && bottom >= 0 ? 0 : QUIET_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [value]);
  return deferred;
}

export interface Answer<T> {
  /** The last one, even while the next is being worked out. */
  value?: T;
  failure?: string;
  isPending: boolean;
  retry(): void;
}

/** Asks again whenever an input changes, and abandons the stale question. */
export function useAnswer<T>(ask: (signal: AbortSignal) => Promise<T>, inputs: unknown[]): Answer<T> {
  const [retries, setRetries] = useState(0);
  const [answer, setAnswer] = useState<{ value?: T; failure?: string; to: unknown[] }>();
  const question = [...inputs, retries];
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    ask(signal).then(
      (value) => signal.aborted || setAnswer({ value, to: question }),
      (error: Error) => signal.aborted || setAnswer({ failure: error.message, to: question }),
    );
    return () => controller.abort();
  }, question);
  const isPending = question.some((input, index) => !Object.is(input, answer?.to[index]));
  return { value: answer?.value, failure: answer?.failure, isPending, retry: () => setRetries(retries + 1) };
}
