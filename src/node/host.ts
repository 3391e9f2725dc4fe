import type { Host } from "../engine/batch.ts";
import { beforeStopping } from "./signals.ts";
import { host } from "./threads.ts";

/** Gives `work` this machine's threads or, with `--queue`, the queue's workers. */
export async function withHost<T>({ queue }: { queue?: string }, work: (host: Host) => Promise<T>): Promise<T> {
  if (queue === undefined) return work(host);
  const { Client } = await import("./queue/client.ts");
  const cluster = await Client.open(queue);
  beforeStopping(() => cluster.close());
  try {
    await cluster.staffed;
    return await work({ ...host, cluster, cores: cluster.threads });
  } finally {
    await cluster.close();
  }
}
