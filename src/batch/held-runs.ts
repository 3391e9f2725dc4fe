// Runs of one batch that wait for their partners in another.

import type { Host } from "../engine/batch.ts";
import { type Chunk, columnOf } from "../engine/chunk.ts";
import type { Job } from "../engine/job.ts";
import { Column } from "../generated/layout.ts";
import type { Outputs } from "./outputs.ts";
import type { Plan } from "./run.ts";
import { type Stretch, Study } from "./study.ts";

/** The ending and the outputs of consecutive runs. */
export class HeldRuns {
  readonly stretch: Stretch;
  readonly #columns: Map<number, Float64Array>;

  constructor(outputs: Outputs, stretch: Stretch) {
    const kept = [Column.Ending, ...outputs.columns.values()];
    this.stretch = stretch;
    this.#columns = new Map(kept.map((column) => [column, new Float64Array(stretch.runs)]));
  }

  add(chunk: Chunk): void {
    const first = chunk.firstRun - this.stretch.firstRun;
    for (const [column, values] of this.#columns) values.set(columnOf(chunk, column), first);
  }

  /** The values of the runs that this chunk of another batch has. All are missing if there is no such column. */
  beside({ firstRun, runs }: Chunk, column: number | undefined): Float64Array {
    const first = firstRun - this.stretch.firstRun;
    return this.#columns.get(column ?? -1)?.subarray(first, first + runs) ?? new Float64Array(runs).fill(NaN);
  }
}

/** The batch that many others are paired with. It holds one stretch, and plays any other again when asked. */
export class Baseline {
  readonly #play: (outputs: Outputs, stretch: Stretch) => AsyncGenerator<Chunk>;
  readonly #outputs: Outputs;
  #held: HeldRuns | undefined;

  constructor(host: Host, plan: Plan, job: Job, outputs: Outputs) {
    const study = new Study(host, { ...plan, onProgress: undefined }, 1);
    this.#play = (own, stretch) => study.play(job, own, stretch);
    this.#outputs = outputs;
  }

  /** Room for a stretch that the caller is about to play. */
  hold(stretch: Stretch): HeldRuns {
    this.#held = new HeldRuns(this.#outputs, stretch);
    return this.#held;
  }

  async runsOf(stretch: Stretch): Promise<HeldRuns> {
    if (this.#held?.stretch.firstRun === stretch.firstRun) return this.#held;
    const held = this.hold(stretch);
    for await (const chunk of this.#play(this.#outputs.uncounted(), stretch)) held.add(chunk);
    return held;
  }
}
