// Stands in for src/generated/core.ts in the built site: as a file, a core packs a third smaller than in base64.
import { Model } from "../../src/generated/layout.ts";

const URLS = import.meta.glob<string>("./*.wasm", {
  base: "../../build/cores",
  query: "?url",
  import: "default",
  eager: true,
});

export async function coreBytes(model: number): Promise<BufferSource> {
  const response = await fetch(URLS[`./${Object.keys(Model)[model].toLowerCase()}-core.wasm`]);
  if (!response.ok) throw new Error(`the engine could not be fetched (${response.status})`);
  return response.arrayBuffer();
}
