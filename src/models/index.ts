// The registry: the only host file outside a model's folder that names it.
import type { Model } from "../rules/model.ts";

/** Each is fetched when a scenario first needs it. */
export const MODELS: ReadonlyMap<string, () => Promise<Model>> = new Map<string, () => Promise<Model>>([
  ["journey", async () => (await import("./journey/index.ts")).journey],
  ["conflict", async () => (await import("./conflict/index.ts")).conflict],
  ["nation", async () => (await import("./nation/index.ts")).nation],
  ["world", async () => (await import("./world/index.ts")).world],
]);

/** Converts another tool's scenario, and is fetched only to do so. */
export async function openImporter(): Promise<typeof import("./conflict/faultline/index.ts").importFaultline> {
  return (await import("./conflict/faultline/index.ts")).importFaultline;
}
