// One command's use of a queue: its connections, its heartbeat, and the ways in which it can fail.
import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { Cluster, ClusterExecutor } from "../../engine/batch.ts";
import { unlessAborted } from "../../engine/interruption.ts";
import type { Job } from "../../engine/job.ts";
import { InputError } from "../../scenario/problem.ts";
import { ENGINE_VERSION } from "../../version.ts";
import { type Address, parseAddress } from "./address.ts";
import { connectTwice, explain, libraries, TIMEOUT_SECONDS, waitBriefly } from "./connection.ts";
import { Outbox } from "./outbox.ts";
import * as store from "./store.ts";
import { decodeReply, type Task } from "./wire.ts";
import { WorkerList } from "./workers.ts";

/** Well under the timeout, so that the listener always hears from a live server. */
const LISTEN_SECONDS = 1;

export class Client implements Cluster {
  /** Settles when there is a worker, or when it is clear that none will come. */
  readonly workersReady: Promise<void>;
  readonly #self: store.Member = { id: randomUUID(), engine: ENGINE_VERSION, threads: 0 };
  readonly #address: Address;
  readonly #redis: Redis;
  /** A connection that does nothing but wait for replies. */
  readonly #listener: Redis;
  readonly #outbox: Outbox;
  readonly #workers: WorkerList;
  readonly #failure = new AbortController();
  readonly #timer: NodeJS.Timeout;
  #onWorkersReady = (): void => {};
  /** Counted rather than timed, so that a pause of this process is not blamed on the server. */
  #silentBeats = 0;
  #bytesHeard = 0;
  #isBeating = false;
  #closing: Promise<void> | undefined;

  static async open(url: string): Promise<Client> {
    const address = parseAddress(url);
    const [{ Queue }] = await libraries();
    const [redis, listener] = await connectTwice(address);
    const queue = new Queue<Task>(store.QUEUE, { connection: redis, prefix: store.PREFIX, skipMetasUpdate: true });
    return new Client(address, redis, listener, queue);
  }

  private constructor(address: Address, redis: Redis, listener: Redis, queue: Queue<Task>) {
    this.#address = address;
    this.#redis = redis;
    this.#listener = listener;
    this.#outbox = new Outbox(this.#self.id, redis, queue, this.#fail);
    this.#workers = new WorkerList(address.name);
    // Every chunk on its way listens for a failure.
    setMaxListeners(0, this.#failure.signal);
    this.workersReady = unlessAborted(new Promise((resolve) => (this.#onWorkersReady = resolve)), this.#failure.signal);
    queue.on("error", this.#fail);
    this.#timer = setInterval(() => this.#beat().catch(this.#fail), store.BEAT_MILLISECONDS);
    this.#beat().catch(this.#fail);
    this.#listen().catch(this.#fail);
  }

  get threads(): number {
    return this.#workers.threads;
  }

  executor(job: Job): ClusterExecutor {
    const { play, tryAnswers, release } = this.#outbox.executor(job);
    return {
      play: (firstRun, runs) => unlessAborted(play(firstRun, runs), this.#failure.signal),
      tryAnswers: (query) => unlessAborted(tryAnswers(query), this.#failure.signal),
      release,
    };
  }

  /** Leaves nothing on the server. Chunks that were still wanted never come. */
  close(): Promise<void> {
    clearInterval(this.#timer);
    this.#closing ??= waitBriefly(Promise.all([this.#outbox.close(), store.leave(this.#redis, this.#self)])).then(
      () => {
        this.#listener.disconnect();
        this.#redis.disconnect();
      },
    );
    return this.#closing;
  }

  readonly #fail = (error: unknown): void => {
    if (this.#closing) return;
    const message = `lost the queue at ${this.#address.name}: ${explain(this.#address, error)}`;
    this.#failure.abort(error instanceof InputError ? error : new InputError({ message }));
  };

  async #beat(): Promise<void> {
    this.#checkSilence();
    if (this.#isBeating) return;
    this.#isBeating = true;
    const [present] = await Promise.all([
      store.register(this.#redis, this.#self, store.LEASE_MILLISECONDS),
      this.#outbox.renew(),
    ]);
    this.#isBeating = false;
    const message = this.#workers.update(present);
    if (message !== undefined) throw new InputError({ message });
    if (this.threads > 0) this.#onWorkersReady();
  }

  /** On a slow link, a heartbeat can wait long behind a scenario or a reply. Any byte shows that the server is there. */
  #checkSilence(): void {
    const { bytesRead } = this.#listener.stream;
    this.#silentBeats = bytesRead === this.#bytesHeard ? this.#silentBeats + 1 : 0;
    this.#bytesHeard = bytesRead;
    if (this.#silentBeats * store.BEAT_MILLISECONDS >= 1000 * TIMEOUT_SECONDS)
      throw new Error(`no answer in ${TIMEOUT_SECONDS} seconds`);
  }

  async #listen(): Promise<void> {
    while (!this.#closing) {
      const overdue = this.#outbox.overdue();
      const found = await this.#listener.blpopBuffer(store.repliesKey(this.#self.id), LISTEN_SECONDS);
      // However long the replies take to read, a chunk is lost only if they run out without it.
      if (found) this.#outbox.receive(decodeReply(found[1]));
      else this.#outbox.resend(overdue);
    }
  }
}
