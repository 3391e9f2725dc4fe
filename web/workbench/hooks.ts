// The hooks that the shell, the results and the replay share.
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

export interface Answer<T> {
  /** The last one, even while the next is being worked out. */
  value?: T;
  failure?: string;
  isPending: boolean;
  retry(): void;
}

/** Asks again whenever an input changes, and abandons the stale question. `explain` words a failure. */
export function useAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  explain = (error: Error): string => error.message,
): Answer<T> {
  const [retries, setRetries] = useState(0);
  const [answer, setAnswer] = useState<{ value?: T; failure?: string; to: unknown[] }>();
  const question = [...inputs, retries];
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    ask(signal).then(
      (value) => signal.aborted || setAnswer({ value, to: question }),
      (error: Error) => signal.aborted || setAnswer({ failure: explain(error), to: question }),
    );
    return () => controller.abort();
  }, question);
  const isPending = question.some((input, index) => !Object.is(input, answer?.to[index]));
  return { value: answer?.value, failure: answer?.failure, isPending, retry: () => setRetries(retries + 1) };
}
