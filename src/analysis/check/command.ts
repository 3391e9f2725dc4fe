import { runBatch } from "../../batch/run.ts";
import { sumOf } from "../../common/numbers.ts";
import { labelOf, withEachVariant } from "../../engine/each-variant.ts";
import type { Command, Outcome } from "../../request/command.ts";
import { flag } from "../../request/fields.ts";
import { type Check, type Checked, checkOf } from "./check.ts";

export interface CheckRequest {
  /** A gate of level `warn` fails the check too. */
  strict?: boolean;
}

export const check: Command<CheckRequest, Outcome<Check> & { checked: Checked[] }> = {
  name: "check",
  summary: "judge the balance gates",
  operands: "<scenario...>",
  fields: { strict: { ...flag, help: "fail on warnings too" } },
  async run(given, { strict = false }, { host, planFor, onProgress }) {
    const { scenarios, warnings } = await withEachVariant(given);
    const runs = sumOf(scenarios, (loaded) => planFor(loaded).runs);
    const checked: Checked[] = [];
    for (const loaded of scenarios) {
      const before = sumOf(checked, ({ result }) => result.runs);
      const result = await runBatch(host, loaded, {
        ...planFor(loaded),
        onProgress: (progress) => onProgress?.({ ...progress, done: before + progress.done, runs }),
      });
      checked.push({ source: labelOf(loaded), result });
    }
    return { result: checkOf(checked, strict), checked, warnings };
  },
};
