import { BLUE, force, holds, map, wants } from "../support.ts";
import { after, chance, column, effects, ticksToReach } from "./measures.ts";

const CAMP = [holds("blue", "camp"), force("blue", "camp", 100, 0.1), wants("blue", "pass")];
export const MARCH = [
  map("camp-pass"),
  CAMP,
  'regions.pass = { move_cost = 4, terrain = "hills" }\nterrain.hills = {}',
];
const FLANK = [map("camp-pass-ridge"), CAMP, force("red", "ridge", 40)];
const SHAKEN = [map("front-rear"), force("blue", "front", 100), force("red", "front", 40), `${BLUE}.morale = 0.4`];

export const movement = [
  effects(MARCH, ticksToReach("pass"), 4, {
    "regions.pass.move_cost = 6": 6,
    "terrain.hills.move_cost = 2": 8,
    [`${BLUE}.speed = 2`]: 2,
    [`${BLUE}.speed = 0`]: "never",
    [`${BLUE}.region = "pass"`]: 1,
    "regions.camp.borders = []; regions.pass.borders = []": "never",
  }),
  effects([MARCH, holds("red", "pass"), "factions.red = {}"], ticksToReach("pass"), 4, {
    "movement.contested = 2.5": 10,
  }),
  effects(FLANK, chance(1, `${BLUE}.region == regions.camp.index`), 0, { "movement.interception = 0.3": 0.3 }),
  effects([FLANK, "movement.interception = 1"], after(1, "factions.blue.losses"), 0, {
    "movement.interception_loss = 0.1": 4,
  }),
  effects([SHAKEN, "movement.rout_below = 0.4"], column(1, `${BLUE}.region`), ["front"], {
    "movement.rout_below = 0.41": ["rear"],
  }),
  effects([SHAKEN, "movement.rout_below = 0.5"], after(1, "factions.blue.losses"), 0, {
    "movement.retreat_loss = 0.25": 10,
  }),
];
