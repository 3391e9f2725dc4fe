// Each trait three ways: as the faction's own, as a card's effect, and as twice that advantage half countered.
import { BLUE } from "../support.ts";
import { LINE, supply } from "./attrition.ts";
import { AREA_LOSS, MIXED_LOSS, RANGE, redLosses } from "./combat.ts";
import { WATCH } from "./intelligence.ts";
import { after, effects, sightings, ticksToReach } from "./measures.ts";
import { MARCH } from "./movement.ts";
import { HOME } from "./politics.ts";

/** The trait, its holder, its value, twice that advantage, and a measure without and with it. */
const TRAITS = [
  ["attack", "blue", 2, 3, RANGE, redLosses, 10, 20],
  ["protection", "red", 4, 7, RANGE, redLosses, 10, 2.5],
  ["mobility", "blue", 2, 3, MARCH, ticksToReach("pass"), 4, 2],
  ["recon", "blue", 2, 3, WATCH, sightings, 0.3, 0.6],
  ["concealment", "red", 3, 5, WATCH, sightings, 0.3, 0.1],
  ["logistics_cost", "blue", 0.625, 0.25, LINE, supply, 0.5, 0.8],
  ["aim", "blue", 0.5, 1, [RANGE, `${BLUE}.aimed = 0`], redLosses, AREA_LOSS, MIXED_LOSS],
  ["signals", "blue", 0.5, 1, WATCH, sightings, 0.3, 1 - 0.7 * 0.5],
  ["jamming", "red", 2, 4, MARCH, ticksToReach("pass"), 4, 6],
  ["cyber", "red", 0.25, 0.5, HOME, after(2, "sites.mill.status"), 1, 0.75 ** 2],
];

function casesOf([trait, holder, value, doubled, layers, measure, without, withIt]) {
  const neutral = ["aim", "signals", "jamming", "cyber"].includes(trait) ? 0 : 1;
  const dealt = [
    layers,
    `technology = { card.effects.${trait} = ${neutral}, answer.counters.card.${trait} = 0 }
     factions.${holder}.technology = ["card"]
     factions.${holder === "blue" ? "red" : "blue"}.technology = ["answer"]`,
  ];
  const card = `technology.card.effects.${trait}`;
  return effects(dealt, measure, without, {
    [`factions.${holder}.${trait} = ${value}`]: withIt,
    [`${card} = ${value}`]: withIt,
    [`${card} = ${doubled}; technology.answer.counters.card.${trait} = 0.5`]: withIt,
  });
}

const CARDS = "technology = { guns.effects = { attack = 3 }, smoke.counters.guns = 0 }";

export const technology = [
  ...TRAITS.map(casesOf),
  effects([RANGE, CARDS], redLosses, 10, { 'factions.blue.technology = ["guns"]': 30 }),
  effects([RANGE, CARDS, 'factions = { blue.technology = ["guns"], red.technology = ["smoke"] }'], redLosses, 30, {
    "technology.smoke.counters.guns = 0.25": 25,
  }),
  effects([LINE, `factions.blue.resources = 500\n${BLUE}.upkeep = 1`], after(1, "factions.blue.resources"), 400, {
    "factions.blue.logistics_cost = 2": 300,
  }),
];
