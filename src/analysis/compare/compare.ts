// Two scenarios on the same luck: run i of A is paired with run i of B.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Change, MetricChange } from "../../batch/changes.ts";
import { differenceOf, endingDifference } from "../../batch/changes.ts";
import { EndingPairs, type Flip } from "../../batch/flips.ts";
import { HeldRuns } from "../../batch/held-runs.ts";
import { outputsOfBoth } from "../../batch/outputs.ts";
import { listedEndings, type Provenance, provenance, type Result } from "../../batch/result.ts";
import { type Plan, seedOf } from "../../batch/run.ts";
import { Study } from "../../batch/study.ts";
import { own } from "../../common/collections.ts";
import type { Host } from "../../engine/batch.ts";
import { columnOf } from "../../engine/chunk.ts";
import { createJob } from "../../engine/job.ts";
import type { Loaded } from "../../engine/load.ts";
import { Column } from "../../generated/layout.ts";
import { type Luck, PairedMeans } from "../../stats/paired.ts";

/** `digest` and `errors` are what `run` gives for this scenario with the same seed and size. */
export type Side = Provenance["scenario"] & Pick<Result, "digest" | "errors">;

/** `compare --json` prints exactly this. */
export interface Comparison extends Omit<Provenance, "scenario"> {
  runs: number;
  a: Side;
  b: Side;
  /** Rates. */
  endings: Record<string, Change>;
  metrics: Record<string, MetricChange>;
  flips: Flip[];
  warnings: string[];
}

export async function compareScenarios(
  host: Host,
  scenarios: readonly [a: Loaded, b: Loaded],
  plan: Plan,
  metrics?: readonly string[],
): Promise<Comparison> {
  const study = new Study(host, plan, 2);
  const sides = await outputsOfBoth(scenarios, metrics);
  const [a, b] = sides;
  const jobs = await Promise.all(sides.map(({ loaded }) => createJob(loaded.compiled, plan.seed)));
  const digests = sides.map(() => sha256.create());
  const pairs = new EndingPairs(a.loaded.compiled.endings, b.loaded.compiled.endings);
  const names = new Set(metrics ?? sides.flatMap(({ columns }) => [...columns.keys()]));
  const means = new Map([...names].map((name) => [name, new PairedMeans()]));

  for (const stretch of study.stretches(a.columns.size + 1)) {
    const held = new HeldRuns(a, stretch);
    for await (const chunk of study.play(jobs[0], a, stretch)) {
      digests[0].update(chunk.leaves);
      held.add(chunk);
    }
    for await (const chunk of study.play(jobs[1], b, stretch)) {
      digests[1].update(chunk.leaves);
      pairs.addAll(chunk.firstRun, held.beside(chunk, Column.Ending), columnOf(chunk, Column.Ending));
      for (const [name, mean] of means) {
        const inB = b.columns.has(name) ? b.valuesOf(chunk, name) : held.beside(chunk, undefined);
        mean.addAll(held.beside(chunk, a.columns.get(name)), inB);
      }
    }
  }

  const { format, engine, seed } = provenance(a.loaded, plan.seed);
  const ownSeeds = scenarios.map((loaded) => seedOf(loaded));
  const sideOf = async (index: number): Promise<Side> => ({
    ...provenance(scenarios[index], seed).scenario,
    digest: bytesToHex(digests[index].digest()),
    errors: await sides[index].errors(),
  });
  const endings = endingChanges(scenarios, pairs, plan.runs);
  const changeOf = (name: string, mean: PairedMeans): MetricChange => {
    const ending = a.endingOf(name);
    const rate = ending !== undefined && ending === b.endingOf(name) && own(endings, ending);
    const luck: Luck = scenarios[0].hash === scenarios[1].hash ? "same" : [a.isRandom(name), b.isRandom(name)];
    return { ...meanChange(mean, luck), ...(rate && { ...rate, paired: rate }) };
  };
  return {
    format,
    engine,
    seed,
    runs: plan.runs,
    a: await sideOf(0),
    b: await sideOf(1),
    endings,
    metrics: Object.fromEntries([...means].map(([name, mean]) => [name, changeOf(name, mean)])),
    flips: pairs.flips(),
    warnings: [
      ...sides.flatMap(({ warnings }, index) => warnings.map((warning) => `in ${"AB"[index]}, ${warning}`)),
      ...(ownSeeds[0] === seed && ownSeeds[1] !== seed ? ["B has a seed of its own, but is played with A's"] : []),
    ],
  };
}

function endingChanges([a, b]: readonly Loaded[], pairs: EndingPairs, runs: number): Comparison["endings"] {
  const entries = listedEndings(a, b).map((id): [string, Change] => {
    const counts = pairs.countsOf(id);
    const rateIn = ({ compiled }: Loaded, only: number): number | null =>
      compiled.endings.includes(id) ? (counts.both + only) / runs : null;
    const rates = { a: rateIn(a, counts.secondOnly), b: rateIn(b, counts.firstOnly) };
    const isKnown = rates.a !== null && rates.b !== null;
    return [id, { ...rates, ...(isKnown ? endingDifference(pairs, id, a.hash === b.hash) : differenceOf(undefined)) }];
  });
  return Object.fromEntries(entries);
}

function meanChange(means: PairedMeans, luck: Luck): MetricChange {
  const [all, paired] = [means, means.pairs].map((sides): Change => {
    const [a, b] = [sides.a, sides.b].map(({ n, mean }) => (n > 0 ? mean : null));
    return { a, b, ...differenceOf(sides.difference(luck)) };
  });
  const { n: both, min, max } = means.pairs.changes;
  const n = { a: means.a.n, b: means.b.n, both };
  return { ...all, n, paired, unchanged: both === n.a && both === n.b && min === 0 && max === 0 };
}
