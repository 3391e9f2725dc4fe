// Each input's correlation with one output, over one batch.

import { sampleSizeOf } from "../../batch/fold.ts";
import { createJob } from "../../engine/job.ts";
import { type Correlation, correlate, correlationInterval, rankScoresOf, scoresOf } from "../../stats/correlation.ts";
import { boundsOf, jointZ, UNBOUNDED } from "../../stats/intervals.ts";
import { Products } from "../../stats/products.ts";
import type { Measured, Subject } from "./ranking.ts";
import { ScatterSample, scatterOf } from "./scatter.ts";

/** Null if the input or the output never varies. Each `Low` and `High` bounds a 95% interval, or is null if it is open. */
export type Correlations = Record<`${"pearson" | "spearman"}${"" | "Low" | "High"}`, number | null>;

/** With hundreds of inputs, fewer runs are ranked. */
export function rankedRuns(runs: number, inputCount: number): number {
  return sampleSizeOf(runs, inputCount + 2);
}

export async function measureCorrelations(subject: Subject): Promise<Measured<Correlations>[]> {
  const { study, outputs, metric, moments, points } = subject;
  const { compiled } = outputs.loaded;
  const sample = new ScatterSample(rankedRuns(study.plan.runs, compiled.inputs.length), compiled.inputs.length);
  // Pearson's correlation goes on beyond the sample.
  const products: Products[] = [];
  for await (const chunk of study.play(await createJob(compiled, study.plan.seed), outputs)) {
    const scatter = scatterOf(chunk, outputs, metric);
    moments.addAll(scatter.output);
    points.add(scatter);
    const rest = sample.add(scatter);
    if (rest.runs.length === 0) continue;
    const { inputs, output } = sample.kept;
    for (const [index, values] of rest.inputs.entries()) {
      products[index] ??= new Products(inputs[index], output);
      products[index].addAll(values, rest.output);
      await study.pause();
    }
  }

  await study.pause();
  const { inputs, output } = sample.kept;
  const [scores, rankScores] = [scoresOf(output), rankScoresOf(output)];
  const threshold = jointZ(inputs.length);
  const measured: Measured<Correlations>[] = [];
  for (const [index, values] of inputs.entries()) {
    await study.pause();
    const [own, ownRanks] = [scoresOf(values), rankScoresOf(values)];
    await study.pause();
    const sampled = own && scores && correlate(own, scores);
    const linear = products[index] ? extended(sampled, products[index].r, moments.n) : sampled;
    const ranked = ownRanks && rankScores && correlate(ownRanks, rankScores);
    const [pearson, spearman] = [linear, ranked].map(
      (found) => found && { value: found.r, ...correlationInterval(found) },
    );
    const strength = spearman ?? pearson;
    const linearBounds = boundsOf(pearson ?? UNBOUNDED);
    const basis = ranked ?? linear;
    measured.push({
      input: compiled.inputs[index],
      strength,
      // Unrelated columns correlate with a variance of exactly 1 / (n - 1), whatever their shapes.
      standsOut: basis !== undefined && Math.abs(basis.r) * Math.sqrt(basis.n - 1) > threshold,
      figures: {
        pearson: pearson?.value ?? null,
        pearsonLow: linearBounds.low,
        pearsonHigh: linearBounds.high,
        spearman: spearman?.value ?? null,
        spearmanLow: spearman?.low ?? null,
        spearmanHigh: spearman?.high ?? null,
      },
    });
  }
  return measured;
}

/** The error that the sample shows, shrunk to suit all `n` runs. Where it shows none, that of normal data. */
function extended(sampled: Correlation | undefined, r: number | undefined, n: number): Correlation | undefined {
  if (r === undefined) return undefined;
  if (!sampled) return { r, n, error: (1 - r * r) / Math.sqrt(n), degrees: 1, stretch: 1 };
  return { ...sampled, r, n, error: sampled.error * Math.sqrt(sampled.n / n) };
}
