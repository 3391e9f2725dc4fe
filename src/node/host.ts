import type { Host } from "../engine/batch.ts";
import type { Surface } from "../request/command.ts";
import { sources } from "./files.ts";
import { asFlag, type BatchFlags } from "./flags.ts";
import { withProgress } from "./progress.ts";
import { beforeStopping } from "./signals.ts";
import { host } from "./threads.ts";

/** Gives `work` this machine's threads or, with `--queue`, the queue's workers. */
async function withHost<T>({ queue }: { queue?: string }, work: (host: Host) => Promise<T>): Promise<T> {
  if (queue === undefined) return work(host);
  const { Client } = await import("./queue/client.ts");
  const cluster = await Client.open(queue);
  beforeStopping(() => cluster.close());
  try {
    await cluster.workersReady;
    return await work({ ...host, cluster, cores: cluster.threads });
  } finally {
    await cluster.close();
  }
}

/** Shows the progress of `work` under this label. */
export function withSurface<T>(flags: BatchFlags, label: string, work: (surface: Surface) => Promise<T>): Promise<T> {
  return withHost(flags, (host) =>
    withProgress(label, (onProgress) => work({ host, sources, naming: asFlag, onProgress })),
  );
}
