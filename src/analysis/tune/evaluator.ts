// Plays candidates. All use the same seed (common random numbers), so they differ only by their values.

import { type Columns, playColumns } from "../../batch/discrete.ts";
import { Fold } from "../../batch/fold.ts";
import { type GateResult, judgeGates } from "../../batch/gates.ts";
import { type Host, playBatch } from "../../engine/batch.ts";
import { createYielder } from "../../engine/interruption.ts";
import { createJob, type Job } from "../../engine/job.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { variantJob, withNumbers } from "../../engine/variants.ts";
import { Builtin } from "../../generated/layout.ts";
import type { Compiled } from "../../rules/compile.ts";
import { ruleContradictions } from "../../rules/contradictions.ts";
import type { Layer } from "../../scenario/layer.ts";
import { merge } from "../../scenario/merge.ts";
import { problemsOf, stopsCompiling } from "../../scenario/problem.ts";
import { validate } from "../../scenario/validate.ts";
import { extentsOfGates } from "./extent.ts";
import type { Trial } from "./goal.ts";
import { type Knob, type Point, settingOf, untouched } from "./knobs.ts";
import { isObjective, type Objective, scoreOf } from "./objective.ts";
import { asConstraint, distanceFrom, type Reading, readingOf } from "./reading.ts";
import { localPath } from "./variants.ts";

/** The search runs on small batches, and its answer is refined on full ones. */
export type Size = "small" | "full";

/** One of the scenarios being tuned. Its gates are meant for a batch of `own` runs. */
export interface Subject {
  /** With the objective among its gates, if there is one. */
  loaded: Loaded;
  /** As it was given. */
  given: Loaded;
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
  objective?: Objective;
}

/** A scenario with a candidate's numbers, ready to play. */
interface Batch {
  subject: Subject;
  compiled: Compiled;
  job: Job;
}

export interface Outcome {
  fold: Fold;
  gates: GateResult[];
  errors: number;
}

/** Of the scenario's own gates, and of the objective if there is one. */
export async function readingsOf(
  batch: Batch,
  { fold, gates }: Outcome,
  inCheck?: Outcome,
): Promise<{ readings: Reading[]; scored: Reading[] }> {
  const extents = await extentsOfGates(batch.compiled, batch.job, fold, batch.subject.runs.own);
  const all = gates.map((gate, index) =>
    readingOf(gate, { ...batch.subject.runs, runs: fold.runs, extent: extents[index], inCheck: inCheck?.gates[index] }),
  );
  const scored = all.filter(({ gate }) => isObjective(gate));
  return { readings: scored.length > 0 ? all.filter((one) => one !== scored[0]).map(asConstraint) : all, scored };
}

function shift(trial: Trial, offsets: readonly number[]): void {
  trial.readings = trial.readings.map((reading, gate) => {
    const value = reading.value + (offsets[gate] ?? 0);
    return offsets[gate] ? { ...reading, value, holds: distanceFrom(reading.band, value) === 0 } : reading;
  });
}

export class Evaluator {
  readonly subjects: readonly Subject[];
  readonly #host: Host;
  readonly #knobs: readonly Knob[];
  readonly #options: EvaluatorOptions;
  readonly #trials: Record<Size, Map<string, Trial>> = { small: new Map(), full: new Map() };
  readonly #compilations = new Map<string, Batch>();
  readonly #yieldIfDue = createYielder();
  /** By gate: what is added to the value of a small batch. */
  #offsets: number[] = [];

  constructor(host: Host, subjects: readonly Subject[], knobs: readonly Knob[], options: EvaluatorOptions) {
    this.subjects = subjects;
    // With several batches at once, this thread has enough to do in folding them.
    this.#host = (options.jobs ?? host.cores) > 1 ? { ...host, mayUseThisThread: false } : host;
    this.#knobs = knobs;
    this.#options = options;
  }

