// Writes the address, no more often than browsers allow.
import { type Address, readAddress, writeAddress } from "../draft/address.ts";

/** Safari throws after 100 writes in 30 seconds. A few may come at once, so that a step or a click is never late. */
const GAP_MILLISECONDS = 400;
const BURST_MILLISECONDS = 20 * GAP_MILLISECONDS;

/** When the writes so far will have been paid for. */
let restedAt = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
/** The address of what is on show. Any other in the bar is one that is being opened, or was refused. */
let shownHash = "";

/** Without `history`, the bar has this view's address already. */
export function showAddress(hash: string, history?: "push" | "replace"): void {
  clearTimeout(timer);
  if (history && hash !== (location.hash || "#")) window.history[`${history}State`](null, "", hash);
  shownHash = location.hash;
}

/** Leaves the other keys as they are, a link's `share` among them. A passing change leaves the burst to others. */
export function amendAddress(changes: Address, isPassing: boolean): void {
  clearTimeout(timer);
  const now = performance.now();
  const wait = restedAt - now - (isPassing ? 0 : BURST_MILLISECONDS);
  if (wait > 0) timer = setTimeout(amendAddress, wait, changes, isPassing);
  else if (location.hash === shownHash) {
    restedAt = Math.max(restedAt, now) + GAP_MILLISECONDS;
    showAddress(writeAddress({ ...readAddress(shownHash), ...changes }), "replace");
  }
}
