// What a batch comes to. `run --json` prints exactly this.
import { explainCounted, type RunError } from "../engine/faults.ts";
import { createYielder } from "../engine/interruption.ts";
import type { Job } from "../engine/job.ts";
import type { Loaded } from "../engine/load.ts";
import { Builtin, Column } from "../generated/layout.ts";
import { BUILTIN_ENDINGS } from "../rules/endings.ts";
import { FORMAT } from "../rules/schema.ts";
import { valueAt } from "../scenario/data.ts";
import { grouped } from "../scenario/limits.ts";
import { BASE } from "../scenario/variants.ts";
import type { Stats } from "../stats/sample.ts";
import { ENGINE_VERSION } from "../version.ts";
import { type Chance, chanceOf } from "./chance.ts";
import type { Example, Fold } from "./fold.ts";
import { type GateResult, judgeGates } from "./gates.ts";
import { lengthHistograms } from "./histograms.ts";
import { type Precision, shortOfPrecision } from "./precision.ts";

/** What every stored result names, so that it can be reproduced. */
export interface Provenance {
  format: number;
  engine: string;
  seed: string;
  scenario: { name: string; model: string; hash: string; variant?: string };
}

export interface EndingResult extends Chance {
  ticks: Stats | null;
  winner?: string;
}

/** How often something occurred in all, and in how many runs. */
export interface Frequency {
  count: number;
  runs: number;
}

export interface Result extends Provenance {
  runs: number;
  digest: string;
  /** Only for a batch that was asked for a precision, once it has stopped. */
  precision?: Precision;
  endings: Record<string, EndingResult>;
  metrics: Record<string, Stats | null>;
  inputs: Record<string, Stats | null>;
  incidents: Record<string, Frequency>;
  cards: Record<string, Frequency & { options: Record<string, Frequency> }>;
  choices: Record<string, Frequency & { options: Record<string, Frequency> }>;
  /** What each player's searches have cost, and how many of their rollouts failed. */
  players: Record<string, { searches: number; rollouts: number; failures: number }>;
  gates: GateResult[];
  /** Run lengths by ending. Bin i starts at `from + i × width` ticks. */
  histogram: { from: number; width: number; counts: Record<string, number[]> };
  /** Runs worth replaying. Null if every run ended in `error`. */
  examples: { shortest: Example; median: Example; longest: Example } | null;
  /** The runs behind the percentiles and the histogram: all of them. */
  sampleSize: number;
  /** Each way in which runs ended in `error`, with the first such run. */
  errors: (RunError & { count: number })[];
  warnings: string[];
}

/** Its hash is worked out when it is read, which for a large scenario takes a while. So it holds on to the scenario. */
function lazyProvenance(loaded: Loaded, seed: string): Provenance {
  const { name, document, variant = BASE } = loaded;
  const scenario = {
    name,
    model: document.model,
    get hash(): string {
      return loaded.hash;
    },
    ...(variant !== BASE && { variant }),
  };
  return { format: FORMAT, engine: ENGINE_VERSION, seed, scenario };
}

export function provenance(loaded: Loaded, seed: string): Provenance {
  const header = lazyProvenance(loaded, seed);
  return { ...header, scenario: { ...header.scenario } };
}

/** Part-way through a batch, it is exactly the result of a batch of the runs folded so far. */
export async function resultOf(
  loaded: Loaded,
  seed: string,
  job: Job,
  fold: Fold,
  precision?: Precision,
  yieldIfDue = createYielder(),
): Promise<Result> {
  const { compiled } = loaded;
  const { metrics, inputs, firstInput } = compiled.columns;
  const statsOf = async (names: string[], first: number): Promise<Record<string, Stats | null>> => {
    const entries: [string, Stats | null][] = [];
    for (const [index, name] of names.entries()) {
      entries.push([name, fold.samples[first + index].stats(fold.isRandom(first + index))]);
      await yieldIfDue();
    }
    return Object.fromEntries(entries);
  };
  const errors = await explainCounted(fold.faults, loaded);
  const metricStats = await statsOf(metrics, Column.FirstMetric);
  const gates = await judgeGates(compiled, job, fold, fold.runs, yieldIfDue);
  await yieldIfDue();
  const endings = endingsOf(loaded, fold);
  await yieldIfDue();

  return {
    ...lazyProvenance(loaded, seed),
    runs: fold.runs,
    digest: fold.digest,
    ...(precision && { precision }),
    endings,
    metrics: metricStats,
    inputs: await statsOf(inputs, firstInput),
    ...frequenciesOf(loaded, fold),
    gates,
    histogram: histogramOf(loaded, fold),
    examples: examplesOf(loaded, fold, metricStats.ticks),
    sampleSize: fold.runs,
    errors,
    warnings: [...warningsOf(loaded, fold), ...shortOfPrecision(precision, fold.runs)],
  };
}

