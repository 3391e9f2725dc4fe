// Plays candidates. All use the same seed (common random numbers), so they differ only by their values.
import { type Host, playBatch } from "../../engine/batch.ts";
import { createBreather } from "../../engine/interruption.ts";
import { createJob, type Job } from "../../engine/job.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { variantJob, withNumbers } from "../../engine/variants.ts";
import { Builtin } from "../../generated/layout.ts";
import type { Compiled } from "../../rules/compile.ts";
import { ruleContradictions } from "../../rules/contradictions.ts";
import { merge } from "../../scenario/merge.ts";
import { stopsCompiling } from "../../scenario/problem.ts";
import { validate } from "../../scenario/validate.ts";
import { Fold } from "../fold.ts";
import { judgeGates } from "../gates.ts";
import { type Reading, readingOf, type Trial } from "./goal.ts";
import { type Knob, type Point, settingOf, untouched } from "./knobs.ts";

/** The search runs on small batches, and its answer is refined on full ones. */
export type Size = "small" | "full";

/** One of the scenarios being tuned. Its gates are meant for a batch of `own` runs. */
export interface Subject {
  loaded: Loaded;
  seed: string;
  runs: Record<Size | "own", number>;
}

export interface Observer {
  onRuns(count: number): void;
  onTrial(trial: Trial, size: Size): void;
}

interface EvaluatorOptions {
  jobs?: number;
  signal?: AbortSignal;
  observer: Observer;
}

/** A scenario with a candidate's numbers, ready to play. */
interface Variant {
  subject: Subject;
  compiled: Compiled;
  job: Job;
}

export interface Outcome {
  fold: Fold;
  readings: Reading[];
}

export class Evaluator {
  readonly subjects: readonly Subject[];
  readonly #host: Host;
  readonly #knobs: readonly Knob[];
  readonly #options: EvaluatorOptions;
  readonly #trials: Record<Size, Map<string, Trial>> = { small: new Map(), full: new Map() };
  readonly #compilations = new Map<string, Variant>();
  readonly #breathe = createBreather();

  constructor(host: Host, subjects: readonly Subject[], knobs: readonly Knob[], options: EvaluatorOptions) {
    this.subjects = subjects;
    // With several batches at once, this thread has enough to do in folding them.
    this.#host = (options.jobs ?? host.cores) > 1 ? { ...host, mayUseThisThread: false } : host;
    this.#knobs = knobs;
    this.#options = options;
  }

  /** Every legal candidate played so far at this size, in the order asked for. */
  history(size: Size): Trial[] {
    return [...this.#trials[size].values()].filter(({ readings }) => readings.length > 0);
  }

  async try(point: Point, size: Size): Promise<Trial> {
    return (await this.tryAll([point], size))[0];
  }

  async tryAll(points: readonly Point[], size: Size): Promise<Trial[]> {
    const known = this.#trials[size];
    const fresh: Trial[] = [];
    for (const point of points) {
      await this.#breathe();
      if (known.has(`${point}`)) continue;
      const trial: Trial = { point, readings: [], errorRate: 0 };
      if (await this.#isLegal(point)) fresh.push(trial);
      known.set(`${point}`, trial);
    }

    const batches: Variant[] = [];
    for (const { point } of fresh)
      for (const index of this.subjects.keys()) batches.push(await this.#variant(index, point));
    const outcomes = await this.playAll(batches, size);
    for (const trial of fresh) {
      for (const { readings, fold } of outcomes.splice(0, this.subjects.length)) {
        trial.readings.push(...readings);
        trial.errorRate += fold.endingCounts[Builtin.Error] / fold.runs / this.subjects.length;
      }
      this.#options.observer.onTrial(trial, size);
    }
    return points.map((point) => known.get(`${point}`) as Trial);
  }

  /** Many batches get a thread each, and a few share the threads out. */
  async playAll(batches: readonly Variant[], size: Size): Promise<Outcome[]> {
    const threads = this.#options.jobs ?? this.#host.cores;
    const outcomes: Outcome[] = [];
    let next = 0;
    const work = async (): Promise<void> => {
      while (next < batches.length) {
        const index = next++;
        outcomes[index] = await this.#play(batches[index], size, Math.max(1, Math.floor(threads / batches.length)));
      }
    };
    await Promise.all(batches.slice(0, threads).map(work));
    return outcomes;
  }

  async #play({ subject: { runs }, compiled, job }: Variant, size: Size, jobs: number): Promise<Outcome> {
    const { signal, observer } = this.#options;
    const fold = new Fold(compiled, runs[size]);
    for await (const chunk of playBatch(this.#host, job, compiled, { runs: runs[size], jobs, signal })) {
      fold.add(chunk);
      observer.onRuns(chunk.runs);
    }
    const gates = await judgeGates(compiled, job, fold, runs.own);
    return { fold, readings: gates.map((gate) => readingOf(gate, runs[size], runs)) };
  }

  #changes(point: Point): [Knob, number][] {
    return this.#knobs.flatMap((knob, index): [Knob, number][] => {
      const value = point[index];
      return value === null || value === untouched(knob) ? [] : [[knob, value]];
    });
  }

  /** Each range is legal alone, but two numbers that both move may cross. */
  async #isLegal(point: Point): Promise<boolean> {
    const settings = this.#changes(point).map(([{ path }, value]) => settingOf(path, value));
    for (const { loaded } of this.subjects) {
      await this.#breathe();
      this.#options.signal?.throwIfAborted();
      const { document, findings } = validate(
        merge([{ name: "", data: loaded.document }, ...settings]),
        loaded.model.schema,
      );
      if (!document || findings.some(stopsCompiling)) return false;
      if ([...ruleContradictions(document), ...loaded.model.contradictions(document)].some(stopsCompiling))
        return false;
    }
    return true;
  }

  /** Only a number that was drawn or left out needs the scenario compiled again, and only the first time. */
  async #variant(index: number, point: Point): Promise<Variant> {
    await this.#breathe();
    const subject = this.subjects[index];
    const { loaded, seed } = subject;
    const changes = this.#changes(point);
    const fixed = changes.filter(([{ from }]) => from[index] === null).map(([{ path }]) => path);
    const key = `${[index, ...fixed]}`;
    let base = this.#compilations.get(key);
    if (!base) {
      const settings = changes.map(([{ path }, value]) => settingOf(path, value));
      const { compiled } = fixed.length > 0 ? await reload(loaded, settings) : loaded;
      base = { subject, compiled, job: await createJob(compiled, seed) };
      this.#compilations.set(key, base);
    }
    const numbers = this.#knobs.flatMap(({ path, from }, knob) => {
      const value = point[knob] ?? from[index];
      return value === null ? [] : [[path, value]];
    });
    const compiled = withNumbers(base.compiled, Object.fromEntries(numbers));
    return { subject, compiled, job: variantJob(base.job, compiled) };
  }
}