  /** Every legal candidate played so far on small batches that is whole where these knobs are, in the order asked for. */
  history(knobs: readonly Knob[]): Trial[] {
    const fits = (point: Point): boolean =>
      knobs.every(({ whole, grid }, at) => !whole || grid || Number.isInteger(point[at] ?? 0));
    return [...this.#trials.small.values()].filter(({ runs, point }) => runs > 0 && fits(point));
  }

  async try(point: Point, size: Size): Promise<Trial> {
    return (await this.tryAll([point], size))[0];
  }

  async tryAll(points: readonly Point[], size: Size): Promise<Trial[]> {
    const known = this.#trials[size];
    const fresh: Trial[] = [];
    for (const point of points) {
      await this.#yieldIfDue();
      if (known.has(`${point}`)) continue;
      const trial: Trial = { point, readings: [], runs: 0, errors: 0 };
      if (await this.#isLegal(point)) fresh.push(trial);
      known.set(`${point}`, trial);
    }

    const batches: Batch[] = [];
    for (const { point } of fresh)
      for (const index of this.subjects.keys()) batches.push(await this.#batch(index, point));
    const outcomes = await this.playAll(batches, size);
    const inCheck = size === "full" ? await this.#playOwn(batches, outcomes) : [];
    const { objective } = this.#options;
    const scores: Reading[] = [];
    for (const [index, outcome] of outcomes.entries()) {
      const trial = fresh[Math.floor(index / this.subjects.length)];
      const { readings, scored } = await readingsOf(batches[index], outcome, inCheck[index]);
      trial.readings.push(...readings);
      if (objective && scores.push(...scored) === this.subjects.length)
        trial.score = scoreOf(objective, scores.splice(0));
      trial.runs += outcome.fold.runs;
      trial.errors += outcome.errors;
    }
    if (size === "small") for (const trial of fresh) shift(trial, this.#offsets);
    for (const trial of fresh) this.#options.observer.onTrial(trial, size);
    return points.map((point) => known.get(`${point}`) as Trial);
  }

  /** Makes small batches this many times larger, and forgets those played so far. */
  enlarge(times: number): void {
    for (const { runs } of this.subjects) runs.small = Math.min(runs.full, times * runs.small);
    this.#trials.small.clear();
    this.#offsets = [];
  }

  /** On one seed, nearby candidates share a small batch's sampling error. This takes it out, as measured at a point. */
  async calibrateAt(point: Point): Promise<void> {
    const [small, full] = [await this.try(point, "small"), await this.try(point, "full")];
    const errors = full.readings.map(({ value }, gate) => value - small.readings[gate].value || 0);
    for (const trial of this.#trials.small.values()) shift(trial, errors);
    this.#offsets = errors.map((error, gate) => error + (this.#offsets[gate] ?? 0));
  }

  /** Every run of one scenario's small batch, up to `maxRuns`, at each point. Undefined if one of them is not legal. */
  async columnsOf(subject: number, points: readonly Point[], maxRuns: number): Promise<Columns[] | undefined> {
    const { jobs, signal, observer } = this.#options;
    const runs = Math.min(maxRuns, this.subjects[subject].runs.small);
    const played: Columns[] = [];
    for (const point of points) {
      if (!(await this.#isLegal(point))) return undefined;
      const { job, compiled } = await this.#batch(subject, point);
      played.push(await playColumns(this.#host, job, compiled, { runs, jobs, signal }));
      observer.onRuns(runs);
    }
    return played;
  }

  /** The batches that `check` plays. One as large as its `full` batch is not played again. */
  async #playOwn(batches: readonly Batch[], full: readonly Outcome[]): Promise<Outcome[]> {
    const isSmaller = ({ subject: { runs } }: Batch): boolean => runs.own < runs.full;
    const played = await this.playAll(batches.filter(isSmaller), "own");
    return batches.map((batch, index) => (isSmaller(batch) ? (played.shift() as Outcome) : full[index]));
  }

  /** Many batches get a thread each, and a few share the threads out. */
  async playAll(batches: readonly Batch[], size: Size | "own"): Promise<Outcome[]> {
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

  async #play({ subject: { runs }, compiled, job }: Batch, size: Size | "own", jobs: number): Promise<Outcome> {
    const { signal, observer } = this.#options;
    const fold = new Fold(compiled, runs[size]);
    for await (const chunk of playBatch(this.#host, job, compiled, { runs: runs[size], jobs, signal })) {
      fold.add(chunk);
      observer.onRuns(chunk.runs);
    }
    const gates = await judgeGates(compiled, job, fold, runs.own);
    return { fold, gates, errors: fold.endingCounts[Builtin.Error] };
  }

  /** What this point sets in one scenario. */
  #changes(point: Point, subject: number): [Knob, number][] {
    return this.#knobs.flatMap((knob, index): [Knob, number][] => {
      const value = point[index];
      return value === null || value === untouched(knob) || knob.beyond?.has(subject) ? [] : [[knob, value]];
    });
  }

  #settings(point: Point, subject: number): Layer[] {
    return this.#changes(point, subject).map(([{ path }, value]) => settingOf(localPath(path), value));
  }

  /** Each range is legal alone, but two numbers that both move may cross, and a formula may name a copy that is gone. */
  async #isLegal(point: Point): Promise<boolean> {
    for (const [index, { loaded }] of this.subjects.entries()) {
      await this.#yieldIfDue();
      this.#options.signal?.throwIfAborted();
      const { document, findings } = validate(
        merge([{ name: "", data: loaded.document }, ...this.#settings(point, index)]),
        loaded.model.schema,
      );
      if (!document || findings.some(stopsCompiling)) return false;
      if ([...ruleContradictions(document), ...loaded.model.contradictions(document)].some(stopsCompiling))
        return false;
      const changesCount = this.#changes(point, index).some(([{ isCompiled }]) => isCompiled);
      if (changesCount && !(await this.#compilation(index, point).catch((error) => void problemsOf(error))))
        return false;
    }
    return true;
  }

  /** Each count needs the scenario compiled again. So does a number that was drawn or left out, the first time. */
  async #compilation(index: number, point: Point): Promise<Batch> {
    const subject = this.subjects[index];
    const fixed = this.#changes(point, index).flatMap(([{ path, from, isCompiled }, value]) =>
      isCompiled ? `${path}=${value}` : from[index] === null ? path : [],
    );
    const key = `${[index, ...fixed]}`;
    let base = this.#compilations.get(key);
    if (!base) {
      const { compiled } =
        fixed.length > 0 ? await reload(subject.loaded, this.#settings(point, index)) : subject.loaded;
      base = { subject, compiled, job: await createJob(compiled, subject.seed) };
      this.#compilations.set(key, base);
    }
    return base;
  }

  async #batch(index: number, point: Point): Promise<Batch> {
    await this.#yieldIfDue();
    const base = await this.#compilation(index, point);
    const numbers = this.#knobs.flatMap(({ path, from, beyond, isCompiled }, knob) => {
      const value = point[knob] ?? from[index];
      return value === null || isCompiled || beyond?.has(index) ? [] : [[localPath(path), value]];
    });
    const compiled = withNumbers(base.compiled, Object.fromEntries(numbers));
    return { subject: base.subject, compiled, job: variantJob(base.job, compiled) };
  }
}
