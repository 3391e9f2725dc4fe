// The deck report: how often each card comes, and what each of its answers does to one metric.

import { Outputs } from "../../batch/outputs.ts";
import { type Provenance, provenance, type Result } from "../../batch/result.ts";
import { type Plan, runBatch } from "../../batch/run.ts";
import { sumOf } from "../../common/numbers.ts";
import type { Host } from "../../engine/batch.ts";
import type { Loaded } from "../../engine/load.ts";
import type { Trials } from "../../engine/trials.ts";
import { unknownAmong } from "../../scenario/closest.ts";
import { inLanguage } from "../../scenario/fields.ts";
import { grouped } from "../../scenario/limits.ts";
import { InputError } from "../../scenario/problem.ts";
import { type Interval, wilson } from "../../stats/intervals.ts";
import { type AnswerEffect, AnswerTrials, type Levels, levelsFor } from "./effects.ts";
import { type Answers, type Dilemma, Rounds } from "./rounds.ts";
import { playTrials, workOf } from "./trials.ts";

export interface DeckRequest {
  /** A metric, an ending or a formula of a finished run. The default is `score`, or the commonest ending, or `ticks`. */
  metric?: string;
  /** Reports only these. */
  cards?: readonly string[];
  /** About how many draws of each card to try. A run gives one at most. */
  forks?: number;
}

/** `rate` is the share of the batch's runs that drew it, with its 95% interval. */
export interface CardReport extends Interval {
  deck: string;
  title: string;
  count: number;
  runs: number;
  rate: number;
  /** `chosen` counts the batch's own answers. */
  options: Record<string, { chosen: number } & AnswerEffect>;
}

/** `deck --json` prints exactly this. */
export interface DeckReport extends Provenance {
  runs: number;
  metric: string;
  /** About the most draws that a card was given. */
  forks: number;
  cards: Record<string, CardReport>;
  warnings: string[];
  /** The batch's, then those of the forks. */
  errors: Result["errors"];
}

export async function studyDeck(host: Host, loaded: Loaded, plan: Plan, choice: DeckRequest): Promise<DeckReport> {
  const ids = chosenCards(loaded, choice.cards);
  const asked = choice.metric === undefined ? undefined : await Outputs.of(loaded, [choice.metric as string]);
  const optionsOf = (id: string): string[] => Object.keys(loaded.document.cards[id].options ?? {}).sort();
  const dilemmas = ids.filter((id) => optionsOf(id).length > 1);
  const answersOf = (id: string): Answers => ({
    answers: optionsOf(id).length,
    once: loaded.document.cards[id].once === true,
  });
  const rounds = new Rounds(dilemmas.map(answersOf), plan.runs, choice.forks);

  // Until the batch has shown which cards come, progress allows for the most work that they could make.
  const most =
    plan.runs + Math.ceil((rounds.budget * sumOf(dilemmas, (id) => optionsOf(id).length)) / (dilemmas.length || 1));
  const total = plan.runs + most;
  const batch = await runBatch(host, loaded, {
    ...plan,
    onProgress: (progress) => plan.onProgress?.({ ...progress, runs: total }),
  });
  const metric = choice.metric ?? defaultMetric(batch);
  const outputs = asked ?? (await Outputs.of(loaded, [metric]));

  const tallies = new Map(
    loaded.compiled.tallied.flatMap(({ type, id }, tally) => (type === "card" ? [[id, tally]] : [])),
  );
  const answers = new Map(ids.map((id) => [tallies.get(id) as number, optionsOf(id).map(() => new AnswerTrials())]));
  // A pair of answers is one comparison, seen from both sides.
  const comparisons = sumOf(dilemmas, (id) => (optionsOf(id).length > 2 ? optionsOf(id).length : 1)) || 1;
  const levels = levelsFor(comparisons, rounds.draws.length);

  let inDoubt = dilemmas
    .map(
      (id): Dilemma => ({
        tally: tallies.get(id) as number,
        rate: batch.cards[id].runs / plan.runs,
        ...answersOf(id),
      }),
    )
    .filter(({ rate }) => rate > 0);
  let unpaired = 0;
  for (const round of rounds.draws.keys()) {
    const [before, quotas] = [rounds.used, rounds.quotasFor(round, inDoubt)];
    const [work, after] = [workOf(quotas), round === rounds.draws.length - 1 ? 1 : rounds.used];
    let done = 0;
    for await (const trials of playTrials(host, outputs.loaded.compiled, quotas, rounds.hasOwnRuns, plan)) {
      outputs.inspect(trials);
      unpaired += addTrials(trials, outputs.valuesOf(trials, metric), answers);
      done += trials.work;
      const share = before + ((after - before) * done) / work;
      plan.onProgress?.({ done: plan.runs + Math.min(most - 1, Math.floor(most * share)), runs: total });
    }
    inDoubt = stillInDoubt(inDoubt, answers, levels);
  }
  plan.onProgress?.({ done: total, runs: total });

  const cards = ids.map((id): [string, CardReport] => {
    const [{ deck, title }, { count, runs, options }] = [loaded.document.cards[id], batch.cards[id]];
    const tried = answers.get(tallies.get(id) as number) as AnswerTrials[];
    const effects = optionsOf(id).map((name, index) => [
      name,
      { chosen: options[name].count, ...tried[index].summary(levels) },
    ]);
    const drawn = { count, runs, rate: runs / plan.runs, ...wilson(runs, plan.runs) };
    return [
      id,
      { deck, title: inLanguage(title, loaded.language) ?? id, ...drawn, options: Object.fromEntries(effects) },
    ];
  });
  const leftOut = `${grouped(unpaired)} of the draws were left out, because a fork had no value of the metric`;
  return {
    ...provenance(loaded, plan.seed),
    runs: plan.runs,
    metric,
    forks: Math.max(...rounds.draws),
    cards: Object.fromEntries(cards),
    warnings: [...outputs.warnings, ...(unpaired > 0 ? [leftOut] : [])],
    errors: [...batch.errors, ...(await outputs.errors())],
  };
}

