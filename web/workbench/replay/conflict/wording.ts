// The map in words and short numbers.

import { counted, figure } from "../../../../src/page/helpers.ts";
import type { Order, Reason } from "./events.ts";
import type { Piece } from "./situation.ts";

export const ORDER_NAMES: Record<Order, string> = {
  advance: "Advance",
  defend: "Defend",
  hold: "Hold",
  withdraw: "Withdraw",
  request_support: "Request support",
};

export function reasonInWords(reason: Reason, objective = ""): string {
  return {
    garrison: `Garrison: ${objective} needs it against a known threat.`,
    relief: `Relief: ${objective} is under attack.`,
    joint_attack: "Joint attack: it goes in with other forces.",
    ranged_fire: "Fire at range: it supports a battle next door.",
    hiding: "Hiding: it lies low until it is found, or could win.",
  }[reason];
}

const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const SMALL = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** Five characters at most, to fit on a counter. */
export function brief(strength: number): string {
  return strength < 10 ? SMALL.format(strength) : SHORT.format(Math.round(strength));
}

export function wholePercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function lastSeen(age: number): string {
  return age === 0 ? "in sight" : `last seen ${counted(age, "tick")} ago`;
}

export function describePiece({ force, region, strength, age, state }: Piece): string {
  const condition = state
    ? `morale ${wholePercent(state.morale)}, ${state.isCutOff ? "cut off" : `supply ${wholePercent(state.supply)}`}${state.isHidden ? ", in hiding" : ""}`
    : lastSeen(age);
  return `${force.name} (${force.faction.name}), ${region.name}: strength ${figure(strength)}, ${condition}`;
}
