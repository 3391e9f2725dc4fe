import { BLUE, force, map, onTick, RED } from "../support.ts";
import { after, column, effects, sightings } from "./measures.ts";

/** Red is next door, and is found 3 times in 10. */
export const WATCH = [
  [map("camp-wood"), force("blue", "camp", 10), force("red", "wood", 10)],
  'intelligence.adjacent = 0.3\nregions.wood.terrain = "trees"\nterrain.trees = {}',
];

export const intelligence = [
  effects([WATCH, `${RED}.region = "camp"\n${RED}.concealment = 1e6`], after(1, "combat_ticks"), 1, {
    [`${RED}.hides = true`]: 0,
  }),
  effects(WATCH, sightings, 0.3, {
    "intelligence.adjacent = 0.7": 0.7,
    "intelligence.anywhere = 0.4": 0.7,
    "regions.wood.visibility = 2": 0.6,
    "terrain.trees.visibility = 0.25": 0.075,
    [`${BLUE}.recon = 3`]: 0.9,
    [`${RED}.concealment = 3`]: 0.1,
  }),
  effects([WATCH, "factions.red.jamming = 2"], sightings, 0.3, { "intelligence.jamming_effect = 1.5": 0.075 }),
  // Red takes the wood in every tick, so it is handed back.
  effects(
    [WATCH, 'regions.wood.control = "blue"\nrules.late = ["regions.wood.control = factions.blue.index"]'],
    sightings,
    0.3,
    {
      "intelligence.held = 0.5": 0.8,
    },
  ),
  effects(
    [WATCH, "intelligence.adjacent = 1", onTick(1, "intelligence.adjacent = 0")],
    column(4, "factions.blue.knows.forces.red.army.region"),
    ["wood", "", "", ""],
    { "intelligence.memory = 2": ["wood", "wood", "wood", ""] },
  ),
];
