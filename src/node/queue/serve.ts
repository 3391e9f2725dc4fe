// A worker: takes tasks from BullMQ, and plays each on a thread of its own.
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Chunk } from "../../engine/chunk.ts";
import { unlessAborted } from "../../engine/interruption.ts";
import type { Executor, Pool } from "../../engine/pool.ts";
import { Specialiser } from "../../engine/specialiser.ts";
import { ENGINE_VERSION } from "../../version.ts";
import { parseAddress } from "./address.ts";
import { connectTwice, explain, libraries, refusalOf, waitBriefly } from "./connection.ts";
import { createRebuilder, parsed } from "./rebuild.ts";
import * as store from "./store.ts";
import { encodeChunk, encodeRefusal, encodeTrials, type Task, taskSchema } from "./wire.ts";

interface ServeOptions {
  pool: Pick<Pool, "executor">;
  threads: number;
  log(line: string): void;
}

/** A worker that is silent for this long counts as gone, and its chunks go to others. */
const SILENCE_MILLISECONDS = 3000;
/** A chunk that outlives this many workers is given up. */
const MAX_STALLS = 5;
/** BullMQ's words for a job that was withdrawn or passed on while it was being played. */
const TAKEN_AWAY = /^(Missing (key|lock) for job|could not renew lock|Lock mismatch|Job .* is not in the active)/;

/** The client has gone, or has let go of this batch. */
class Cancelled extends Error {}

async function playOn(
  executor: Executor,
  specialiser: Specialiser | undefined,
  firstRun: number,
  runs: number,
): Promise<Chunk> {
  if (specialiser?.module) await executor.specialise(specialiser.module);
  const chunk = await executor.play(firstRun, runs);
  await specialiser?.measure(chunk);
  return chunk;
}

/** Serves until the function that it returns is called. */
export async function serve(url: string, { pool, threads, log }: ServeOptions): Promise<() => Promise<void>> {
  const address = parseAddress(url);
  const [{ Worker }] = await libraries();
  // Scenarios and replies go by `bulk`, so that heartbeats and locks do not lapse behind them on a slow link.
  const [redis, bulk] = await connectTwice(address, { reconnects: true });
  const self = { id: randomUUID(), engine: ENGINE_VERSION, threads };
  let lastLine = "";
  const say = (line: string): void => {
    if (line !== lastLine) log(line);
    lastLine = line;
  };
  const complain = (error: Error): void => {
    if (redis.status === "ready" && !TAKEN_AWAY.test(error.message)) say(`warning: ${explain(address, error)}`);
  };

  let compiling = 0;
  const register = (): Promise<store.Member[]> =>
    store.register(redis, self, compiling > 0 ? store.LEASE_MILLISECONDS : SILENCE_MILLISECONDS);
  const rebuild = createRebuilder(async (compile) => {
    compiling++;
    return register()
      .then(compile)
      .finally(() => compiling--);
  });

  async function play(id: string, data: Task, signal: AbortSignal | undefined): Promise<Buffer> {
    if (data.engine !== ENGINE_VERSION) throw new Error(`it is for engine ${data.engine}, not ${ENGINE_VERSION}`);
    const { client, recipe, firstRun, runs, trials } = parsed(taskSchema, data);
    const { job, compiled } = await rebuild(recipe, async (name) => {
      const text = await bulk.hget(store.partsKey(client), name);
      if (text === null) throw new Cancelled();
      return text;
    });
    const specialiser = trials ? undefined : await Specialiser.open(job, compiled, runs);
    const executor = pool.executor(job);
    const reply = trials
      ? executor
          .ask((service) => service.tryAnswers({ firstRun, runs, ...trials }))
          .then((tried) => encodeTrials(id, tried))
      : playOn(executor, specialiser, firstRun, runs).then((chunk) => encodeChunk(id, chunk));
    return unlessAborted(reply, signal).finally(executor.release);
  }

  const worker = new Worker<Task>(
    store.QUEUE,
    async ({ id = "", data }, _token, signal) => {
      // A task that has expired has no data left.
      if (data.client === undefined) return;
      try {
        await store.reply(bulk, data.client, await play(id, data, signal));
      } catch (error) {
        if (error instanceof Cancelled || signal?.aborted) return;
        const cause = explain(address, error);
        say(`refused a job: ${cause}`);
        await store.reply(bulk, data.client, encodeRefusal(id, `the worker on ${hostname()} refused a job: ${cause}`));
      }
    },
    {
      connection: redis,
      autorun: false,
      prefix: store.PREFIX,
      concurrency: threads,
      lockDuration: SILENCE_MILLISECONDS,
      lockRenewTime: store.BEAT_MILLISECONDS,
      stalledInterval: store.BEAT_MILLISECONDS,
      maxStalledCount: MAX_STALLS,
      runRetryDelay: store.BEAT_MILLISECONDS,
      removeOnComplete: { count: 0 },
      removeOnFail: { count: 0 },
    },
  );
  worker.on("error", complain).on("lockRenewalFailed", (ids) => {
    for (const id of ids) worker.cancelJob(id);
  });

  let refused: string[] = [];
  async function beat(): Promise<void> {
    if (redis.status !== "ready") return;
    const [present] = await Promise.all([register(), store.removeJobs(redis, [])]);
    const otherVersions = present.filter((other) => other.threads === 0 && other.engine !== ENGINE_VERSION);
    for (const { engine } of otherVersions.filter(({ id }) => !refused.includes(id)))
      log(`refused a batch for engine ${engine}: this worker has engine ${ENGINE_VERSION}`);
    refused = otherVersions.map(({ id }) => id);
  }
  const timer = setInterval(() => beat().catch(complain), store.BEAT_MILLISECONDS);

  const serving = `Serving ${address.name} on ${threads} thread${threads > 1 ? "s" : ""}, with engine ${ENGINE_VERSION}.`;
  redis.on("reconnecting", () => say(`Lost the queue at ${address.name}; waiting for it to return.`));
  redis.on("ready", () => say(serving));

  async function stop(): Promise<void> {
    clearInterval(timer);
    await waitBriefly(Promise.all([worker.close(true), store.leave(redis, self)]));
    redis.disconnect();
    bulk.disconnect();
  }

  // What a server refuses from the start, it will go on refusing.
  await beat().catch(async (error) => {
    await stop();
    throw refusalOf(address, error);
  });
  worker.run().catch(complain);
  say(serving);
  return stop;
}
