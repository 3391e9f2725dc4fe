// The deck report: how often each card comes, and what each of its answers does to one metric.

import { Outputs } from "../../batch/outputs.ts";
import { type Provenance, provenance, type Result } from "../../batch/result.ts";
import { type Plan, runBatch } from "../../batch/run.ts";
import { interruptible } from "../../common/interruptible.ts";
import { clamp } from "../../common/numbers.ts";
import type { Host } from "../../engine/batch.ts";
import type { Loaded } from "../../engine/load.ts";
import type { Trials } from "../../engine/trials.ts";
import { unknownAmong } from "../../scenario/closest.ts";
import { inLanguage } from "../../scenario/fields.ts";
import { grouped } from "../../scenario/limits.ts";
import { InputError } from "../../scenario/problem.ts";
import { type Interval, jointZ, wilson } from "../../stats/intervals.ts";
import { type AnswerEffect, AnswerTrials } from "./effects.ts";
import { playTrials, type Quota, workOf } from "./trials.ts";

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
  forks: number;
  cards: Record<string, CardReport>;
  warnings: string[];
  /** The batch's, then those of the forks. */
  errors: Result["errors"];
}

/** By default these are shared among the cards that have answers, within the two bounds. */
const TRIALS = { all: 20_000, fewest: 30, most: 1000 };

export async function studyDeck(host: Host, loaded: Loaded, plan: Plan, choice: DeckRequest): Promise<DeckReport> {
  const ids = chosenCards(loaded, choice.cards);
  const asked =
    choice.metric === undefined ? undefined : await interruptible(() => new Outputs(loaded, [choice.metric as string]));
  const optionsOf = (id: string): string[] => Object.keys(loaded.document.cards[id].options ?? {}).sort();
  const dilemmas = ids.filter((id) => optionsOf(id).length > 1);
  const share = clamp(Math.floor(TRIALS.all / dilemmas.length), TRIALS.fewest, TRIALS.most);
  const forks = Math.min(choice.forks ?? share, plan.runs);

  // Until the batch has shown which cards come, progress allows for the most work that they could make.
  const most = dilemmas.reduce((sum, id) => sum + forks * optionsOf(id).length, plan.runs);
  const total = plan.runs + most;
  const batch = await runBatch(host, loaded, {
    ...plan,
    onProgress: (progress) => plan.onProgress?.({ ...progress, runs: total }),
  });
  const metric = choice.metric ?? defaultMetric(batch);
  const outputs = asked ?? new Outputs(loaded, [metric]);

  const tallies = new Map(
    loaded.compiled.tallied.flatMap(({ type, id }, tally) => (type === "card" ? [[id, tally]] : [])),
  );
  const answers = new Map(ids.map((id) => [tallies.get(id) as number, optionsOf(id).map(() => new AnswerTrials())]));
  const quotas = dilemmas.flatMap((id): Quota[] => {
    const rate = batch.cards[id].runs / plan.runs;
    const until = Math.min(plan.runs, Math.ceil(forks / rate));
    return rate > 0 ? [{ tally: tallies.get(id) as number, until, forksPerRun: rate * optionsOf(id).length }] : [];
  });
  const work = workOf(quotas);
  let [done, unpaired] = [0, 0];
  for await (const trials of playTrials(host, outputs.loaded.compiled, quotas, plan)) {
    outputs.inspect(trials);
    unpaired += addTrials(trials, outputs.valuesOf(trials, metric), answers);
    done += trials.work;
    plan.onProgress?.({ done: plan.runs + Math.min(most - 1, Math.floor((most * done) / work)), runs: total });
  }
  plan.onProgress?.({ done: total, runs: total });

  // A pair of answers is one comparison, seen from both sides.
  const z = jointZ(dilemmas.reduce((sum, id) => sum + (optionsOf(id).length > 2 ? optionsOf(id).length : 1), 0) || 1);
  const cards = ids.map((id): [string, CardReport] => {
    const [{ deck, title }, { count, runs, options }] = [loaded.document.cards[id], batch.cards[id]];
    const tried = answers.get(tallies.get(id) as number) as AnswerTrials[];
    const effects = optionsOf(id).map((name, index) => [
      name,
      { chosen: options[name].count, ...tried[index].summary(z) },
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
    forks,
    cards: Object.fromEntries(cards),
    warnings: [...outputs.warnings, ...(unpaired > 0 ? [leftOut] : [])],
    errors: [...batch.errors, ...(await outputs.errors())],
  };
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
