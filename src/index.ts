// The library in a browser. Node's entry, in node/, exports the same names.
import { Pool } from "./engine/pool.ts";
import { createLab } from "./lab.ts";
import { PRESETS } from "./presets.ts";

export * from "./exports.ts";

const pool = new Pool((onCrash) => {
  const worker = new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) =>
    onCrash(new Error(`a worker stopped: ${event.message ?? "it could not be loaded"}`)),
  );
  return { endpoint: worker, terminate: () => worker.terminate() };
});

// A server that renders a page imports this file too, and may have no navigator.
const cores = globalThis.navigator?.hardwareConcurrency ?? 1;

export const { loadScenario, run, replay } = createLab(
  { pool, cores, mayUseThisThread: false },
  {
    presets: PRESETS,
    readFile: () => Promise.reject(new Error("a browser has no files; pass readFile, or the text itself")),
  },
);
