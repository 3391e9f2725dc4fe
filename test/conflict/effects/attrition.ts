import { BLUE, force, holds, map, onTick, wants } from "../support.ts";
import { after, effects } from "./measures.ts";

/** The army needs 100, and the port gives 50. */
export const LINE = [
  [map("port-road-front island"), holds("blue", "port road front"), force("blue", "front", 100)],
  'supply.need = 1\nregions.port.supply = 50\nsites.depot.region = "port"',
];
export const supply = after(1, `${BLUE}.supply`);

/** A shortfall of a quarter. */
const SHORT = [LINE, "regions.port.supply = 75\nattrition = {}"];
const WORN = [SHORT, onTick(0, `${BLUE}.morale = 0.5`, `${BLUE}.equipment = 0.5`)];
const PURSE = [LINE, "factions.blue.resources = 500"];
/** It has lost 40 of its 100. */
const THINNED = [PURSE, "supply.need = 0\nfactions.blue.recruit_rate = 10", onTick(0, `${BLUE}.strength = 60`)];

export const attrition = [
  effects(LINE, supply, 0.5, {
    "regions.port.supply = 75": 0.75,
    "sites.depot.supply = 10": 0.6,
    "supply.need = 2": 0.25,
    "supply.falloff = 0.1": 0.5 * 0.8,
  }),
  effects([LINE, "sites.depot.supply = 40"], supply, 0.9, {
    "sites.depot.status = 0.5": 0.7,
    'sites.depot.region = "island"': 0.5,
  }),
  effects([LINE, force("red", "front", 10)], supply, 0.5, { "supply.exertion = 2": 0.25 }),
  effects([LINE, wants("blue", "island"), map("port-road-front-island")], supply, 0.5, {
    "supply.exertion = 4": 0.125,
  }),

  effects(SHORT, after(1, `${BLUE}.strength`), 100, {
    "attrition.wastage = 0.1": 90,
    "attrition.starvation = 0.2": 95,
  }),
  effects(WORN, after(1, `${BLUE}.morale`), 0.5, {
    "attrition.morale_decay = 0.1": 0.4,
    "attrition.morale_shortage = 0.2": 0.45,
    "attrition.morale_recovery = 0.2": 0.65,
  }),
  effects(WORN, after(1, `${BLUE}.equipment`), 0.5, {
    "attrition.wear_shortage = 0.2": 0.45,
    "attrition.repair = 0.2": 0.65,
  }),
  // The battle takes a tenth of its strength.
  effects([SHORT, force("red", "front", 100, 0.1)], after(1, `${BLUE}.morale`), 1, {
    "attrition.morale_shock = 3": 0.7,
  }),
  effects([SHORT, force("red", "front", 100)], after(1, `${BLUE}.equipment`), 1, {
    "attrition.wear_battle = 0.1": 0.9,
  }),
  effects([SHORT, wants("blue", "island"), map("port-road-front-island")], after(1, `${BLUE}.equipment`), 1, {
    "attrition.wear_march = 0.2": 0.8,
  }),

  effects(
    [PURSE, 'technology.rail = {}\nfactions.blue.technology = ["rail"]'],
    after(2, "factions.blue.resources"),
    500,
    {
      "factions.blue.resources = 80": 80,
      "factions.blue.income = 7": 514,
      "regions.road.income = 3": 506,
      [`${BLUE}.upkeep = 0.5`]: 400,
      "technology.rail.upkeep = 20": 460,
    },
  ),
  effects(THINNED, after(3, `${BLUE}.strength`), 90, {
    "factions.blue.recruit_rate = 4": 72,
    "factions.blue.recruit_cost = 20": 85,
    "factions.blue.recruit_limit = 0.75": 75,
  }),
];
