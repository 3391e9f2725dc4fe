// The registry: the only host file outside a model's folder that names it.
import type { Model } from "../rules/model.ts";

/** An import waits for a task of its own even the second time, and a page would paint a frame meanwhile. */
function once(open: () => Promise<Model>): () => Promise<Model> {
  let model: Model | undefined;
  return async () => (model ??= await open());
}

/** Each is fetched when a scenario first needs it. */
export const MODELS: ReadonlyMap<string, () => Promise<Model>> = new Map<string, () => Promise<Model>>([
  ["journey", once(async () => (await import("./journey/index.ts")).journey)],
  ["conflict", once(async () => (await import("./conflict/index.ts")).conflict)],
  ["nation", once(async () => (await import("./nation/index.ts")).nation)],
  ["world", once(async () => (await import("./world/index.ts")).world)],
]);

/** Converts another tool's scenario, and is fetched only to do so. */
export async function openImporter(): Promise<typeof import("./conflict/faultline/index.ts").importFaultline> {
  return (await import("./conflict/faultline/index.ts")).importFaultline;
}
