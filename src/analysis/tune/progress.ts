import { labelOf } from "../../engine/each-variant.ts";
import type { Observer, Size, Subject } from "./evaluator.ts";
import type { Goal, Trial } from "./goal.ts";
import type { Knob } from "./knobs.ts";
import { type Objective, signOf } from "./objective.ts";
import { changesOf, shortfallOf, type TuneProgress, tunedGates } from "./result.ts";

type Stage = TuneProgress["stage"];

/** What a usual search takes: small batches for each knob, and the full ones that follow each stage's start. */
const USUAL_SMALL = { gates: 16, objective: 28 };
const USUAL_FULL: Record<Stage, number> = { measuring: 5, searching: 4, settling: 4, checking: 1 };

/** Counts a search's work and keeps its best candidate, for whoever is watching. */
export class Tracker implements Observer {
  /** The scenario of each gate. */
  readonly sources: string[];
  done = 0;
  readonly #knobs: readonly Knob[];
  readonly #onProgress: ((progress: TuneProgress) => void) | undefined;
  readonly #objective: Objective | undefined;
  readonly #runs: Record<Size, number>;
  readonly #seen = new Set<string>();
  #stage: Stage = "measuring";
  #expected = 0;
  #goal: Goal | undefined;
  #leader: Trial | undefined;
  #best: TuneProgress["best"];

  constructor(
    subjects: readonly Subject[],
    knobs: readonly Knob[],
    onProgress?: (progress: TuneProgress) => void,
    objective?: Objective,
  ) {
    const total = (size: Size): number => subjects.reduce((sum, { runs }) => sum + runs[size], 0);
    this.sources = subjects.flatMap(({ given }) => given.compiled.gates.map(() => labelOf(given)));
    this.#knobs = knobs;
    this.#objective = objective;
    this.#onProgress = onProgress;
    this.#runs = { small: total("small"), full: total("full") };
    this.enter("measuring");
  }

  get candidates(): number {
    return this.#seen.size;
  }

  begin(goal: Goal): void {
    this.#goal = goal;
    this.#lead(goal.start);
  }

  enter(stage: Stage, leader?: Trial): void {
    const perKnob = USUAL_SMALL[this.#objective ? "objective" : "gates"];
    const small = stage === "measuring" || stage === "searching" ? perKnob * this.#knobs.length : 0;
    this.#stage = stage;
    this.#expected = this.done + small * this.#runs.small + USUAL_FULL[stage] * this.#runs.full;
    // Costs on small and full batches have different sampling errors, so they are not compared.
    if (stage === "settling") this.#leader = this.#goal?.start;
    if (leader) this.#lead(leader);
  }

  onRuns(count: number): void {
    this.done += count;
    const stillToCome = { measuring: 0, searching: USUAL_FULL.settling, settling: 1, checking: 0 }[this.#stage];
    const runs = Math.max(this.#expected, this.done + stillToCome * this.#runs.full);
    this.#onProgress?.({ done: this.done, runs, stage: this.#stage, candidates: this.candidates, best: this.#best });
  }

  onTrial(trial: Trial, size: Size): void {
    this.#seen.add(`${trial.point}`);
    if (this.#leader && (size === "full" || this.#stage === "searching"))
      if (this.#goal?.best([this.#leader, trial]) === trial) this.#lead(trial);
  }

  #lead(trial: Trial): void {
    if (!this.#goal) return;
    const { units, start } = this.#goal;
    this.#leader = trial;
    this.#best = {
      changes: changesOf(this.#knobs, trial.point),
      gates: tunedGates(this.sources, start.readings, trial.readings),
      shortfall: shortfallOf(trial.readings, units),
    };
    if (this.#objective && trial.score && !Number.isNaN(trial.score.value))
      this.#best.objective = signOf(this.#objective) * trial.score.value;
  }
}
