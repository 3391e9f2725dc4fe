import { type Endpoint, type Remote, wrap } from "comlink";
import type { Chunk } from "./chunk.ts";
import type { Job } from "./job.ts";
import { Runner, type SpecialisedModule } from "./runner.ts";
import type { WorkerService } from "./worker.ts";

/** A worker as its platform provides it. */
export interface Thread {
  endpoint: Endpoint;
  /** An idle worker must not keep its process alive. */
  setBusy?(busy: boolean): void;
  terminate(): void;
}

export type SpawnThread = (onCrash: (error: Error) => void) => Thread;

/** Plays chunks one after another. */
export interface Executor {
  /** Chunks asked for and not yet played. */
  readonly pending: number;
  /** How many to ask for at once, so that a worker never waits for its next. */
  readonly lookahead: number;
  play(firstRun: number, runs: number): Promise<Chunk>;
  /** For the chunks that it is asked for once this is done. */
  specialise(module: SpecialisedModule): Promise<void>;
  release(): void;
}

export type WorkerRequest<T> = (service: Remote<WorkerService>) => Promise<T>;

export interface WorkerExecutor extends Executor {
  ask<T>(request: WorkerRequest<T>): Promise<T>;
}

/** Enough for the chunks that an executor has asked for, unless single runs are heavy. */
const GRACE_MILLISECONDS = 200;

export function leastBusy<L extends Executor>(executors: readonly L[]): L {
  return executors.reduce((a, b) => (b.pending < a.pending ? b : a));
}

export function executorInThisThread(job: Job, lendsColumns = false): Executor {
  const runner = new Runner(job);
  return {
    pending: 0,
    lookahead: 1,
    play: (firstRun, runs) => runner.play(firstRun, runs, lendsColumns),
    specialise: (module) => runner.specialise(module),
    release() {},
  };
}

class Worker {
  stopped: Error | undefined;
  readonly thread: Thread;
  readonly #service: Remote<WorkerService>;
  readonly #rejects = new Set<(error: Error) => void>();

  constructor(spawn: SpawnThread) {
    this.thread = spawn((error) => this.stop(error));
    this.#service = wrap(this.thread.endpoint);
  }

  /** A stopped worker would never answer, so its calls are rejected. */
  call<T>(request: WorkerRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.stopped) throw this.stopped;
      this.#rejects.add(reject);
      request(this.#service)
        .then(resolve, reject)
        .finally(() => this.#rejects.delete(reject));
    });
  }

  stop(reason: Error): void {
    this.stopped ??= reason;
    this.thread.terminate();
    for (const reject of this.#rejects) reject(reason);
  }

  /** Lets go of its job. Wasm cannot be interrupted, so a worker that is still playing after a grace period is ended. */
  async unload(isPlaying: boolean): Promise<Worker> {
    const unloaded = this.call((service) => service.load()).catch((error) => this.stop(error));
    if (isPlaying) {
      const timer = setTimeout(() => this.stop(new Error("its batch has ended")), GRACE_MILLISECONDS);
      await unloaded;
      clearTimeout(timer);
    }
    this.thread.setBusy?.(false);
    return this;
  }
}

/** Keeps workers between batches, even cancelled ones, because starting one takes longer than a small batch does. */
export class Pool {
  readonly #spawn: SpawnThread;
  /** Those that are free come last, after those still finishing chunks that nobody wants. */
  readonly #spare: Promise<Worker | undefined>[] = [];

  constructor(spawn: SpawnThread) {
    this.#spawn = spawn;
  }

  /** Has this many workers ready or starting, so that they can start while a scenario loads. */
  warm(count: number): void {
    while (this.#spare.length < count) {
      const worker = new Worker(this.#spawn);
      worker.thread.setBusy?.(false);
      this.#spare.push(Promise.resolve(worker));
    }
  }

  executor(job: Job): WorkerExecutor {
    const acquired = this.#acquire();
    let loaded: Promise<void> | undefined;
    let isReleased = false;

    async function send<T>(request: WorkerRequest<T>, waitsForJob: boolean): Promise<T> {
      executor.pending++;
      const worker = await acquired;
      // The recipe holds the whole scenario, which a thread has no use for.
      loaded ??= worker.call((service) => service.load({ ...job, recipe: undefined }));
      if (waitsForJob) await loaded;
      else loaded.catch(() => {});
      if (isReleased) throw new Error("its batch has ended");
      const answer = await worker.call(request);
      executor.pending--;
      return answer;
    }

    const executor: WorkerExecutor & { pending: number } = {
      pending: 0,
      lookahead: 3,
      // A page would hear that the job has arrived only after drawing a frame, and the worker would stand idle.
      play: (firstRun, runs) => send((service) => service.play(firstRun, runs), false),
      specialise: (module) => executor.ask((service) => service.specialise(module)),
      ask: (request) => send(request, true),
      release: (): void => {
        isReleased = true;
        const isPlaying = executor.pending > 0;
        // One that is still starting has its grace period only once it has started.
        const unloaded = acquired.then(
          async (worker) => {
            await loaded?.catch((error) => worker.stop(error));
            return worker.unload(isPlaying);
          },
          () => undefined,
        );
        if (isPlaying) this.#spare.unshift(unloaded);
        else this.#spare.push(unloaded);
      },
    };
    return executor;
  }

  async #acquire(): Promise<Worker> {
    const spare = await this.#spare.pop();
    const worker = spare && !spare.stopped ? spare : new Worker(this.#spawn);
    worker.thread.setBusy?.(true);
    return worker;
  }
}
