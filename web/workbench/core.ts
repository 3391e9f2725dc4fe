// Stands in for src/generated/core.ts in the built site: as a file, the core packs a third smaller than in base64.
import url from "../../build/core.wasm?url";

// Asked for at once, so that it arrives while the scenario is being read.
const fetched = fetch(url);

export async function coreBytes(): Promise<BufferSource> {
  const response = await fetched;
  if (!response.ok) throw new Error(`the engine could not be fetched (${response.status})`);
  return response.arrayBuffer();
}
