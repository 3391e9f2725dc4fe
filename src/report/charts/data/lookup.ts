// Finds in one batch's result what may have been named by another's.

import type { Frequency, Result } from "../../../batch/result.ts";
import { own } from "../../../common/collections.ts";
import type { Tallied } from "../../../rules/tallies.ts";
import { dotted } from "../../../scenario/data.ts";

export function tallyPath(tallied: Tallied): string {
  if (tallied.type === "option") return dotted(["card", tallied.card, tallied.id]);
  if (tallied.type === "alternative") return dotted(["choice", tallied.choice, tallied.id]);
  return dotted(tallied.type === "effort" ? ["player", tallied.player, tallied.id] : [tallied.type, tallied.id]);
}

/** Undefined if the scenario has no such incident, card, choice or option. */
export function frequencyOf({ incidents, cards, choices }: Result, tallied: Tallied): Frequency | undefined {
  if (tallied.type === "option") return own(own(cards, tallied.card)?.options, tallied.id);
  if (tallied.type === "alternative") return own(own(choices, tallied.choice)?.options, tallied.id);
  if (tallied.type === "effort") return undefined;
  return own<Frequency>({ incident: incidents, card: cards, choice: choices }[tallied.type], tallied.id);
}
