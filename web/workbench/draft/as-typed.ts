// What a draft's texts say as they stand, even while they have errors.

import type { Layer } from "../../../src/page/scenario.ts";
import { displayText, inLanguage, merge, problemsOf } from "../../../src/page/scenario.ts";
import { currentText, type Draft, layersOf, withText } from "./draft.ts";

const MAX_SKIPPED_LINES = 10;

/** Lines that cannot be read, such as the one being typed, are skipped. Empty if that is not enough. */
export async function layersAsTyped(draft: Draft, skips = MAX_SKIPPED_LINES): Promise<Layer[]> {
  try {
    return await layersOf(draft);
  } catch (error) {
    const [{ file, line }] = problemsOf(error);
    if (file === undefined || line === undefined || skips === 0) return [];
    const lines = (currentText(draft, file) ?? "").split("\n");
    // Something left open is noticed only on a later line.
    const culprit = lines.findLastIndex((text, index) => index < line && text.trim() !== "");
    return layersAsTyped(withText(draft, file, lines.toSpliced(culprit, 1, "").join("\n")), skips - 1);
  }
}

/** The game's own name, or else that of its main text. */
export async function nameOf(draft: Draft): Promise<string> {
  const layers = await layersAsTyped(draft);
  const { name } = merge(layers.map((layer) => ({ ...layer, data: layer.data.name ? { name: layer.data.name } : {} })));
  return inLanguage(displayText.safeParse(name).data, "en") || draft.main;
}
