// Where a browser's batches run. Node's counterpart is node/threads.ts.
import type { Host } from "./engine/batch.ts";
import { shareThisThread } from "./engine/interruption.ts";
import { Pool } from "./engine/pool.ts";
import BatchWorker from "./engine/worker.ts?worker";

const pool = new Pool((onCrash) => {
  const worker = new BatchWorker();
  worker.addEventListener("error", (event) => {
    // Its batch reports it, so it is not an uncaught error of the page too.
    event.preventDefault();
    onCrash(new Error(`a worker stopped: ${event.message ?? "it could not be loaded"}`));
  });
  // A worker that is ended sends no event, but the lock that it held comes free.
  worker.addEventListener("message", ({ data: { lock } }) => {
    if (lock) void navigator.locks.request(lock, () => onCrash(new Error("a worker stopped")));
  });
  return { endpoint: worker, terminate: () => worker.terminate() };
});

// A server that renders a page imports this file too, and may have no navigator.
const cores = globalThis.navigator?.hardwareConcurrency ?? 1;

shareThisThread();

export const host: Host = { pool, cores, mayUseThisThread: false };
