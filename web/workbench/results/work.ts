// Long work that shows its progress and its early results, and can be cancelled.
import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Progress } from "../../../src/page/batch.ts";

export interface Work<T> {
  state: "idle" | "running" | "done" | "cancelled" | "failed";
  /** The latest figures. Until this attempt has some, they are an earlier one's, and stale. */
  value?: T;
  isStale: boolean;
  /** The wait is long enough to be worth showing. Most are over before the page could be painted. */
  isSlow: boolean;
  failure?: string;
  /** Set if it was cancelled only because it would take long, and nobody had asked for it in so many words. */
  held?: Progress["estimate"];
  /** A signal, so that progress redraws nothing else. */
  progress: ReadonlySignal<Progress>;
  cancel(): void;
  restart(): void;
}

export interface Watch<T> {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  onPartial(value: T): void;
}

interface Outcome extends Pick<Work<unknown>, "state" | "failure" | "held"> {
  of: AbortController;
}

const SLOW_MILLISECONDS = 250;
/** Longer work waits for a press, since every edit would start it again. */
const UNASKED_SECONDS = 15;

/** Does it again whenever an input changes. With nothing to do, it is idle. */
export function useWork<T>(play: ((watch: Watch<T>) => Promise<T>) | undefined, inputs: unknown[]): Work<T> {
  const [restarts, setRestarts] = useState(0);
  // It also names the attempt, so that nothing from an earlier one can pass for this one's.
  const attempt = useMemo(() => new AbortController(), [...inputs, !play, restarts]);
  const restartsSeen = useRef(0);
  const [latest, setLatest] = useState<{ of: AbortController; value: T }>();
  const [outcome, setOutcome] = useState<Outcome>();
  const [isSlow, setSlow] = useState(false);
  const progress = useSignal<Progress>({ done: 0, runs: 1 });

  // A plain effect would wait for a paint first.
  useLayoutEffect(() => {
    const { signal } = attempt;
    const isAsked = restartsSeen.current !== restarts;
    restartsSeen.current = restarts;
    let estimate: Progress["estimate"];
    const show = (value: T): void => void (signal.aborted || setLatest({ of: attempt, value }));
    const onProgress = (now: Progress): void => {
      if (signal.aborted) return;
      estimate = now.estimate ?? estimate;
      progress.value = { ...now, estimate };
      if (isAsked || !estimate || estimate.seconds < UNASKED_SECONDS) return;
      attempt.abort();
      setOutcome({ of: attempt, state: "cancelled", held: estimate });
    };
    onProgress({ done: 0, runs: 1 });
    const timer = setTimeout(setSlow, SLOW_MILLISECONDS, !!play);
    play?.({ signal, onProgress, onPartial: show }).then(
      (value) => {
        show(value);
        if (signal.aborted) return;
        clearTimeout(timer);
        setSlow(false);
        setOutcome({ of: attempt, state: "done" });
      },
      (error: Error) => signal.aborted || setOutcome({ of: attempt, state: "failed", failure: error.message }),
    );
    return () => {
      clearTimeout(timer);
      attempt.abort();
    };
  }, [attempt]);

  return {
    ...(outcome?.of === attempt ? outcome : { state: play ? "running" : "idle" }),
    value: latest?.value,
    isStale: latest?.of !== attempt,
    isSlow,
    progress,
    cancel() {
      attempt.abort();
      setOutcome({ of: attempt, state: "cancelled" });
    },
    restart: () => setRestarts(restarts + 1),
  };
}
