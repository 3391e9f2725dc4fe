// How long work gives way: to other tasks of its thread, and to a cancellation.

/** Less than one frame of a page. */
const SLICE_MILLISECONDS = 10;

/** Returns a function that lets other work run, if a slice of time has passed since it last did. */
export function createBreather(): () => Promise<void> | undefined {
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
