// Incidents at each scope, and endings.
import { expect, test } from "vitest";
import { expectMean } from "../support/fit.ts";
import { BLUE, batch, force, holds, map, near, play } from "./support.ts";

const WORLD = [
  [map("hill-town-port"), holds("blue", "hill town"), force("blue", "town", 100, 0.1), force("red", "port", 200)],
  force("red.second", "port", 50),
  'sites = { dam.region = "hill", mill.region = "hill", quay.region = "port", well.region = "town" }',
  "factions.blue.institutions = { court = {}, guard = {} }",
];

test.each([
  ["world", 1],
  ["faction", 2],
  ["institution", 2],
  ["region", 3],
  ["force", 3],
  ["site", 4],
])("an incident of %s scope rolls for each of its %s", async (scope, count) => {
  const incident = `incidents.omen = { scope = "${scope}", chance = 0.2 }\nmetrics.omens = "times(omen)"`;
  expectMean((await batch(10, [WORLD, incident], { runs: 500 })).metrics.omens, 2 * count);
});

test("a chain runs from the world, through a region and its sites, to the faction that holds it", async () => {
  const chain = `
    [incidents]
    rain = { chance = 1, once = true, on_start = ["with region[regions.hill.index]", "start flood in 1", "end"] }
    flood = { scope = "region", on_start = ["start breach in 2"] }
    breach = { scope = "site", on_start = ["status -= 0.5", "with faction[control]", "start unrest in 1", "end"] }
    unrest = { scope = "faction", duration = 5, on_start = ["morale -= 0.25"] }`;
  const story = await play(5, [WORLD, chain]);
  expect(story.all("incident.raised").map(({ tick, id }) => `${tick} ${id}`)).toEqual([
    "0 rain",
    "1 flood",
    "3 breach",
    "3 breach",
    "4 unrest",
  ]);
  expect(story.last).toMatchObject({ "sites.dam.status": 0.5, "sites.mill.status": 0.5, "sites.quay.status": 1 });
  expect(story.last).toMatchObject({ [`${BLUE}.morale`]: 0.75, "factions.red.morale": 1 });
});

test("a modifier counts in the tick that starts it, for its own entity, and for its duration", async () => {
  const zeal =
    'incidents.zeal = { scope = "faction", chance = 1, when = "tick == 1 and strength == 100", duration = 2, while_active = ["attack *= 3"] }';
  const battles = (await play(4, [WORLD, `${BLUE}.region = "port"`, zeal])).all("battle");
  expect(battles.map(({ sides }) => sides[1].losses)).toEqual(near([10, 30, 30, 10]));
});

test.each([
  ["factions.blue.share == 1", 2],
  ["factions.blue.primary_held >= 3", 4],
  ["regions.port.control == factions.blue.index and regions.port.ticks_held >= 2", 3],
])("an ending sees %s in the tick that makes it true", async (when, ticks) => {
  const march = [
    map("hill-town-port"),
    holds("blue", "hill"),
    force("blue", "hill", 10),
    'factions.blue.doctrine.primary = ["port"]',
  ];
  const story = await play(9, [march, `endings.won = { when = "${when}", winner = "blue" }`]);
  expect([story.ending, story.metrics.ticks]).toEqual(["won", ticks]);
});
