// Plays runs, and where one of them draws a card, forks it once for each open answer.
import {
  Answer,
  Card,
  FIRST_LOOKAHEAD_BRANCH,
  FIRST_TRIAL_BRANCH,
  FOREVER,
  LIST_HEADER,
  Option,
} from "../generated/layout.ts";
import { copyBlock, hasEnded, loadBlock } from "./block.ts";
import { addFault, type Rows } from "./chunk.ts";
import type { Instance, RunFault } from "./instance.ts";
import { openOptions } from "./open-options.ts";

export interface TrialQuery {
  firstRun: number;
  runs: number;
  /** The cards to try, by their tallies, each in the runs before `until`. */
  cards: { tally: number; until: number }[];
  /** Where a finished run's row lies. */
  row: number;
  /**
   * False plays the batch's runs again. True plays new ones that draw as forks do, so that a run can itself stand for the
   * fork of its own answer.
   */
  hasOwnRuns: boolean;
}

/** One draw of a card, and the indices of the options that were open. */
export interface Trial {
  tally: number;
  options: number[];
}

/** There is a row for each option of each trial, in order. */
export interface Trials extends Rows {
  trials: Trial[];
}

export function tryAnswers(instance: Instance, query: TrialQuery): Trials {
  const player = new TrialPlayer(instance, query);
  for (let run = query.firstRun; run < query.firstRun + query.runs; run++) player.play(run);

  const { trials, rows, faults } = player;
  const { width } = instance.job;
  const columns = new Float64Array(rows.length * width);
  for (const [index, values] of rows.entries())
    for (let column = 0; column < width; column++) columns[column * rows.length + index] = values[column];
  return { trials, runs: rows.length, columns, faults };
}

/** A run that has been played to its end. */
interface Finished {
  row: Float64Array;
  tallies: Float64Array;
  fault?: RunFault;
}

class TrialPlayer {
  readonly trials: Trial[] = [];
  readonly rows: Float64Array[] = [];
  readonly faults: Rows["faults"] = [];
  readonly #instance: Instance;
  readonly #query: TrialQuery;
  readonly #tallies: number;

  constructor(instance: Instance, query: TrialQuery) {
    this.#instance = instance;
    this.#query = query;
    this.#tallies = instance.programField("tallies") + LIST_HEADER;
  }

  /** Once to see what it draws, and again to fork it. */
  play(run: number): void {
    const instance = this.#instance;
    const { core } = instance;
    const outcome = this.#finish(() => this.#start(run));
    const own = { ...outcome, tallies: this.#numbersAt(this.#tallies, instance.job.tallyCount) };
    // One draw of a card in each run keeps its trials independent. Which one goes by turns, to favour no stage.
    const due = this.#query.cards.filter(({ tally, until }) => run < until && own.tallies[tally] > 0);
    const chosen = new Map(due.map(({ tally }) => [tally, run % own.tallies[tally]]));
    if (chosen.size === 0) return;

    // A run that fails does so again here.
    instance.attempt(() => {
      this.#start(run);
      instance.setRunField("played", true);
      for (core.playSilently(FOREVER); chosen.size > 0 && !hasEnded(instance); core.playSilently(FOREVER)) {
        const card = instance.runField("waiting");
        const tally = card ? instance.field(Card, card, "tally") : -1;
        const times = instance.view.getFloat64(this.#tallies + 8 * tally, true);
        if (card && chosen.get(tally) === times && chosen.delete(tally)) this.#fork(card, own);
        core.answerTraced(Answer.Scripted);
      }
    });
  }

  #start(run: number): void {
    const { core } = this.#instance;
    core.startTraced(run);
    if (this.#query.hasOwnRuns) core.takeBranch(FIRST_TRIAL_BRANCH);
  }

  /**
   * A draw's answers share a branch. Only for a card that comes once can that be the run's own: which draw of another is
   * tried depends on how many the run goes on to have, and so on its luck.
   */
  #fork(card: number, own: Finished): void {
    const instance = this.#instance;
    const [options, block] = [openOptions(instance), copyBlock(instance)];
    if (options.length < 2) return;
    const { hasOwnRuns } = this.#query;
    const tally = instance.field(Card, card, "tally");
    const isShared = hasOwnRuns && instance.view.getUint8(card + Card.fields.once.offset) !== 0;
    const branch = (hasOwnRuns ? FIRST_TRIAL_BRANCH + 1 : FIRST_LOOKAHEAD_BRANCH) + tally;
    const answers = instance.items(Option, instance.field(Card, card, "options"));
    const isOwnAnswer = (option: number): boolean => own.tallies[instance.field(Option, answers[option], "tally")] > 0;
    const answer = (option: number): void => {
      loadBlock(instance, block, isShared ? undefined : branch);
      instance.setRunField("played", false);
      instance.core.answerTraced(option);
    };

    this.trials.push({ tally, options });
    for (const option of options) {
      const { row, fault } = isShared && isOwnAnswer(option) ? own : this.#finish(() => answer(option));
      if (fault) addFault(this.faults, fault, 1);
      this.rows.push(row);
    }
    loadBlock(instance, block);
  }

  #finish(begin: () => void): Omit<Finished, "tallies"> {
    const { core, job } = this.#instance;
    const fault = this.#instance.attempt(() => {
      begin();
      core.playSilently(FOREVER);
      core.finishRun();
    });
    return { row: this.#numbersAt(this.#query.row, job.width), fault };
  }

  #numbersAt(address: number, count: number): Float64Array {
    return new Float64Array(this.#instance.view.buffer.slice(address, address + 8 * count));
  }
}
