// The key of a state at a choice, which the solver and a run that follows its strategy must make alike.
import { Choosing, LIST_HEADER, Offer, Player, Policy, PROGRAM_ADDRESS, Program } from "../../generated/layout.ts";
import { Phase } from "./canonical.ts";
import type { Keys } from "./keys.ts";
import type { Machine } from "./machine.ts";

export const choosingOf = (machine: Machine): number => machine.field(Program, PROGRAM_ADDRESS, "choosing");

export function offersOf(machine: Machine, count: number): number[] {
  const first = machine.field(Choosing, choosingOf(machine), "offers") + LIST_HEADER + Offer.fields.option.offset;
  const options: number[] = [];
  for (let index = 0; index < count; index++) options.push(machine.view.getInt32(first + index * Offer.size, true));
  return options;
}

/** A `when` or a `score` may draw, so the state alone settles neither what is open nor what a script takes. */
export function addChoiceKey(keys: Keys, machine: Machine, player: number, options: number[], scripted: number): void {
  keys.encode(Phase.MidTick);
  let offered = machine.field(Player, player, "policy") === Policy.Best ? scripted : 0;
  for (const option of options) offered = (Math.imul(offered, 0x9e3779b1) + option + 1) | 0;
  keys.addWord(machine.core.placeWord(0));
  keys.addWord(machine.core.placeWord(1) ^ player);
  keys.addWord(offered);
}
