// How the command line stops when it is told to.
import { constants } from "node:os";
import { setImmediate } from "node:timers/promises";
import { createContext, runInContext } from "node:vm";
import { setInterruptibleRunner } from "../common/interruptible.ts";

const KILLS = ["SIGTERM", "SIGHUP"] as const;

let windDown = async (): Promise<void> => {};
let stopping: Promise<never> | undefined;

/** Exiting ends the workers and removes any draft file. npm passes on a Ctrl-C that its child has had already. */
function stop(signal: NodeJS.Signals): Promise<never> {
  stopping ??= windDown().then(() => {
    if (signal === "SIGINT") process.stderr.write(`${process.stderr.isTTY ? "\n" : ""}Interrupted.\n`);
    process.exit(128 + constants.signals[signal]);
  });
  return stopping;
}

/** Has a signal wait for `work`, which must end soon. */
export function beforeStopping(work: () => Promise<void>): void {
  windDown = work;
}

export function stopOnSignals(): void {
  for (const signal of ["SIGINT", ...KILLS] as const) process.on(signal, stop);

  const context = createContext();
  function runWatched<T>(work: () => T): T | Promise<never> {
    if (stopping) return stopping;
    // Node can watch only for SIGINT. Without their listeners, the others end the process themselves.
    for (const signal of KILLS) process.off(signal, stop);
    try {
      context.work = work;
      return runInContext("work()", context, { breakOnSigint: true, displayErrors: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") return stop("SIGINT");
      throw error;
    } finally {
      context.work = undefined;
      for (const signal of KILLS) process.on(signal, stop);
    }
  }

  let previous: Promise<unknown> = Promise.resolve();
  setInterruptibleRunner((work) => {
    // Watching drops a signal that is still on its way to a listener. Between two immediates, it arrives.
    const done = previous
      .then(() => setImmediate())
      .then(() => setImmediate())
      .then(() => runWatched(work));
    previous = done.catch(() => {});
    return done;
  });
}
