import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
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
  runs: number;
  /** Runs played so far. A signal, so that progress redraws nothing else. */
  played: ReadonlySignal<number>;
  cancel(): void;
  restart(): void;
}

interface Outcome extends Pick<Batch, "state" | "failure"> {
  of: AbortController;
}

/** Plays the batch, and again whenever it changes. */
export function useBatch(loaded: Loaded, runs: number, seed: string): Batch {
  const [restarts, setRestarts] = useState(0);
  // It also names the attempt, so that nothing from an earlier one can pass for this one's.
  const attempt = useMemo(() => new AbortController(), [loaded, runs, seed, restarts]);
  const [latest, setLatest] = useState<{ of: AbortController; survey: Survey }>();
  const [outcome, setOutcome] = useState<Outcome>();
  const played = useSignal(0);

  // A plain effect would wait for a paint first.
  useLayoutEffect(() => {
    const show = (survey: Survey): void => setLatest({ of: attempt, survey });
    const onProgress = ({ done }: { done: number }): void => {
      played.value = done;
    };
    played.value = 0;
    surveyBatch(host, loaded, planOf(loaded, { runs, seed, signal: attempt.signal, onProgress }), {
      onPartial: show,
    }).then(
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
    runs,
    played,
    cancel() {
      attempt.abort();
      setOutcome({ of: attempt, state: "cancelled" });
    },
    restart: () => setRestarts(restarts + 1),
  };
}
