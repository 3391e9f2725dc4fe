// world/board-game. True if north wins.
import { roll } from "./dice.ts";

const HARBOUR = 30;
const CURRENTS = new Map([
  [5, 9],
  [11, 7],
  [14, 18],
  [22, 19],
  [27, 24],
]);

export function play(): boolean {
  const boats = [0, 0, 0, 0];
  for (let turn = 0; ; turn++) {
    const first = roll(6);
    const landing = boats[turn % 4] + (first === 6 ? first + roll(6) : first);
    if (landing >= HARBOUR) return turn % 4 === 0;
    boats[turn % 4] = CURRENTS.get(landing) ?? landing;
  }
}
