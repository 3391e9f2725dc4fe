import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../state/notices.ts";

/** The outcome of the latest call. The one before it stands until that arrives. */
export function useAsync<T>(work: () => Promise<T>, inputs: readonly unknown[]): { value?: T; failure?: string } {
  const [outcome, setOutcome] = useState<{ value?: T; failure?: string }>({});
  useEffect(() => {
    let isLatest = true;
    work().then(
      (value) => isLatest && setOutcome({ value }),
      (error) => isLatest && setOutcome({ failure: messageOf(error) }),
    );
    return () => {
      isLatest = false;
    };
  }, inputs);
  return outcome;
}