function endingsOf({ compiled, document }: Loaded, fold: Fold): Result["endings"] {
  const isRandom = fold.isRandom(Column.Ticks);
  const entries = compiled.endings.map((id, index): [string, EndingResult] => {
    const ticks = fold.ticksByEnding[index];
    const winner = valueAt(document.endings, [id, "winner"]) as string | undefined;
    return [
      id,
      {
        ...chanceOf(ticks.moments.n, fold.runs),
        ticks: ticks.stats(isRandom && index !== Builtin.Timeout),
        ...(winner && { winner }),
      },
    ];
  });
  return Object.fromEntries([...entries.slice(BUILTIN_ENDINGS.length), ...entries.slice(0, BUILTIN_ENDINGS.length)]);
}

type Frequencies = Pick<Result, "incidents" | "cards" | "choices" | "players">;

function frequenciesOf({ compiled }: Loaded, { tallies }: Fold): Frequencies {
  const frequencies: Frequencies = { incidents: {}, cards: {}, choices: {}, players: {} };
  for (const { id } of compiled.players) frequencies.players[id] = { searches: 0, rollouts: 0, failures: 0 };
  for (const [index, tallied] of compiled.tallied.entries()) {
    const frequency = { count: tallies[2 * index], runs: tallies[2 * index + 1] };
    if (tallied.type === "option") frequencies.cards[tallied.card].options[tallied.id] = frequency;
    else if (tallied.type === "card") frequencies.cards[tallied.id] = { ...frequency, options: {} };
    else if (tallied.type === "alternative") frequencies.choices[tallied.choice].options[tallied.id] = frequency;
    else if (tallied.type === "choice") frequencies.choices[tallied.id] = { ...frequency, options: {} };
    else if (tallied.type === "effort") frequencies.players[tallied.player][tallied.id] = frequency.count;
    else frequencies.incidents[tallied.id] = frequency;
  }
  return frequencies;
}

function histogramOf({ compiled }: Loaded, fold: Fold): Result["histogram"] {
  const { spans, counts } = lengthHistograms(fold.ticksByEnding.map((sample) => sample.distribution()));
  const [{ from, to }] = spans;
  return { from, width: to - from, counts: Object.fromEntries(compiled.endings.map((id, at) => [id, counts[at]])) };
}

/** The median example is the first sampled run whose length is nearest the median. */
function examplesOf({ compiled }: Loaded, fold: Fold, stats: Stats | null): Result["examples"] {
  const { shortest, longest } = fold;
  if (!shortest || !longest || !stats) return null;
  const [endings, ticks] = [fold.firstRuns(Column.Ending), fold.firstRuns(Column.Ticks)];
  let median = shortest;
  for (let run = 0; run < ticks.length && median.ticks !== stats.p50; run++) {
    const length = ticks[run];
    if (endings[run] === Builtin.Error || Math.abs(length - stats.p50) >= Math.abs(median.ticks - stats.p50)) continue;
    median = { run, ticks: length, ending: compiled.endings[endings[run]] };
  }
  return { shortest, median, longest };
}

/** A model's own endings allow for a timeout, so only a scenario that adds endings is warned of one. */
function warningsOf({ compiled, document, model }: Loaded, { ticksByEnding, runs }: Fold): string[] {
  const timeouts = ticksByEnding[Builtin.Timeout].moments.n;
  const own = compiled.endings.slice(BUILTIN_ENDINGS.length).filter((id) => !valueAt(model.base, ["endings", id]));
  if (timeouts === 0 || own.length === 0) return [];
  const { max_ticks: most } = document.run;
  const limit = `${grouped(most)} ${model.tickName}${most === 1 ? "" : "s"}`;
  return [
    `${grouped(timeouts)} of ${grouped(runs)} runs timed out after ${limit} with no ending; raise run.max_ticks or add an ending for them`,
  ];
}

/** The endings of these scenarios as results list them: their own, then the built-in ones. */
export function listedEndings(...scenarios: Loaded[]): string[] {
  const own = scenarios.flatMap(({ compiled }) => compiled.endings.slice(BUILTIN_ENDINGS.length));
  return [...new Set(own), ...BUILTIN_ENDINGS];
}
