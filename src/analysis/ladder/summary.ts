// What the terminal, the workbench and `--html` all say around a ladder's figures.
import { type Notice, noticesOf } from "../../report/charts/summary.ts";
import { counted } from "../../report/layout.ts";
import { printable } from "../../scenario/problem.ts";
import type { Ladder, OptionResult } from "./result.ts";

export const ladderSize = ({ runs }: Ladder): string => `${counted(runs, "run")} of each on the same luck`;

export const whereOf = ({ set }: Ladder["errors"][number]): string =>
  set.length > 0 ? `With ${printable(set.join(" and "))}, ` : "";

export function ladderNotices({ errors, warnings }: Ladder): Notice[] {
  const failures = errors.flatMap((error) =>
    noticesOf({ errors: [error], warnings: [] }).map(({ tone, text }) => ({ tone, text: whereOf(error) + text })),
  );
  return [...failures, ...noticesOf({ errors: [], warnings })];
}

/** One player's, from the most needed down. Those with no verdict come last. */
export function rankedOptions({ options }: Ladder, player: string): OptionResult[] {
  const rank = ({ verdict }: OptionResult): number => ["rare", "unmeasured", "no choice"].indexOf(verdict);
  return options
    .filter((option) => option.player === player)
    .sort((a, b) => rank(a) - rank(b) || (b.loss ?? 0) - (a.loss ?? 0) || b.share - a.share);
}
