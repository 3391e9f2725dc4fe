const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * The command line exits at once on a signal. This puts that off until `windDown` is done, which must be soon and
 * safe to call twice, since npm passes on a Ctrl-C that its child has had already. Returns a function that undoes it.
 */
export function beforeSignals(windDown: () => Promise<void>): () => void {
  const undo = SIGNALS.map((signal) => {
    const usual = process.listeners(signal);
    const handle = async (): Promise<void> => {
      await windDown();
      for (const listener of usual) listener(signal);
    };
    process.on(signal, handle);
    for (const listener of usual) process.off(signal, listener);
    return () => {
      for (const listener of usual) process.once(signal, listener);
      process.off(signal, handle);
    };
  });
  return () => {
    for (const one of undo) one();
  };
}
