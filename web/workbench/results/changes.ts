import type { Survey } from "../../../src/page/batch.ts";
import { changesBetween } from "../../../src/page/helpers.ts";

/** The keys that differ between two batches. */
export function changedKeys(survey: Survey, pinned: Survey): string[] {
  const [now, was] = [survey, pinned].map(({ loaded: { document }, result: { runs, seed } }) => ({
    ...document,
    run: { ...document.run, runs, seed },
  }));
  return changesBetween(was, now);
}
