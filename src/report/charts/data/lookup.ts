// Finds in one batch's result what may have been named by another's.

import type { Frequency, Result } from "../../../batch/result.ts";
import { own } from "../../../common/collections.ts";
import type { Tallied } from "../../../rules/tallies.ts";
import { dotted } from "../../../scenario/data.ts";

export function tallyPath(tallied: Tallied): string {
  return dotted(tallied.type === "option" ? ["card", tallied.card, tallied.id] : [tallied.type, tallied.id]);
}

/** Undefined if the scenario has no such incident, card or answer. */
export function frequencyOf({ incidents, cards }: Result, tallied: Tallied): Frequency | undefined {
  if (tallied.type === "option") return own(own(cards, tallied.card)?.options, tallied.id);
  return own(tallied.type === "card" ? cards : incidents, tallied.id);
}
