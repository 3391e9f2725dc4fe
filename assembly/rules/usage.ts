import { Player, USAGES, Usage } from "./players";
import { program } from "./program";

/** For the choice that has just been settled. */
export function countUsage(player: Player, taken: i32): void {
  const choosing = program.choosing;
  if (player.usages === 0 || choosing.isImagined) return;
  const isForced = choosing.offerCount === 1;
  program.tallies.increment(player.usages + USAGES * taken + (isForced ? Usage.Forced : Usage.Chosen));
  if (isForced) return;
  for (let i = 0; i < choosing.offerCount; i++)
    program.tallies.increment(player.usages + USAGES * choosing.offers.at(i).option + Usage.Contested);
}
