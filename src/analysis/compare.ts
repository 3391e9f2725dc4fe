// Two scenarios on the same luck: run i of A is paired with run i of B.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { own } from "../common/collections.ts";
import type { Host } from "../engine/batch.ts";
import { columnOf } from "../engine/chunk.ts";
import { createJob } from "../engine/job.ts";
import type { Loaded } from "../engine/load.ts";
import { Column } from "../generated/layout.ts";
import { pairedRateInterval } from "../stats/intervals.ts";
import { PairedMeans } from "../stats/paired.ts";
import { EndingPairs, type Flip } from "./flips.ts";
import { outputsOfBoth } from "./outputs.ts";
import { type Provenance, provenance, type Result } from "./result.ts";
import { type Plan, seedOf } from "./run.ts";
import { listedEndings, Study } from "./study.ts";

/** `difference` is B less A, and `low` and `high` bound its 95% interval. All three are null if a side is. */
export interface Change {
  a: number | null;
  b: number | null;
  difference: number | null;
  low: number | null;
  high: number | null;
}

/** `digest` and `errors` are what `run` gives for this scenario with the same seed and size. */
export type Side = Provenance["scenario"] & Pick<Result, "digest" | "errors">;

/** `compare --json` prints exactly this. */
export interface Comparison extends Omit<Provenance, "scenario"> {
  runs: number;
  a: Side;
  b: Side;
  /** Rates. */
  endings: Record<string, Change>;
  /** Means, with the number of runs that have a value on each side and on both. */
  metrics: Record<string, Change & { n: { a: number; b: number; both: number } }>;
  flips: Flip[];
  warnings: string[];
}

export interface CompareChoice {
  /** Metrics, or formulas of a finished run. The default is every metric. */
  metrics?: readonly string[];
}

const UNKNOWN = { difference: null, low: null, high: null };

export async function compareScenarios(
  host: Host,
  scenarios: readonly [a: Loaded, b: Loaded],
  plan: Plan,
  { metrics }: CompareChoice = {},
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
    const kept = [Column.Ending, ...a.columns.values()];
    const held = new Map(kept.map((column) => [column, new Float64Array(stretch.runs)]));
    for await (const chunk of study.play(jobs[0], a, stretch)) {
      digests[0].update(chunk.leaves);
      for (const [column, values] of held) values.set(columnOf(chunk, column), chunk.firstRun - stretch.firstRun);
    }
    for await (const chunk of study.play(jobs[1], b, stretch)) {
      digests[1].update(chunk.leaves);
      const first = chunk.firstRun - stretch.firstRun;
      const absent = new Float64Array(chunk.runs).fill(NaN);
      const inA = (column = -1): Float64Array => held.get(column)?.subarray(first, first + chunk.runs) ?? absent;
      pairs.addAll(chunk.firstRun, inA(Column.Ending), columnOf(chunk, Column.Ending));
      for (const [name, mean] of means)
        mean.addAll(inA(a.columns.get(name)), b.columns.has(name) ? b.valuesOf(chunk, name) : absent);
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
  const changeOf = (name: string, mean: PairedMeans): Comparison["metrics"][string] => {
    const ending = a.endingOf(name);
    const isRate = ending !== undefined && ending === b.endingOf(name);
    return { ...meanChange(mean), ...(isRate && own(endings, ending)) };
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
    if (rates.a === null || rates.b === null) return [id, { ...rates, ...UNKNOWN }];
    // Seeing no flip leaves room for a rare one, unless the two are one scenario.
    const interval = a.hash === b.hash ? { low: 0, high: 0 } : pairedRateInterval(counts);
    return [id, { ...rates, difference: (counts.firstOnly - counts.secondOnly) / runs, ...interval }];
  });
  return Object.fromEntries(entries);
}

function meanChange(mean: PairedMeans): Comparison["metrics"][string] {
  const [a, b] = [mean.a, mean.b].map((side) => (side.n > 0 ? side.mean : null));
  const found = mean.difference();
  const change = found ? { difference: found.value, low: found.low, high: found.high } : UNKNOWN;
  return { a, b, ...change, n: { a: mean.a.n, b: mean.b.n, both: mean.changes.n } };
}
