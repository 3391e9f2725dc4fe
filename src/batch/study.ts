// What compare, sweep and sensitivity share: many batches played as one piece of work.
import { type Host, playBatch } from "../engine/batch.ts";
import { type Chunk, LEAF_RUNS } from "../engine/chunk.ts";
import { createYielder } from "../engine/interruption.ts";
import type { Job } from "../engine/job.ts";
import { searches } from "../engine/pieces.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { announceCost } from "./cost.ts";
import type { Outputs } from "./outputs.ts";
import type { Plan, Progress } from "./run.ts";

/** Consecutive runs. */
export interface Stretch {
  firstRun: number;
  runs: number;
}

/** The most values of one batch that wait in memory for their partners in another. */
const HELD_VALUES = 2 ** 21;

export class Study {
  readonly plan: Plan;
  readonly totalRuns: number;
  readonly #host: Host;
  readonly #yieldIfDue = createYielder();
  #done = 0;
  #isAnnounced = false;

  /** Progress counts the runs of all `batches` together. */
  constructor(host: Host, plan: Plan, batches: number) {
    this.#host = host;
    this.plan = plan;
    this.totalRuns = batches * plan.runs;
    if (this.totalRuns > LIMITS.runs) {
      const size = `${grouped(batches)} batches of ${grouped(plan.runs)} runs`;
      throw new InputError({ field: "runs", message: `${size} pass the limit of ${grouped(LIMITS.runs)} runs in all` });
    }
  }

  /** The plan's runs, in stretches that are short enough to hold `width` values of each run. */
  *stretches(width: number, held = HELD_VALUES): Generator<Stretch> {
    const most = LEAF_RUNS * Math.ceil(held / width / LEAF_RUNS);
    for (let firstRun = 0; firstRun < this.plan.runs; firstRun += most)
      yield { firstRun, runs: Math.min(most, this.plan.runs - firstRun) };
  }

  async *play(job: Job, outputs: Outputs, stretch?: Stretch): AsyncGenerator<Chunk> {
    const { plan, totalRuns } = this;
    const { compiled } = outputs.loaded;
    if (!this.#isAnnounced && searches(compiled)) {
      this.#isAnnounced = true;
      const onProgress = plan.onProgress && (({ estimate }: Progress) => this.#report(0, { estimate }));
      await announceCost(this.#host, job, compiled, { ...plan, onProgress }, totalRuns - this.#done);
    }
    const onPiece = (runs: number): void => this.#report(runs);
    for await (const chunk of playBatch(this.#host, job, compiled, { ...plan, ...stretch, totalRuns, onPiece })) {
      outputs.inspect(chunk);
      yield chunk;
      this.#done += chunk.runs;
      this.#report(0);
    }
    await this.pause();
  }

  #report(waiting: number, more?: Partial<Progress>): void {
    this.plan.onProgress?.({ done: this.#done + waiting, runs: this.totalRuns, ...more });
  }

  /** Lets a page draw, and a cancellation through. */
  async pause(): Promise<void> {
    await this.#yieldIfDue();
    this.plan.signal?.throwIfAborted();
  }
}
