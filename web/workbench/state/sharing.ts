import { signal } from "@preact/signals";
import { writeAddress } from "../draft/address.ts";
import { settled, shown } from "./loading.ts";
import { view } from "./view.ts";

/** Where the replay was last paused. Before its first tick, that is -1. */
export const restingTick = signal<number | undefined>(undefined);

/** An address that shows this batch, and this moment of the replay, in any browser. */
export async function shareLink(): Promise<string> {
  const { packLink } = await import("../draft/link.ts");
  const { draft, names, errors, loaded } = await settled();
  const { runs, seed, run } = shown.peek() ?? view.peek();
  const tick = run !== undefined && (restingTick.peek() ?? -1) >= 0 ? restingTick.peek() : undefined;
  const share = await packLink(draft, names, errors.length > 0 ? undefined : loaded?.hash);
  const hash = writeAddress({ scenario: draft.main, with: draft.overlays, runs, seed, run, tick, share });
  return new URL(hash, location.href).href;
}
