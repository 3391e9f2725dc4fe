// The engine in this process, with real workers behind it.

import { join } from "node:path";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { Pool } from "../../src/engine/pool.ts";
import { surveyBatch } from "../../src/report/charts/data/survey.ts";
import { ROOT } from "../support/cli.ts";
import { loaded, planOf } from "../support/lab.ts";

/** `threads` lists every worker that it has started. Each emits `posted` with every message that it is sent. */
export function workerHost() {
  const threads = [];
  const pool = new Pool((onCrash) => {
    const worker = new Worker(join(ROOT, "dist/node/worker.js"), { execArgv: [] });
    threads.push(worker.on("exit", () => onCrash(new Error("it exited"))));
    const postMessage = (message, transfers) => {
      worker.postMessage(message, transfers);
      worker.emit("posted", message);
    };
    return {
      endpoint: { ...nodeEndpoint(worker), postMessage },
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  });
  return { pool, threads, cores: 1, mayUseThisThread: false };
}

export const host = workerHost();

export async function survey(source, { set, on = host, onPartial, ...options } = {}) {
  const scenario = await loaded(source, { set });
  return surveyBatch(on, scenario, planOf(scenario, options), { onPartial });
}