/** Those with no verdict yet, the nearest to one first. */
function stillInDoubt(
  cards: readonly Dilemma[],
  answers: ReadonlyMap<number, AnswerTrials[]>,
  levels: Levels,
): Dilemma[] {
  const ranked = cards.flatMap((card) => {
    const tried = answers.get(card.tally) as AnswerTrials[];
    const summaries = tried.map((answer) => answer.summary(levels));
    if (
      summaries.some(({ usuallyWins, withinNoise, effect }) => usuallyWins || (!withinNoise && (effect as number) > 0))
    )
      return [];
    return { card, chance: Math.min(...tried.map(({ signChance }) => signChance)) };
  });
  return ranked.sort((a, b) => a.chance - b.chance).map(({ card }) => card);
}

function chosenCards({ compiled }: Loaded, chosen: readonly string[] | undefined): string[] {
  const all = compiled.tallied.flatMap(({ type, id }) => (type === "card" ? [id] : []));
  if (all.length === 0) throw new InputError({ message: "this scenario has no cards" });
  const unknown = (chosen ?? []).filter((id) => !all.includes(id));
  if (unknown.length > 0)
    throw new InputError(unknown.map((id) => ({ field: "cards", message: unknownAmong("card", id, all) })));
  return all.filter((id) => chosen?.includes(id) ?? true);
}

function defaultMetric({ metrics, endings }: Result): string {
  if (Object.hasOwn(metrics, "score")) return "score";
  const [id, { rate }] = Object.entries(endings).reduce((a, b) => (b[1].count > a[1].count ? b : a));
  return rate < 1 ? `ended(${id})` : "ticks";
}

/** Returns the number left out for a missing value. */
function addTrials({ trials }: Trials, column: Float64Array, answers: ReadonlyMap<number, AnswerTrials[]>): number {
  let [row, unpaired] = [0, 0];
  for (const { tally, options } of trials) {
    const values = [...column.subarray(row, row + options.length)];
    row += options.length;
    if (values.some(Number.isNaN)) unpaired++;
    else
      for (const [index, option] of options.entries())
        answers.get(tally)?.[option].add(
          values[index],
          values.filter((_, other) => other !== index),
        );
  }
  return unpaired;
}
