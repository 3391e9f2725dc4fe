// Whether a queue has workers that can play this engine's batches.
import { printable } from "../../scenario/problem.ts";
import { ENGINE_VERSION } from "../../version.ts";
import type { Member } from "./store.ts";

/** Long enough for a worker that was started at the same moment, or restarted, to show itself. */
const BEATS_TO_WAIT = 6;

export class WorkerList {
  threads = 0;
  readonly #queue: string;
  readonly #warned = new Set<string>();
  #hasHadWorkers = false;
  #emptyBeats = 0;

  constructor(queue: string) {
    this.#queue = queue;
  }

  /** Returns why to give up, once it is time to. */
  update(present: readonly Member[]): string | undefined {
    const workers = present.filter(({ threads }) => threads > 0);
    const others = [...new Set(workers.map(({ engine }) => engine))].filter((engine) => engine !== ENGINE_VERSION);
    const refusal = `workers with engine version ${others.join(" or ")} refuse this batch, which is for ${ENGINE_VERSION}`;
    this.threads = workers.reduce((sum, { engine, threads }) => sum + (engine === ENGINE_VERSION ? threads : 0), 0);

    if (this.threads > 0) {
      if (others.some((engine) => !this.#warned.has(engine))) process.stderr.write(`warning: ${printable(refusal)}\n`);
      for (const engine of others) this.#warned.add(engine);
      this.#hasHadWorkers = true;
      this.#emptyBeats = 0;
      return undefined;
    }
    if (++this.#emptyBeats <= BEATS_TO_WAIT) return undefined;
    if (this.#hasHadWorkers) return `the queue at ${this.#queue} has no workers left, so the batch cannot finish`;
    if (others.length > 0) return `at ${this.#queue}, ${refusal}; install the same version at both ends`;
    return `the queue at ${this.#queue} has no workers; start one with: tickwright worker --queue URL`;
  }
}
