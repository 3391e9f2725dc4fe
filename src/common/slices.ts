// Long work that can pause, so that a page's thread is free between its steps.
import { interruptible, sliceMilliseconds } from "./interruptible.ts";

/** It yields wherever other work may run. */
export type Steps<T = void> = Generator<undefined, T, undefined>;

export function atOnce<T>(steps: Steps<T>): T {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

let sliceEnd = Infinity;

/** A loop over many small parts yields only then. Resuming it for each would have V8 optimise all its callers, in vain. */
export function isSliceOver(): boolean {
  return sliceEnd < Infinity && performance.now() >= sliceEnd;
}

function slice<T>(steps: Steps<T>): IteratorResult<undefined, T> {
  const milliseconds = sliceMilliseconds();
  sliceEnd = milliseconds < Infinity ? performance.now() + milliseconds : Infinity;
  try {
    let step = steps.next();
    while (!step.done && !isSliceOver()) step = steps.next();
    return step;
  } finally {
    sliceEnd = Infinity;
  }
}

/** Each slice is `interruptible`. */
export async function inSlices<T>(steps: Steps<T>, signal?: AbortSignal): Promise<T> {
  while (true) {
    const last = await interruptible(() => {
      signal?.throwIfAborted();
      return slice(steps);
    });
    if (last.done) return last.value;
  }
}
