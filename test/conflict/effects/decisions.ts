import { BLUE, force, holds, map, onTick } from "../support.ts";
import { chance, effects, firstOrder, term, ticksToReach } from "./measures.ts";

const DOCTRINE = "factions.blue.doctrine";
const CAMP = [holds("blue", "camp"), force("blue", "camp", 100, 0.1), `${DOCTRINE} = {}`];
/** West is worth 1.5, and east 1. */
const FORK = [map("west-camp-east"), CAMP, "regions.west.value = 1.5"];
const TOWN = [FORK, force("red", "west", 1, 0.01), "regions.west.civilians = 2"];
const BORDER = [FORK, holds("red", "west"), "factions.red = {}\npolitics.tension = 0.6"];
/** By the square law, 100 against 200 has odds of 1 in 5. */
const FORT = [map("camp-fort"), CAMP, holds("red", "fort"), force("red", "fort", 200, 0.1)];
const EVEN_FIGHT = "factions.red.forces.army.strength = 100";

export const decisions = [
  effects(FORK, firstOrder, "advance west", {
    "regions.east.value = 1.6": "advance east",
    [`${DOCTRINE}.primary = ["east"]`]: "advance east",
    [`${DOCTRINE}.secondary = ["east"]`]: "advance east",
    [`${DOCTRINE}.red_lines = ["west"]`]: "advance east",
  }),
  effects([FORK, `${DOCTRINE}.primary = ["east"]`], firstOrder, "advance east", {
    [`${DOCTRINE}.primary_weight = 0.45`]: "advance west",
    [`${DOCTRINE}.expansion = 8.2`]: "advance west",
  }),
  effects([FORK, `${DOCTRINE}.secondary = ["east"]`], firstOrder, "advance east", {
    [`${DOCTRINE}.secondary_weight = 0.45`]: "advance west",
  }),
  effects([FORK, force("red", "east", 1, 0.01)], firstOrder, "advance west", {
    [`${DOCTRINE}.aggression = 0.55`]: "advance east",
  }),
  // The far goal is worth twice the near one, and is two ticks further.
  effects(
    [map("near-camp-x-y-far"), CAMP, holds("blue", "x y"), `regions.far.value = 2\n${DOCTRINE}.horizon = 2.1`],
    firstOrder,
    "advance x",
    { [`${DOCTRINE}.horizon = 1.9`]: "advance near" },
  ),
  // Holding and the two advances are then all alike.
  effects(FORK, chance(1, `${BLUE}.region == regions.east.index`), 0, { [`${DOCTRINE}.noise = 10000`]: 1 / 3 }),

  effects(
    [FORT, EVEN_FIGHT, `regions.camp.value = 0\ncombat.dig_in = 2\n${DOCTRINE}.caution = 0.1`],
    firstOrder,
    "advance fort",
    {
      [`${DOCTRINE}.control = 0.01`]: "defend",
      [`${DOCTRINE}.caution = 10`]: "defend",
    },
  ),
  effects([FORT, "factions.red.forces.army.strength = 50"], term("advance", "risk"), 0, {
    [`${DOCTRINE}.caution = 2`]: -2 * 0.2,
  }),
  effects(FORT, term("hold", "risk"), 0, { [`${DOCTRINE}.caution = 2`]: -0.8 }),
  effects([FORT, "politics.tension = 0.25\nregions.fort.civilians = 0.5"], term("advance", "politics"), 0, {
    [`${DOCTRINE}.politics = 2`]: -2 * 0.75,
  }),
  effects([FORT, "supply.falloff = 0.25\nregions.camp.supply = 1"], term("advance", "supply"), 0, {
    [`${DOCTRINE}.supply = 2`]: -2 * 0.25,
  }),

  effects(TOWN, firstOrder, "advance west", { [`${DOCTRINE}.politics = 1`]: "advance east" }),
  effects(
    [TOWN, onTick(0, "factions.blue.collateral = 10"), `${DOCTRINE}.max_collateral = 10`],
    firstOrder,
    "advance west",
    {
      [`${DOCTRINE}.max_collateral = 9`]: "advance east",
    },
  ),
  effects([BORDER, `${DOCTRINE}.max_tension = 0.6`], firstOrder, "advance west", {
    [`${DOCTRINE}.max_tension = 0.5`]: "advance east",
  }),
  effects(FORK, ticksToReach("west"), 1, { "factions.blue.command_delay = 3": 4 }),
];
