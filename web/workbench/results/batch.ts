import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Progress } from "../../../src/analysis/run.ts";
import { type Survey, surveyBatch } from "../../../src/analysis/survey.ts";
import type { Loaded } from "../../../src/engine/load.ts";
import { planOf } from "../../../src/lab/options.ts";
import { host } from "../../../src/workers.ts";

export interface Batch {
  state: "running" | "done" | "cancelled" | "failed";
  /** The latest figures. Until this batch has some, they are an earlier batch's, and stale. */
  survey?: Survey;
  isStale: boolean;
  failure?: string;
  /** A signal, so that progress redraws nothing else. */
  progress: ReadonlySignal<Progress>;
  cancel(): void;
  restart(): void;
}

interface Outcome extends Pick<Batch, "state" | "failure"> {
  of: AbortController;
}

/** Plays the batch, and again whenever it changes. */
export function useBatch(loaded: Loaded, runs: number, seed: string, precision?: number): Batch {
  const [restarts, setRestarts] = useState(0);
  // It also names the attempt, so that nothing from an earlier one can pass for this one's.
  const attempt = useMemo(() => new AbortController(), [loaded, runs, seed, precision, restarts]);
  const [latest, setLatest] = useState<{ of: AbortController; survey: Survey }>();
  const [outcome, setOutcome] = useState<Outcome>();
  const progress = useSignal<Progress>({ done: 0, runs });

  // A plain effect would wait for a paint first.
  useLayoutEffect(() => {
    const show = (survey: Survey): void => setLatest({ of: attempt, survey });
    const onProgress = (now: Progress): void => {
      progress.value = now;
    };
    onProgress({ done: 0, runs });
    const plan = { ...planOf(loaded, { runs, seed, signal: attempt.signal, onProgress }), precision };
    surveyBatch(host, loaded, plan, { onPartial: show }).then(
      (survey) => {
        show(survey);
        setOutcome({ of: attempt, state: "done" });
      },
      (error: Error) => attempt.signal.aborted || setOutcome({ of: attempt, state: "failed", failure: error.message }),
    );
    return () => attempt.abort();
  }, [attempt]);

  return {
    ...(outcome?.of === attempt ? outcome : { state: "running" }),
    survey: latest?.survey,
    isStale: latest?.of !== attempt,
    progress,
    cancel() {
      attempt.abort();
      setOutcome({ of: attempt, state: "cancelled" });
    },
    restart: () => setRestarts(restarts + 1),
  };
}
