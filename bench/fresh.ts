// Measures that need a process of their own. `node fresh.js NAME` prints one figure.
import { playBaseline } from "./baseline.ts";

const MEASURES: Record<string, () => Promise<number>> = {
  /** Ticks a second. V8 sometimes leaves the baseline at half speed for a whole process, which would flatter us. */
  async yardstick() {
    const speeds = [1, 2, 3].map(() => {
      const started = performance.now();
      return (1000 * playBaseline()) / (performance.now() - started);
    });
    return Math.max(...speeds);
  },

  /** Milliseconds to read, merge, check and compile the republic and its deck, with nothing warmed up. */
  async deck() {
    const [{ load }, { sources }] = await Promise.all([
      import("../src/engine/load.ts"),
      import("../src/node/files.ts"),
    ]);
    const started = performance.now();
    await load("nation/republic", sources);
    return performance.now() - started;
  },

  projection: async () => (await import("./projection.ts")).timeProjection(),
};

console.log(await MEASURES[process.argv[2]]());
