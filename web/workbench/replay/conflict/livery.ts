// How factions are told apart: by a colour, and by an emblem for those who cannot see it.
import { SHAPES } from "../parts/shapes.ts";

export interface Livery {
  /** The number of its `--series` colour. */
  hue: number;
  /** A path in a box of 12 by 12 about the origin. */
  emblem: string;
}

const HUES = [1, 6, 3, 7, 2, 4, 5, 8];
const NAMED_HUES = new Map(Object.entries({ blue: 1, orange: 2, green: 3, pink: 4, red: 6, purple: 7, yellow: 8 }));

const EMBLEMS = [
  "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  SHAPES.triangle,
  "M-4.5-4.5h9v9h-9z",
  SHAPES.diamond,
  SHAPES.star,
  "M-1.8-5.5h3.6v3.7h3.7v3.6h-3.7v3.7h-3.6v-3.7h-3.7v-3.6h3.7z",
  "M-5-5h10L1 0l4 5h-10l4-5z",
  "M3.5-4.6a5.3 5.3 0 1 0 0 9.2a4.8 4.8 0 0 1 0-9.2",
];

/** A faction whose id is a colour wears it. No two of the 64 that a scenario may have share both colour and emblem. */
export function liveriesOf(ids: readonly string[]): Livery[] {
  const claimed = ids.flatMap((id) => NAMED_HUES.get(id) ?? []);
  const free = HUES.filter((hue) => !claimed.includes(hue));
  const hues = [...claimed, ...free];
  const turns = [...ids.filter((id) => NAMED_HUES.has(id)), ...ids.filter((id) => !NAMED_HUES.has(id))];
  return ids.map((id) => {
    const turn = turns.indexOf(id);
    const round = Math.floor(turn / hues.length);
    return { hue: hues[turn % hues.length], emblem: EMBLEMS[(turn + round) % EMBLEMS.length] };
  });
}
