// A signal's listener runs only between tasks, so the command line needs another way to stop one long step.

type Runner = <T>(work: () => T) => Promise<T>;

let runner: Runner = async (work) => work();

/** Wraps synchronous work that can take seconds on a large scenario, so that Ctrl-C can stop it half-way. */
export const interruptible: Runner = (work) => runner(work);

export function setInterruptibleRunner(replacement: Runner): void {
  runner = replacement;
}
