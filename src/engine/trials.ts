// Plays runs of a batch again, and where one of them draws a card, forks it once for each open answer.
import { Answer, Card, FIRST_LOOKAHEAD_BRANCH, FOREVER, LIST_HEADER } from "../generated/layout.ts";
import { copyBlock, hasEnded, loadBlock } from "./block.ts";
import { addFault, type Rows } from "./chunk.ts";
import type { Instance } from "./instance.ts";
import { openOptions } from "./open-options.ts";

export interface TrialQuery {
  firstRun: number;
  runs: number;
  /** The cards to try, by their tallies, each in the runs before `until`. */
  cards: { tally: number; until: number }[];
  /** Where a finished run's row lies. */
  row: number;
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

export function tryAnswers(instance: Instance, { firstRun, runs, cards, row }: TrialQuery): Trials {
  const { core, view, job } = instance;
  const [trials, rows, faults]: [Trial[], Float64Array[], Rows["faults"]] = [[], [], []];
  const tallies = instance.programField("tallies") + LIST_HEADER;
  const times = (tally: number): number => view.getFloat64(tallies + 8 * tally, true);

  /** A draw's answers share a branch, and no other draw has it. */
  function fork(tally: number): void {
    const [options, block] = [openOptions(instance), copyBlock(instance)];
    if (options.length < 2) return;
    trials.push({ tally, options });
    for (const option of options) {
      loadBlock(instance, block, FIRST_LOOKAHEAD_BRANCH + tally);
      instance.setRunField("played", false);
      const fault = instance.attempt(() => {
        core.answerTraced(option);
        core.playSilently(FOREVER);
        core.finishRun();
      });
      if (fault) addFault(faults, fault, 1);
      rows.push(new Float64Array(view.buffer.slice(row, row + 8 * job.width)));
    }
    loadBlock(instance, block);
  }

  // A run that fails does so again here, and the batch has reported it.
  for (let run = firstRun; run < firstRun + runs; run++) {
    instance.attempt(() => {
      core.startTraced(run);
      core.playSilently(FOREVER);
    });
    // One draw of a card in each run keeps its trials independent. Which one goes by turns, to favour no stage.
    const due = cards.filter(({ tally, until }) => run < until && times(tally) > 0);
    const chosen = new Map(due.map(({ tally }) => [tally, run % times(tally)]));
    if (chosen.size === 0) continue;

    instance.attempt(() => {
      core.startTraced(run);
      instance.setRunField("played", true);
      for (core.playSilently(FOREVER); chosen.size > 0 && !hasEnded(instance); core.playSilently(FOREVER)) {
        const card = instance.runField("waiting");
        const tally = card ? instance.field(Card, card, "tally") : -1;
        if (card && chosen.get(tally) === times(tally) && chosen.delete(tally)) fork(tally);
        core.answerTraced(Answer.Scripted);
      }
    });
  }

  const columns = new Float64Array(rows.length * job.width);
  for (const [index, values] of rows.entries())
    for (let column = 0; column < job.width; column++) columns[column * rows.length + index] = values[column];
  return { trials, runs: rows.length, columns, faults };
}
