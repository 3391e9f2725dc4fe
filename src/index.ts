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

export const { loadScenario, run, replay } = createLab(
  { pool, cores: navigator.hardwareConcurrency, mayUseThisThread: false },
  {
    presets: PRESETS,
    readFile: () => Promise.reject(new Error("a browser has no files; pass readFile, or the text itself")),
  },
);
