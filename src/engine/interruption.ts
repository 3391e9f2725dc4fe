// Lets long work yield to the other tasks of its thread, and be cancelled.
import { interruptible, setInterruptibleRunner } from "../common/interruptible.ts";

/** Less than one frame of a page. */
const SLICE_MILLISECONDS = 10;

/** Returns a function that lets other work run, if a slice of time has passed since it last did. */
export function createYielder(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MILLISECONDS;
  return () => {
    if (performance.now() < due) return undefined;
    return new Promise((resolve) =>
      inNextTask(() => {
        due = performance.now() + SLICE_MILLISECONDS;
        resolve();
      }),
    );
  };
}

/** In a browser: reading and compiling then come in slices, and let the page draw and answer the hand between them. */
export function shareThisThread(): void {
  // In this task.
  let spent = 0;
  setInterruptibleRunner(async (work) => {
    while (spent >= SLICE_MILLISECONDS) await new Promise<void>(inNextTask);
    const started = performance.now();
    try {
      return work();
    } finally {
      if (spent === 0) inNextTask(() => (spent = 0));
      spent += performance.now() - started;
    }
  }, SLICE_MILLISECONDS);
}

/** Repeats a step that may be very short or very long, such as a tick, and yields between slices of time. */
export async function repeatWhile(isDue: () => boolean, step: () => void, signal?: AbortSignal): Promise<void> {
  const yieldIfDue = createYielder();
  while (isDue()) {
    await yieldIfDue();
    signal?.throwIfAborted();
    await interruptible(() => {
      const end = performance.now() + SLICE_MILLISECONDS;
      do step();
      while (isDue() && performance.now() < end);
    });
  }
}

/** A page gets a message rather than a timer, which a hidden tab would hold back for a second. */
function inNextTask(resume: () => void): void {
  if (typeof setImmediate === "function") {
    setImmediate(resume);
    return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(null);
}

export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
