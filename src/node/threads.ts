import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import type { Host } from "../engine/batch.ts";
import { Pool } from "../engine/pool.ts";

const WORKER_FILE = "worker.js";

const pool = new Pool((onCrash) => {
  // The parent's flags, such as --input-type, may not suit a file.
  const worker = new Worker(new URL(WORKER_FILE, import.meta.url), { execArgv: [] });
  worker.on("error", onCrash).on("exit", () => onCrash(new Error("a worker stopped before its runs were done")));
  return {
    endpoint: nodeEndpoint(worker),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
});

export const host: Host = { pool, cores: availableParallelism(), mayUseThisThread: true };
