import type { Plan } from "../../batch/run.ts";
import { inSlices } from "../../common/slices.ts";
import { type Host, playBatch } from "../../engine/batch.ts";
import { columnOf } from "../../engine/chunk.ts";
import { createJob } from "../../engine/job.ts";
import type { Loaded } from "../../engine/load.ts";
import { building } from "../../engine/recipe.ts";
import { grouped } from "../../scenario/limits.ts";
import { InputError, quoted, stopsCompiling } from "../../scenario/problem.ts";

/** The first run of the batch that meets the condition. */
export async function findRun(host: Host, { document, model }: Loaded, where: string, plan: Plan): Promise<number> {
  const { compiled, findings } = await inSlices(building(document, model, { where }));
  if (!compiled) {
    const errors = findings.filter(stopsCompiling);
    throw new InputError(
      errors.map(({ message, offset = 0 }) => ({ file: "where", line: 1, column: offset + 1, message })),
    );
  }

  for await (const chunk of playBatch(host, await createJob(compiled, plan.seed), compiled, plan)) {
    const row = columnOf(chunk, compiled.columns.firstProbe).indexOf(1);
    if (row >= 0) return chunk.firstRun + row;
    plan.onProgress?.({ done: chunk.firstRun + chunk.runs, runs: plan.runs });
  }
  throw new InputError({
    field: "where",
    message: `none of the ${grouped(plan.runs)} runs meets ${quoted(where)}; try more runs`,
  });
}
