import { useEffect, useState } from "preact/hooks";

export interface Task<T> {
  /** The latest result. It stays while the next is worked out. */
  value?: T;
  failure?: string;
  isBusy: boolean;
}

type Work<T> = (signal: AbortSignal) => Promise<T>;

/** Does the work, and again whenever it is another function, abandoning what has gone stale. */
export function useTask<T>(work: Work<T>): Task<T> {
  const [settled, setSettled] = useState<{ work?: Work<T>; value?: T; failure?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: { value?: T; failure?: string }): void => {
      if (!controller.signal.aborted) setSettled({ work, ...outcome });
    };
    work(controller.signal).then(
      (value) => settle({ value }),
      (error: Error) => settle({ failure: error.message }),
    );
    return () => controller.abort();
  }, [work]);
  const isBusy = settled.work !== work;
  return { value: settled.value, failure: isBusy ? undefined : settled.failure, isBusy };
}
