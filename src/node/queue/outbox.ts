// The chunks that a client has asked for, and what it keeps on the server for them.
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { ClusterExecutor } from "../../engine/batch.ts";
import type { Job } from "../../engine/job.ts";
import type { Source } from "../../engine/recipe.ts";
import { InputError } from "../../scenario/problem.ts";
import { ENGINE_VERSION } from "../../version.ts";
import * as store from "./store.ts";
import { chunkOf, exactJson, FORMAT, hashOf, type Reply, recipeText, type Task, trialsOf } from "./wire.ts";

type Part = [name: string, text: string];

interface PendingTask {
  task: Task;
  parts: Part[];
  /** Its job has left the server. A worker replies before that, so the reply is on its way or never will be. */
  isJobGone: boolean;
  attempts: number;
  accept(reply: Reply): void;
}

const MAX_ATTEMPTS = 3;

export class Outbox {
  readonly #client: string;
  readonly #redis: Redis;
  readonly #queue: Queue<Task>;
  readonly #fail: (error: unknown) => void;
  readonly #sources = new WeakMap<Source, Part>();
  readonly #stored = new Set<string>();
  /** By the id of the BullMQ job. */
  readonly #pending = new Map<string, PendingTask>();
  /** Answered, though their workers may not have told BullMQ yet. */
  #answered: string[] = [];
  #unsent: string[] = [];
  /** Writes go one after another, so that nothing is added after it was removed. */
  #writing: Promise<unknown> = Promise.resolve();
  #count = 0;
  #isClosed = false;

  constructor(client: string, redis: Redis, queue: Queue<Task>, fail: (error: unknown) => void) {
    this.#client = client;
    this.#redis = redis;
    this.#queue = queue;
    this.#fail = fail;
  }

  executor(job: Job): ClusterExecutor {
    if (!job.recipe) throw new Error("this job has no recipe, so it cannot be sent to a queue");
    const source = this.#partOf(job.recipe.source);
    const recipe = this.#nextName();
    const parts: Part[] = [source, [recipe, recipeText(job, job.recipe, source[0])]];
    const ask = <T>(
      work: Pick<Task, "firstRun" | "runs" | "trials">,
      read: (reply: Reply, job: Job, task: Task) => T,
    ): Promise<T> =>
      new Promise((resolve) => {
        const task: Task = { format: FORMAT, engine: ENGINE_VERSION, client: this.#client, recipe, ...work };
        const accept = (reply: Reply): void => resolve(read(reply, job, task));
        this.#send(this.#nextName(), { task, parts, isJobGone: false, attempts: 1, accept });
      });
    return {
      play: (firstRun, runs) => ask({ firstRun, runs }, chunkOf),
      tryAnswers: ({ firstRun, runs, ...trials }) => ask({ firstRun, runs, trials }, trialsOf),
      release: () => {
        const unwanted = [...this.#pending].flatMap(([id, { task }]) => (task.recipe === recipe ? id : []));
        for (const id of unwanted) this.#pending.delete(id);
        this.#write(async () => {
          this.#stored.delete(recipe);
          const forgetting = this.#redis.hdel(store.partsKey(this.#client), recipe);
          await Promise.all([forgetting, unwanted.length > 0 && store.removeJobs(this.#redis, unwanted)]);
        });
      },
    };
  }

  /** A chunk may be played twice, if its first worker only seemed to have gone. */
  receive(reply: Reply): void {
    const entry = this.#pending.get(reply.id);
    if (!entry) return;
    if (reply.refusal !== undefined) throw new InputError({ message: reply.refusal });
    entry.accept(reply);
    this.#pending.delete(reply.id);
    this.#answered.push(reply.id);
  }

  /** Extends every lease, and notes what has expired all the same, as when this process was suspended. */
  renew(): Promise<unknown> {
    return this.#write(async () => {
      const sent = [...this.#pending].filter(([id]) => !this.#unsent.includes(id));
      const [{ hasParts, hasJob }] = await Promise.all([
        store.renew(
          this.#redis,
          this.#client,
          sent.map(([id]) => id),
        ),
        store.removeJobs(this.#redis, this.#answered.splice(0)),
      ]);
      if (!hasParts) this.#stored.clear();
      for (const [index, [, entry]] of sent.entries()) entry.isJobGone = !hasJob[index];
    });
  }

  /** The chunks whose replies are either waiting on the server or lost. */
  overdue(): string[] {
    return [...this.#pending].flatMap(([id, { isJobGone }]) => (isJobGone ? id : []));
  }

  /** Their parts go again too, since those may be what expired. */
  resend(ids: readonly string[]): void {
    for (const id of ids) {
      const entry = this.#pending.get(id);
      if (!entry) continue;
      if (entry.attempts === MAX_ATTEMPTS) throw new Error(`one chunk was lost ${MAX_ATTEMPTS} times`);
      for (const [name] of entry.parts) this.#stored.delete(name);
      this.#send(id, { ...entry, isJobGone: false, attempts: entry.attempts + 1 });
    }
  }

  /** Removes all that this client has on the server. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#writing;
    await Promise.all([
      this.#redis.del(store.partsKey(this.#client), store.repliesKey(this.#client)),
      store.removeJobs(this.#redis, [...this.#pending.keys(), ...this.#answered]),
    ]);
  }

  #nextName(): string {
    return `${this.#client}-${this.#count++}`;
  }

  #partOf(source: Source): Part {
    let part = this.#sources.get(source);
    if (!part) {
      const text = exactJson(source);
      part = [hashOf(text), text];
      this.#sources.set(source, part);
    }
    return part;
  }

  #write(work: () => Promise<void>): Promise<unknown> {
    if (!this.#isClosed) this.#writing = this.#writing.then(work).catch(this.#fail);
    return this.#writing;
  }

  /** Chunks that are asked for together travel together. */
  #send(id: string, entry: PendingTask): void {
    this.#pending.set(id, entry);
    if (this.#unsent.push(id) === 1) this.#write(() => this.#flush());
  }

  async #flush(): Promise<void> {
    const ids = this.#unsent.splice(0).filter((id) => this.#pending.has(id));
    const pending = ids.map((id) => this.#pending.get(id) as PendingTask);
    const fresh = new Map(pending.flatMap(({ parts }) => parts).filter(([name]) => !this.#stored.has(name)));
    for (const name of fresh.keys()) this.#stored.add(name);
    if (fresh.size > 0) await store.putParts(this.#redis, this.#client, fresh);
    await this.#queue.addBulk(pending.map(({ task }, at) => ({ name: "chunk", data: task, opts: { jobId: ids[at] } })));
    store.renew(this.#redis, this.#client, ids).catch(this.#fail);
  }
}
