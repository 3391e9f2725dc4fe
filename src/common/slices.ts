// Long work that can pause, so that a page's thread is free between its steps.
import { interruptible, sliceMilliseconds } from "./interruptible.ts";

/** It yields wherever other work may run. */
export type Steps<T = void> = Generator<undefined, T, undefined>;

export function atOnce<T>(steps: Steps<T>): T {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** Each slice is `interruptible`. */
export async function inSlices<T>(steps: Steps<T>, signal?: AbortSignal): Promise<T> {
  while (true) {
    const last = await interruptible(() => {
      signal?.throwIfAborted();
      if (sliceMilliseconds() === Infinity) return { done: true, value: atOnce(steps) };
      const end = performance.now() + sliceMilliseconds();
      let step = steps.next();
      while (!step.done && performance.now() < end) step = steps.next();
      return step;
    });
    if (last.done) return last.value as T;
  }
}
