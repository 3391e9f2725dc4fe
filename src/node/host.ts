import type { Host } from "../engine/batch.ts";
import { host } from "./threads.ts";

/** Gives `work` this machine's threads or, with `--queue`, the queue's workers. */
export async function withHost<T>({ queue }: { queue?: string }, work: (host: Host) => Promise<T>): Promise<T> {
  if (queue === undefined) return work(host);
  const [{ Client }, { beforeSignals }] = await Promise.all([
    import("./queue/client.ts"),
    import("./queue/signals.ts"),
  ]);
  const cluster = await Client.open(queue);
  const restore = beforeSignals(() => cluster.close());
  try {
    await cluster.staffed;
    return await work({ ...host, cluster, cores: cluster.threads });
  } finally {
    await cluster.close();
    restore();
  }
}
