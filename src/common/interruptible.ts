// Work that can take seconds must leave a way in for other things: Ctrl-C on the command line, and the hand in a page.

type Runner = <T>(work: () => T) => Promise<T>;

let runner: Runner = async (work) => work();
let slice = Infinity;

/** Wraps synchronous work that can take seconds on a large scenario, so that Ctrl-C can stop it half-way. */
export const interruptible: Runner = (work) => runner(work);

/** A runner that cannot stop work half-way asks for it in slices of this long, where the work can pause. */
export function setInterruptibleRunner(replacement: Runner, milliseconds = Infinity): void {
  [runner, slice] = [replacement, milliseconds];
}

export const sliceMilliseconds = (): number => slice;
