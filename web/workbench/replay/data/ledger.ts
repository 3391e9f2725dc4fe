// What each cause has added to one value, or taken from it.

import { blame } from "../../../../src/analysis/replay/page.ts";
import { counted, groupBy, sumOf } from "../../../../src/page/helpers.ts";
import { type Change, countUntil } from "./recording.ts";

export interface Balance {
  cause: string;
  /** What it has added so far. */
  total: number;
}

interface Account {
  cause: string;
  /** The running total after each of its changes. */
  totals: { tick: number; total: number }[];
}

function accountsOf(changes: readonly Change[], isByEntity: boolean): Account[] {
  const keyOf = ({ cause }: Change): string => `${cause.key ?? cause.id} ${cause.timing} ${isByEntity && cause.entity}`;
  return [...groupBy(changes, keyOf).values()].map((own) => {
    let total = 0;
    const totals = own.map(({ tick, from, to }) => {
      total += to - from;
      return { tick, total };
    });
    return { cause: blame(isByEntity ? own[0].cause : { ...own[0].cause, entity: undefined }), totals };
  });
}

/**
 * Returns the function that gives the causes which have acted by the end of a tick, the largest so far first. Those past
 * `most` share the last place. If the whole run has room for it, each entity that ran a statement counts apart.
 */
export function ledgerOf(changes: readonly Change[], most: number): (tick: number) => Balance[] {
  const byEntity = accountsOf(changes, true);
  const accounts = byEntity.length <= most ? byEntity : accountsOf(changes, false);
  return (tick) => {
    const balances = accounts
      .filter(({ totals }) => totals[0].tick <= tick)
      .map(({ cause, totals }) => ({ cause, total: totals[countUntil(totals, tick) - 1].total }))
      .sort((a, b) => Math.abs(b.total) - Math.abs(a.total));
    if (balances.length <= most) return balances;
    const minor = balances.splice(most - 1);
    return [...balances, { cause: counted(minor.length, "other cause"), total: sumOf(minor, ({ total }) => total) }];
  };
}
