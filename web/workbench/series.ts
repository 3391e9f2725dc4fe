import type { EndingResult, Result } from "../../src/analysis/result.ts";

/** An ending that occurred, as both charts draw it. */
export interface Series extends EndingResult {
  id: string;
  colour: string;
}

/** Okabe and Ito's palette, whose hues stay apart under every common colour blindness. */
const HUES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#e3d534"];
const FIXED = new Map([
  ["timeout", "var(--timeout)"],
  ["error", "var(--ink)"],
]);

/** Shared by the rarest endings, when there are more endings than hues. */
const RARE = "var(--rare)";

/** Commonest first. Hues go by the scenario's own order, so that another seed keeps them. */
export function seriesOf({ endings }: Result): Series[] {
  const ids = Object.keys(endings);
  const byCount = ids.toSorted((a, b) => endings[b].count - endings[a].count);
  const commonest = byCount.filter((id) => !FIXED.has(id)).slice(0, HUES.length);
  const hued = ids.filter((id) => commonest.includes(id));
  return byCount
    .filter((id) => endings[id].count > 0)
    .map((id) => ({ ...endings[id], id, colour: FIXED.get(id) ?? HUES[hued.indexOf(id)] ?? RARE }));
}
