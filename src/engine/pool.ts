import { type Endpoint, type Remote, wrap } from "comlink";
import { type Chunk, playChunk } from "./chunk.ts";
import { Instance } from "./instance.ts";
import type { Job } from "./job.ts";
import type { WorkerService } from "./worker.ts";

/** A worker as its platform provides it. */
export interface Thread {
  endpoint: Endpoint;
  /** An idle worker must not keep its process alive. */
  setBusy?(busy: boolean): void;
  terminate(): void;
}

export type SpawnThread = (onCrash: (error: Error) => void) => Thread;

/** Somewhere that chunks are played, one after another. */
export interface Lane {
  /** Chunks asked for and not yet played. */
  readonly pending: number;
  /** How many to ask for at once, so that a worker never waits for its next. */
  readonly lookahead: number;
  play(firstRun: number, runs: number): Promise<Chunk>;
  release(): void;
}

/** Long enough that waiting for timers costs 1%, short enough that Ctrl-C feels immediate. */
const SLICE_MILLISECONDS = 100;

/** Returns a function that lets other work run, if a slice of time has passed since it last did. */
export function createBreather(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MILLISECONDS;
  return () => {
    if (performance.now() < due) return undefined;
    due = performance.now() + SLICE_MILLISECONDS;
    return new Promise((resolve) => setTimeout(resolve));
  };
}

export async function laneInThisThread(job: Job): Promise<Lane> {
  const instance = await Instance.create(job);
  const breathe = createBreather();
  return {
    pending: 0,
    lookahead: 1,
    async play(firstRun, runs) {
      await breathe();
      return playChunk(instance, firstRun, runs);
    },
    release() {},
  };
}

class Worker {
  crashed = false;
  readonly thread: Thread;
  readonly #service: Remote<WorkerService>;
  readonly #rejects = new Set<(error: Error) => void>();

  constructor(spawn: SpawnThread) {
    this.thread = spawn((error) => {
      this.crashed = true;
      for (const reject of this.#rejects) reject(error);
    });
    this.#service = wrap(this.thread.endpoint);
  }

  /** A crashed worker would never answer, so its calls are rejected. */
  call<T>(ask: (service: Remote<WorkerService>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.crashed) throw new Error("a worker has stopped");
      this.#rejects.add(reject);
      ask(this.#service)
        .then(resolve, reject)
        .finally(() => this.#rejects.delete(reject));
    });
  }
}

/** Keeps workers between batches, because starting one takes longer than a small batch does. */
export class Pool {
  readonly #spawn: SpawnThread;
  #idle: Worker[] = [];

  constructor(spawn: SpawnThread) {
    this.#spawn = spawn;
  }

  lane(job: Job): Lane {
    this.#idle = this.#idle.filter((idle) => !idle.crashed);
    const worker = this.#idle.pop() ?? new Worker(this.#spawn);
    worker.thread.setBusy?.(true);
    let loaded: Promise<void> | undefined;

    const lane = {
      pending: 0,
      lookahead: 3,
      play: async (firstRun: number, runs: number): Promise<Chunk> => {
        lane.pending++;
        loaded ??= worker.call((service) => service.load(job));
        await loaded;
        const chunk = await worker.call((service) => service.play(firstRun, runs));
        lane.pending--;
        return chunk;
      },
      // Wasm cannot be interrupted, so a worker that is still playing, or has failed, is replaced.
      release: (): void => {
        if (lane.pending > 0) {
          worker.thread.terminate();
          return;
        }
        worker.call((service) => service.load()).catch(() => worker.thread.terminate());
        worker.thread.setBusy?.(false);
        this.#idle.push(worker);
      },
    };
    return lane;
  }
}
