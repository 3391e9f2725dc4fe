import { BLUE, force, holds, map } from "../support.ts";
import { RANGE } from "./combat.ts";
import { after, chance, effects } from "./measures.ts";

/** In one tick blue kills 10, does 20 of collateral damage, and takes a region from red. */
const WAR = [
  [RANGE, map("town"), holds("red", "town"), force("blue.raiders", "town", 10)],
  "regions.field.civilians = 2\npolitics.tension = 0.2",
];
const GUARD = "factions.blue.institutions.guard";
/** Blue's infrastructure is (0.2 + 1) / 2, and its support (0.5 + 1) / 2. */
export const HOME = [
  [map("capital"), holds("blue", "capital"), force("blue", "capital", 100)],
  `politics.tension = 0.5
   sites = { dam = { region = "capital", status = 0.2 }, mill.region = "capital" }
   factions.blue.institutions = { guard.loyalty = 0.5, court = {} }
   factions.red = {}`,
];
const PLOT = [HOME, `${BLUE}.institution = "guard"`];

export const politics = [
  effects(WAR, after(1, "tension"), 0.2, {
    "politics.tension = 0.7": 0.7,
    "politics.tension_per_loss = 0.01": 0.3,
    "politics.tension_per_collateral = 0.01": 0.4,
    "politics.tension_per_capture = 0.3": 0.5,
    "politics.calm = 0.25": 0.15,
  }),
  effects(WAR, after(1, "factions.blue.stability"), 1, { "politics.collateral_weight = 0.01": 0.8 }),
  effects(WAR, after(1, "factions.red.stability"), 1, { "politics.loss_weight = 30": 0.7 }),
  effects(HOME, after(1, "factions.blue.stability"), 1, {
    "politics.damage_weight = 0.5": 0.8,
    "politics.tension_weight = 0.5": 0.75,
  }),
  effects(HOME, after(1, "factions.blue.infrastructure"), 0.6, {
    "sites.dam.importance = 3": 0.4,
    "sites.dam.repair = 0.2": 0.7,
  }),
  effects([RANGE, 'sites.dam.region = "field"'], after(1, "sites.dam.status"), 1, {
    "sites.dam.fragility = 0.03": 0.7,
  }),

  effects(HOME, after(1, "factions.blue.support"), 0.75, {
    [`${GUARD}.loyalty = 0.2`]: 0.6,
    [`${GUARD}.influence = 3`]: 0.625,
    [`${GUARD}.defects_below = 0.51`]: 0.5,
  }),
  // It heads for 0.5 × 0.6.
  effects([HOME, "politics.tension_weight = 0.8"], after(2, `${GUARD}.loyalty`), 0.5, { "politics.drift = 0.5": 0.35 }),
  effects([HOME, "factions.blue.income = 100"], after(1, "factions.blue.resources"), 100, {
    "politics.support_effect = 0.4": 90,
  }),
  effects([HOME, "factions.blue = { recruit_rate = 10, recruit_limit = 2 }"], after(1, "factions.blue.gains"), 10, {
    "politics.support_effect = 0.4": 9,
  }),
  effects([HOME, `${GUARD}.defects_below = 1`], chance(2, `${GUARD}.defected`), 1, {
    [`${GUARD}.defection = 0.3`]: 0.51,
  }),
  effects([HOME, `${GUARD}.defects_below = 1`], after(1, "factions.blue.strength"), 100, {
    [`${BLUE}.institution = "guard"`]: 0,
  }),
  effects([PLOT, `${GUARD}.defects_below = 1`], after(1, "factions.red.strength"), 0, {
    [`${GUARD}.defects_to = "red"`]: 100,
  }),
];
