// What the workbench and `--html` both say around a comparison's charts.
import { type Notice, noticesOf } from "../../report/charts/summary.ts";
import { counted } from "../../report/layout.ts";
import type { Comparison } from "./compare.ts";

export const SAME_SCENARIO = "A and B are the same scenario, so every difference is exactly zero.";

export function comparisonSize({ a, b, runs }: Comparison): string {
  return `${counted(runs, "run")} each · digests ${a.digest.slice(0, 12)} and ${b.digest.slice(0, 12)}`;
}

export function comparisonNotices({ a, b, warnings }: Comparison): Notice[] {
  const errors = Object.entries({ A: a, B: b }).flatMap(([side, { errors }]) =>
    noticesOf({ errors, warnings: [] }).map((notice) => ({ ...notice, text: `In ${side}: ${notice.text}` })),
  );
  return [...errors, ...noticesOf({ errors: [], warnings })];
}
