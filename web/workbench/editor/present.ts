// What the texts say as they stand, for completion while they have errors.
import { merge, modelOf, problemsOf } from "../../../src/page/scenario.ts";
import { layersAsTyped } from "../draft/as-typed.ts";
import type { Draft } from "../draft/draft.ts";
import type { Knowledge } from "./knowledge.ts";

export async function presentOf(draft: Draft): Promise<Partial<Knowledge>> {
  const layers = await layersAsTyped(draft);
  if (layers.length === 0) return {};
  const model = await modelOf(layers).catch((error) => void problemsOf(error));
  return { present: merge(layers), ...(model && { schema: model.schema }) };
}
