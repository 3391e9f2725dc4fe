// What each cause has added to one value, or taken from it.

import { groupBy } from "../../../../src/common/collections.ts";
import { counted } from "../../../../src/report/layout.ts";
import { blame } from "../../../../src/report/replay.ts";
import { type Change, countUntil } from "./recording.ts";

export interface Account {
  cause: string;
  /** The running total after each of its changes. */
  totals: { tick: number; total: number }[];
  /** The furthest that the total ever is from zero. */
  peak: number;
}

function accountOf(cause: string, changes: readonly Change[]): Account {
  let [total, peak] = [0, 0];
  const totals = changes.map(({ tick, from, to }) => {
    total += to - from;
    peak = Math.max(peak, Math.abs(total));
    return { tick, total };
  });
  return { cause, totals, peak };
}

/**
 * One account for each statement or phase, the weightiest first. Those past `most` share the last.
 * While there is room, each entity that ran a statement has its own.
 */
export function ledgerOf(changes: readonly Change[], most: number): Account[] {
  const statementOf = ({ cause }: Change): string => `${cause.key ?? cause.id} ${cause.timing}`;
  const actOf = (change: Change): string => `${statementOf(change)} ${change.cause.entity}`;
  const keyOf = new Set(changes.map(actOf)).size <= most ? actOf : statementOf;
  const nameOf = ({ cause }: Change): string => blame(keyOf === actOf ? cause : { ...cause, entity: undefined });
  const accounts = [...groupBy(changes, keyOf)]
    .map(([key, group]) => ({ key, ...accountOf(nameOf(group[0]), group) }))
    .sort((a, b) => b.peak - a.peak);
  if (accounts.length <= most) return accounts;

  const minor = new Set(accounts.slice(most - 1).map(({ key }) => key));
  const rest = changes.filter((change) => minor.has(keyOf(change)));
  return [...accounts.slice(0, most - 1), accountOf(counted(minor.size, "other cause"), rest)];
}

export function balanceAt({ totals }: Account, tick: number): number {
  return totals[countUntil(totals, tick) - 1]?.total ?? 0;
}
