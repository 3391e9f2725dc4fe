// One run of a batch, from any of whose ticks fresh continuations can be played.

import { continueFrom, type Outcomes } from "../../../batch/continuations.ts";
import { announceCost } from "../../../batch/cost.ts";
import type { Result } from "../../../batch/result.ts";
import type { Plan, Progress } from "../../../batch/run.ts";
import type { Host } from "../../../engine/batch.ts";
import { type Block, copyBlock } from "../../../engine/block.ts";
import type { Chunk } from "../../../engine/chunk.ts";
import { explainCounted } from "../../../engine/faults.ts";
import { Instance } from "../../../engine/instance.ts";
import { repeatWhile } from "../../../engine/interruption.ts";
import { createJob } from "../../../engine/job.ts";
import type { Loaded } from "../../../engine/load.ts";
import { searchAside, type Trace } from "../../../engine/replay.ts";
import { followSearches, type SearchLog } from "../../../engine/search-log.ts";
import { solveOn, withStrategies } from "../../../engine/strategies.ts";
import { withStarts } from "../../../engine/variants.ts";
import { UNSTARTED } from "../../../generated/layout.ts";
import { InputError } from "../../../scenario/problem.ts";

export class ForkedRun {
  readonly loaded: Loaded;
  /** `runs` is the number of continuations from each state. */
  readonly plan: Plan;
  readonly instance: Instance;
  /** The ticks that the run began. It can be forked before any of them. */
  readonly length: number;
  /** How many states progress is to allow for. */
  expected = 0;
  readonly #host: Host;
  readonly #run: number;
  readonly #faults: Chunk["faults"] = [];
  #continued = 0;
  #searches: SearchLog | undefined;

  static async open(host: Host, loaded: Loaded, plan: Plan, run: number, { frames }: Trace): Promise<ForkedRun> {
    if (frames.length === 0)
      throw new InputError({
        message: `run ${run} fails before its first tick, so it has no odds; replay it to see why`,
      });
    const job = await withStrategies(await createJob(loaded.compiled, plan.seed), { ...plan, host });
    const instance = await Instance.create(job);
    return new ForkedRun(host, loaded, plan, instance, run, frames.length);
  }

  private constructor(host: Host, loaded: Loaded, plan: Plan, instance: Instance, run: number, length: number) {
    this.#host = host;
    this.loaded = loaded;
    this.plan = plan;
    this.instance = instance;
    this.#run = run;
    this.length = length;
  }

  /** Puts the instance before the run's start, so that what the start draws is still open in each continuation. */
  rewind(): void {
    this.instance.core.drawInputs(this.#run);
    this.instance.setRunField("clock", UNSTARTED);
  }

  /** Puts the instance just before this tick. */
  async seek(tick: number): Promise<void> {
    const { instance } = this;
    const clock = instance.runField("clock");
    if (clock < 1 || clock > tick) {
      const { compiled } = this.loaded;
      this.#searches ??= await searchAside(this.#host, instance, compiled, this.#run, this.length, this.plan.signal);
      followSearches(instance, this.#searches);
      instance.core.startTraced(this.#run);
    }
    await repeatWhile(
      () => instance.runField("clock") < tick,
      () => instance.core.playSilently(instance.runField("clock") + 1),
      this.plan.signal,
    );
  }

  /** The states just before these ticks, which should rise. */
  async statesAt(ticks: readonly number[]): Promise<Block[]> {
    const blocks: Block[] = [];
    for (const tick of ticks) {
      if (tick === 0) this.rewind();
      else await this.seek(tick);
      blocks.push(copyBlock(this.instance));
    }
    return blocks;
  }

  /** The endings that followed each state. Item i had the same luck from every state, in every call. */
  async continue(blocks: readonly Block[], host = this.#host, job = this.instance.job): Promise<Outcomes["endings"][]> {
    const { plan, loaded } = this;
    if (this.#continued === 0) {
      const runs = this.expected * plan.runs;
      const onProgress = plan.onProgress && ((progress: Progress) => plan.onProgress?.({ ...progress, runs }));
      // On average a continuation is half a run.
      await announceCost(host, job, loaded.compiled, { ...plan, onProgress }, runs / 2);
    }
    const outcomes = await continueFrom(host, loaded.compiled, job, blocks, {
      ...plan,
      faults: this.#faults,
      onProgress: ({ done }) =>
        plan.onProgress?.({ done: this.#continued * plan.runs + done, runs: this.expected * plan.runs }),
    });
    this.#continued += blocks.length;
    return outcomes.map(({ endings }) => endings);
  }

  /** The same from a state before this tick that the rules may not lead to, which perfect players must first solve. */
  async continueChanged(block: Block, tick: number): Promise<Outcomes["endings"]> {
    const { job } = this.instance;
    if (!job.solver) return (await this.continue([block]))[0];
    // A queue's workers would solve the game from its start.
    const host = { ...this.#host, cluster: undefined };
    const rest = { ...withStarts(job, [block]), solver: { ...job.solver, maxTicks: job.solver.maxTicks - tick } };
    const { strategy } = await solveOn(rest, { withStrategy: true }, { ...this.plan, host });
    return (await this.continue([block], host, { ...job, strategies: strategy && [strategy] }))[0];
  }

  /** Ends the progress, whose total allowed for states that proved not to be needed. */
  finish(): void {
    const runs = this.expected * this.plan.runs;
    if (this.#continued < this.expected) this.plan.onProgress?.({ done: runs, runs });
  }

  /** Why continuations have ended in `error` since this was last asked. */
  takeErrors(): Promise<Result["errors"]> {
    return explainCounted(this.#faults.splice(0), this.loaded);
  }
}
