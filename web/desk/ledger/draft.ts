import { useMemo } from "preact/hooks";
import type { Projection, WaitingDecision } from "../../../src/index.ts";
import { WEEK, YEAR } from "../game/calendar.ts";
import { lookAhead } from "../game/projection.ts";
import { currentTerm, updateTerm } from "../state/current.ts";
import { keysOf, MEASURES, SECTORS, TAXES } from "../text/names.ts";

const TOTALS = [
  ...["revenue", "spending", "interest", "deficit"],
  ...keysOf(SECTORS).map((sector) => `target.${sector}`),
  ...keysOf(TAXES).map((tax) => `receipts.${tax}`),
];

type Changes = Record<string, number>;

/** A budget that has not been signed, and where it leads. */
export interface Draft {
  /** Missing while the ledger is only being consulted. */
  sets?: WaitingDecision["sets"];
  changes: Changes;
  change(more: Changes): void;
  reset(): void;
  /** A value after one day under this budget. */
  tomorrow(name: string): number;
  /** Week by week, with the changes and without. */
  year: Projection;
  unchangedYear: Projection;
}

export function useDraft(sets: Draft["sets"]): Draft {
  const { game, journal } = currentTerm();
  const changes = journal.draft;
  const answer = sets && changes;
  const { values } = lookAhead(game, answer, TOTALS, 1);
  return {
    sets,
    changes,
    change: (more) => updateTerm(() => (journal.draft = { ...journal.draft, ...more })),
    reset: () => updateTerm(() => (journal.draft = {})),
    tomorrow: (name) => values[name].at(-1) as number,
    year: lookAhead(game, answer, [...keysOf(MEASURES), "hold", "legacy.deficit"], YEAR, WEEK),
    unchangedYear: useMemo(() => lookAhead(game, undefined, ["debt"], YEAR, WEEK), []),
  };
}
