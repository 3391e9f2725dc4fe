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
  const { precision, seed, analysis, run } = shown.peek() ?? view.peek();
  // Under a precision, the scenario's own size would become a cap.
  const { runs } = (precision === undefined && shown.peek()) || view.peek();
  const tick = run !== undefined && (restingTick.peek() ?? -1) >= 0 ? restingTick.peek() : undefined;
  const share = await packLink(draft, names, errors.length > 0 ? undefined : loaded?.hash);
  const choices = { runs, precision, seed, analysis, run, tick };
  const hash = writeAddress({ scenario: draft.main, with: draft.overlays, ...choices, share });
  return new URL(hash, location.href).href;
}
