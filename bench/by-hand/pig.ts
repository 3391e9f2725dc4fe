// bench/scenarios/pig.toml. True if the first player wins.
import { roll } from "./dice.ts";

function afterTurn(banked: number): number {
  const goal = Math.min(banked + 20, 100);
  let total = banked;
  while (total < goal) {
    const face = roll(6);
    if (face === 1) return banked;
    total += face;
  }
  return total;
}

export function play(): boolean {
  for (let first = 0, second = 0; ; ) {
    first = afterTurn(first);
    if (first >= 100) return true;
    second = afterTurn(second);
    if (second >= 100) return false;
  }
}
