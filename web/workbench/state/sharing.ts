import { signal } from "@preact/signals";
import { writeAddress } from "../draft/address.ts";
import { settled, shown } from "./loading.ts";
import { view } from "./view.ts";

/** Where the replay was last paused. Before its first tick, that is -1. */
export const restingTick = signal<number | undefined>(undefined);

/** An address that shows this batch or analysis, and this moment of the replay, in any browser. */
export async function shareLink(): Promise<string> {
  const { packLink } = await import("../draft/link.ts");
  const { draft, names, errors, loaded } = await settled();
  const { draft: _, ...choices } = view.peek();
  const { seed, runs } = shown.peek() ?? choices;
  const tick = choices.run !== undefined && (restingTick.peek() ?? -1) >= 0 ? restingTick.peek() : undefined;
  // An analysis may name another of the user's files, which may extend any of the rest.
  const files = Object.keys(draft.files);
  const isFileNamed = Object.values(choices.question ?? {}).some((value) =>
    [value].flat().some((name) => files.includes(name)),
  );
  const read = isFileNamed ? [...new Set([...names, ...files])] : names;
  const hash = writeAddress({
    ...choices,
    scenario: draft.main,
    with: draft.overlays,
    // Under a precision, the scenario's own size would become a cap.
    runs: choices.precision === undefined ? runs : choices.runs,
    seed,
    tick,
    share: await packLink(draft, read, errors.length > 0 ? undefined : loaded?.hash),
  });
  return new URL(hash, location.href).href;
}
