// Sobol indices. Every draw has streams of its own, so giving one factor other keys redraws it and nothing else.
import { createJob, withRedrawn } from "../../engine/job.ts";
import type { Compiled } from "../../rules/compile.ts";
import type { Input } from "../../rules/uncertain.ts";
import { type Scale, scaleOf } from "../../stats/products.ts";
import { SobolSums } from "../../stats/sobol.ts";
import type { Measured, Subject } from "./ranking.ts";
import { scatterOf } from "./scatter.ts";

/** Shares of the output's variance, or null if it has none. Each `Low` and `High` bounds a 95% interval. */
export type Indices = Record<`${"first" | "total"}${"" | "Low" | "High"}`, number | null>;

const LUCK = "luck";

/** The inputs, and then every other draw of a run as one more. */
function factorsOf({ inputs, labels }: Compiled): Input[] {
  const taken = new Set(inputs.flatMap(({ streams }) => streams));
  const streams = [...labels.keys()].filter((stream) => !taken.has(stream));
  return [...inputs, { path: LUCK, formula: "", streams, follows: [] }];
}

/** A, B, and one for each factor that has any randomness of its own. */
export function sobolBatches(compiled: Compiled): number {
  return 2 + factorsOf(compiled).filter(({ streams }) => streams.length > 0).length;
}

export async function measureIndices(subject: Subject): Promise<Measured<Indices>[]> {
  const { study, outputs, metric, moments, points } = subject;
  const { compiled } = outputs.loaded;
  const { seed } = study.plan;
  const job = await createJob(compiled, seed);
  const factors = factorsOf(compiled).map((input) => ({ input, sums: new SobolSums() }));
  let scale: Scale | undefined;

  // Sixteen values to a run keep each stretch short enough for a page to sum in one go.
  for (const stretch of study.stretches(16)) {
    const play = async (streams: readonly number[]): Promise<Float64Array> => {
      const values = new Float64Array(stretch.runs);
      for await (const chunk of study.play(withRedrawn(job, compiled, seed, streams), outputs, stretch)) {
        values.set(outputs.valuesOf(chunk, metric), chunk.firstRun - stretch.firstRun);
        if (streams.length === 0) points.add(scatterOf(chunk, outputs, metric));
      }
      return values;
    };
    const a = await play([]);
    const b = await play([...compiled.labels.keys()]);
    moments.addAll(a);
    scale ??= scaleOf(a);
    for (const { input, sums } of factors)
      sums.addAll(a, b, input.streams.length > 0 ? await play(input.streams) : a, scale);
  }

  const measured: Measured<Indices>[] = [];
  for (const { input, sums } of factors) {
    await study.pause();
    const { first, total } = sums.indices() ?? {};
    measured.push({
      input,
      strength: total,
      // Rounding alone can leave a trace of an input that cancels out.
      standsOut: total !== undefined && total.low > 1e-20,
      figures: {
        first: first?.value ?? null,
        firstLow: first?.low ?? null,
        firstHigh: first?.high ?? null,
        total: total?.value ?? null,
        totalLow: total?.low ?? null,
        totalHigh: total?.high ?? null,
      },
    });
  }
  return measured;
}
