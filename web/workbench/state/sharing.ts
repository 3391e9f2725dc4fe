import { writeAddress } from "../draft/address.ts";
import { settled, shown } from "./loading.ts";
import { replayViews, view } from "./view.ts";

/** An address that shows this batch or analysis, and this moment of the replay, in any browser. */
export async function shareLink(): Promise<string> {
  const { packLink } = await import("../draft/link.ts");
  const { draft, names, errors, loaded } = await settled();
  const { draft: _, ...choices } = view.peek();
  const { seed, runs } = shown.peek() ?? choices;
  // An analysis may name another of the user's files, which may extend any of the rest.
  const files = Object.keys(draft.files);
  const isFileNamed = Object.values(choices.request ?? {}).some((value) =>
    [value].flat().some((asked) => files.some((file) => `${asked}`.includes(file))),
  );
  const read = isFileNamed ? [...new Set([...names, ...files])] : names;
  const hash = writeAddress({
    ...choices,
    scenario: draft.main,
    with: draft.overlays,
    variant: draft.variant,
    // Under a precision, the scenario's own size would become a cap.
    runs: choices.precision === undefined ? runs : choices.runs,
    seed,
    views: replayViews.peek(),
    share: await packLink(draft, read, errors.length > 0 ? undefined : loaded?.hash),
  });
  return new URL(hash, location.href).href;
}
