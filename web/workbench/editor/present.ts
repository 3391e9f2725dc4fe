// What the texts say as they stand, for completion while they have errors.
import { modelOf } from "../../../src/engine/load.ts";
import { merge } from "../../../src/scenario/merge.ts";
import { problemsOf } from "../../../src/scenario/problem.ts";
import { currentText, type Draft, layersOf, withText } from "../draft/draft.ts";
import type { Knowledge } from "./knowledge.ts";

const MOST_SKIPPED_LINES = 10;

/** Lines that cannot be read, such as the one being typed, are skipped. */
export async function presentOf(draft: Draft, skips = MOST_SKIPPED_LINES): Promise<Partial<Knowledge>> {
  try {
    const layers = await layersOf(draft);
    const model = await modelOf(layers).catch((error) => void problemsOf(error));
    return { present: merge(layers), ...(model && { schema: model.schema }) };
  } catch (error) {
    const [{ file, line }] = problemsOf(error);
    if (file === undefined || line === undefined || skips === 0) return {};
    const lines = (currentText(draft, file) ?? "").split("\n");
    // Something left open is noticed only on a later line.
    const culprit = lines.findLastIndex((text, index) => index < line && text.trim() !== "");
    return presentOf(withText(draft, file, lines.toSpliced(culprit, 1, "").join("\n")), skips - 1);
  }
}
