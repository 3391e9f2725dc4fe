import { BLUE, force, holds, map, RED, squareLaw } from "../support.ts";
import { after, chance, column, effects } from "./measures.ts";

/** Red does not fire back, so it loses 0.1 × 100 a tick, times whatever applies. */
export const RANGE = [map("field"), force("blue", "field", 100, 0.1), force("red", "field", 1000)];
export const redLosses = after(1, "factions.red.losses");

/** Under half aimed fire B' = -5 - B / 20, which heads for -100. */
export const AREA_LOSS = 1000 * (1 - Math.exp(-0.1));
export const MIXED_LOSS = 1100 * (1 - Math.exp(-0.05));

/** Blue cannot leave, and is better off with any help that it can have. */
const STAND = [
  [map("field"), force("blue", "field", 100, 0.1), force("red", "field", 100, 0.1)],
  "factions.blue = { doctrine = {}, resources = 100 }",
];
const blueLeft = after(1, "factions.blue.strength");

const TYPES = [
  RANGE,
  `terrain = { wood = {}, marsh = { defense = 5 } }
   regions.field.terrain = "wood"
   force_types = { bow = { against.horse = 1, terrain.wood = 1 }, pike.against.horse = 3, horse = {} }
   ${BLUE}.type = "bow"
   ${RED}.type = "horse"`,
];

export const combat = [
  effects([RANGE, map("field-ridge"), force("blue.guns", "ridge", 50, 0.4)], redLosses, 10, {
    "factions.blue.forces.guns.ranged = 0.5": 20,
  }),
  effects(RANGE, redLosses, 10, {
    [`${BLUE}.strength = 200`]: 20,
    [`${BLUE}.firepower = 0.3`]: 30,
    [`${BLUE}.equipment = 0.5`]: 5,
    [`${BLUE}.aimed = 0.5`]: MIXED_LOSS,
    'combat.law = "linear"': AREA_LOSS,
    'factions.red.allies = ["blue"]': 0,
  }),
  effects([RANGE, `${BLUE}.aimed = 0`], redLosses, AREA_LOSS, {
    "combat.area_scale = 200": 1000 * (1 - Math.exp(-0.05)),
  }),
  effects([RANGE, `${RED}.strength = 60`], redLosses, 10, { "combat.destroyed_below = 55": 60 }),
  effects([RANGE, `${BLUE}.morale = 0.25`], redLosses, 10, { "combat.morale_effect = 0.4": 7 }),
  effects([RANGE, "combat.morale_effect = 1"], redLosses, 10, { [`${BLUE}.morale = 0.25`]: 2.5 }),
  effects([RANGE, `${BLUE}.upkeep = 1`], after(2, "factions.red.losses"), 20, { "combat.supply_effect = 0.4": 16 }),
  // Fire is even between 5 and 15.
  effects(RANGE, chance(1, "factions.red.losses > 12.5"), 0, { "combat.noise = 0.5": 0.25 }),
  // Losses are Poisson, with a mean of 10.
  effects(RANGE, chance(1, "round(factions.red.losses) == 10"), 1, {
    'combat.losses = "discrete"': (Math.exp(-10) * 10 ** 10) / 3_628_800,
  }),

  effects([RANGE, "regions.field.defense = 2"], redLosses, 10, { 'regions.field.control = "red"': 5 }),
  effects([TYPES, holds("red", "field")], redLosses, 10, {
    "regions.field.defense = 2": 5,
    "terrain.wood.defense = 4": 2.5,
    'regions.field.terrain = "marsh"': 2,
    "force_types.bow.against.horse = 2": 20,
    "force_types.bow.terrain.wood = 0.5": 5,
    [`${BLUE}.type = "pike"`]: 30,
  }),

  effects([STAND, holds("blue", "field")], blueLeft, squareLaw(100, 0.1, 100, 0.1), {
    "combat.dig_in = 2": squareLaw(100, 0.1, 100, 0.05),
    "factions.blue.fire_support = 0.5": squareLaw(100, 0.15, 100, 0.1),
  }),
  effects([STAND, "factions.blue.fire_support = 0.5"], after(3, "factions.blue.resources"), 100, {
    "factions.blue.fire_support_cost = 7": 79,
  }),

  effects([RANGE, "regions.field.civilians = 2"], after(1, "factions.blue.collateral"), 20, {
    "regions.field.civilians = 3": 30,
    "combat.precision = 0.75": 5,
  }),
  effects(
    [map("camp"), force("blue", "camp", 10), `${BLUE}.reinforcements = [{ from = 1, to = 3, per_tick = 5 }]`],
    column(4, `${BLUE}.strength`),
    [10, 15, 20, 20],
    {
      [`${BLUE}.reinforcements.0.from = 2`]: [10, 10, 15, 15],
      [`${BLUE}.reinforcements.0.to = 4`]: [10, 15, 20, 25],
      [`${BLUE}.reinforcements.0.per_tick = 1`]: [10, 11, 12, 12],
    },
  ),
];
