import type { JSX, RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface LazyProps<Subject> {
  subject: Subject;
  card(props: { subject: Subject }): JSX.Element | null;
}

/** Keeps a card off the path from an edit to the first charts. */
export function Lazy<Subject extends object>({ subject, card: Card }: LazyProps<Subject>): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const shown = useDeferred(subject, root);
  return (
    <div class="results-lazy" ref={root} aria-busy={shown !== subject}>
      {shown && <Card subject={shown} />}
    </div>
  );
}

/** Longer than the gap between two moves of a slider. */
const QUIET_MILLISECONDS = 300;
const AWAITING = "[data-state=running][data-stale=true][data-slow=false]";
let lastTurn: Promise<unknown> = Promise.resolve();

/**
 * Follows `value` without delaying what is drawn first: after the next paint if the element is in view, and otherwise
 * once the value has stopped changing. Each follower has a task to itself.
 */
function useDeferred<T>(value: T, element: RefObject<HTMLElement | null>): T | undefined {
  const [deferred, setDeferred] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    const shown = element.current as HTMLElement;
    // One that is still empty has no box, and counts as in view.
    const { top, bottom } = shown.getBoundingClientRect();
    const isInView = top < innerHeight && bottom >= 0;
    const draw = (): void => {
      if (!isWanted) return;
      // It would hold up the batch that is about to replace it.
      if (!isInView && shown.closest(AWAITING)) timer = setTimeout(takeTurn, QUIET_MILLISECONDS);
      else setDeferred(value);
    };
    const takeTurn = (): void => {
      lastTurn = lastTurn.then(() => new Promise((resolve) => setTimeout(resolve))).then(draw);
    };
    let timer = setTimeout(takeTurn, isInView ? 0 : QUIET_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [value]);
  return deferred;
}
