// Faultline's commanders score other things than ours do, so these weights keep each doctrine's character, not its numbers.
import type { Table } from "../../../scenario/data.ts";
import type { Conversion } from "./conversion.ts";
import { tidy } from "./draft.ts";
import { inWords } from "./ids.ts";
import type { Faction } from "./schema.ts";
import type { Goal } from "./victory.ts";

interface Weights {
  caution: number;
  aggression: number;
  /** The worth of an average region. */
  expansion: number;
  noise: number;
}

const CONVENTIONAL: Weights = { caution: 0.7, aggression: 2, expansion: 1, noise: 0.15 };

const WEIGHTS = new Map<string, Weights>([
  ["Conventional", CONVENTIONAL],
  ["Adaptive", { ...CONVENTIONAL, noise: 0.2 }],
  ["Blitzkrieg", { caution: 0.3, aggression: 2, expansion: 1.5, noise: 0.15 }],
  ["CounterInsurgency", { caution: 0.5, aggression: 3, expansion: 1, noise: 0.15 }],
  ["Defensive", { caution: 0.75, aggression: 1, expansion: 0.5, noise: 0.1 }],
  ["Disruption", { caution: 0.5, aggression: 2, expansion: 1, noise: 0.25 }],
  ["Guerrilla", { caution: 0.8, aggression: 0.5, expansion: 1, noise: 0.25 }],
]);

export function doctrineOf(
  from: Conversion,
  id: string,
  faction: Faction,
  aims: readonly Goal[],
): [values: Table, comment: string] {
  const name = WEIGHTS.has(faction.doctrine) ? faction.doctrine : "Conventional";
  if (name !== faction.doctrine) from.source.drop(faction, "doctrine");
  const { caution, aggression, expansion, noise } = WEIGHTS.get(name) as Weights;

  const own = aims.filter(({ winner }) => winner === id);
  const primary = new Set(own.flatMap(({ regions = [] }) => regions));
  // What a rival must hold is worth taking from it.
  const secondary = new Set(aims.flatMap(({ regions = [] }) => regions).filter((region) => !primary.has(region)));
  const values = {
    primary: [...primary],
    secondary: [...secondary],
    expansion: tidy(expansion / averageValue(from)),
    aggression: aggression + (own.some(({ seeksBattle }) => seeksBattle) ? 1 : 0),
    caution,
    noise,
  };
  return [values, `${inWords(name)} doctrine, set to pursue the victory conditions.`];
}

function averageValue({ source, input }: Conversion): number {
  const values = Object.values(source.peek(input).map.regions).map((region) => Math.max(region.strategic_value, 0));
  return values.reduce((sum, value) => sum + value, 0) / values.length || 1;
}
