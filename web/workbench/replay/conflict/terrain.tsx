// The printed symbols of the ground. A terrain's id suggests its symbol; any other gets a plain texture.
import type { JSX } from "preact";

/** Each is drawn about the origin, some 14 pixels wide. */
const SYMBOLS: [ids: RegExp, path: string][] = [
  [/forest|wood|jungle|bush/i, "M-3 5V3M-6.5 3-3-5 .5 3zM4 6V4.5M1.5 4.5 4-1l2.5 5.5z"],
  [/mount|peak|alp|crag/i, "M-8 4-2-6l4 7 2-3 4 6M-2-6l-.5 5"],
  [/hill|ridge|upland|highland|rough/i, "M-8 2q5-9 10 0M1-1q4-4 7 4"],
  [/marsh|swamp|fen|bog|wetland/i, "M-6 2H6M0 2v-6M-2 2l-2-4M2 2l2-4M-3 4.5h6"],
  [/town|city|urban|village|fort/i, "M-6 4v-5l2.5-2.5L-1-1v5zM1 4v-8h4v8z"],
  [/sea|ocean|water|river|lake|coast/i, "M-6 0q1.5-3 3 0t3 0 3 0 3 0"],
  [/desert|sand|dune/i, "M-6 2q5-5 11-1M-3 4h.1M2 4h.1M-4-3h.1"],
  [/farm|field|rural/i, "M-6 3l3-6M-2 3l3-6M2 3l3-6"],
  [/plain|open|grass|steppe|clear/i, "M-3 1h.1M0-1h.1M3 1h.1"],
];
const TEXTURES = [
  "M-3 0h6M0-3v6",
  "M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  "M-4-2l4 4 4-4",
  "M-4-1.5h8M-4 1.5h8",
  "M-3-3l6 6M3-3l-6 6",
];

const TILE = 58;
const SPOTS = [
  [11, 10],
  [40, 17],
  [19, 35],
  [48, 47],
];

export function symbolOf(terrain: string, terrains: Map<string, string>): string {
  const known = (id: string): string | undefined => SYMBOLS.find(([ids]) => ids.test(id))?.[1];
  const others = [...terrains.keys()].filter((id) => !known(id));
  return known(terrain) ?? TEXTURES[others.indexOf(terrain) % TEXTURES.length];
}

export function TerrainPattern({ id, symbol, zoom }: { id: string; symbol: string; zoom: number }): JSX.Element {
  return (
    <pattern id={id} width={TILE} height={TILE} patternUnits="userSpaceOnUse" patternTransform={`scale(${zoom})`}>
      {SPOTS.map(([x, y]) => (
        <path key={x} class="war-symbol" d={symbol} transform={`translate(${x} ${y})`} />
      ))}
    </pattern>
  );
}
