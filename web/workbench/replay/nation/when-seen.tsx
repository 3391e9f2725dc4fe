import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Moment } from "../view.ts";

const REST_MILLISECONDS = 300;

/** The view is several screens tall, so a panel that is out of sight waits for the position to come to rest. */
export function WhenSeen({ children, ...moment }: Moment & { children(moment: Moment): JSX.Element }): JSX.Element {
  const { recording, tick, onSeek } = moment;
  const root = useRef<HTMLDivElement>(null);
  const [isSeen, setSeen] = useState(true);
  const [rested, setRested] = useState({ recording, tick });

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setSeen(entries[entries.length - 1].isIntersecting));
    observer.observe(root.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    const timer = setTimeout(setRested, REST_MILLISECONDS, { recording, tick });
    return () => clearTimeout(timer);
  }, [recording, tick]);

  const shown = isSeen || rested.recording !== recording ? tick : rested.tick;
  return (
    <div ref={root} class="nation-panel">
      {useMemo(() => children({ recording, tick: shown, onSeek }), [recording, shown, onSeek])}
    </div>
  );
}
