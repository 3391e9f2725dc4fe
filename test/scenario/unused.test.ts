// A misspelt name in a table that takes any name.
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { lab, refusal, run, world } from "../support/lab.ts";

const [RESORT, WAR, JOURNEY] = ["world/resort", "conflict/skirmish", "journey/classic-balanced"];
const NATION = "nation/starter";

test.for([
  [RESORT, { "params.overhead": 1 }, "params.overheads"],
  [RESORT, { params: { overhead: 1 } }, "params.overheads"],
  [RESORT, { "vars.csh": 1 }, "vars.cash"],
  [RESORT, { "vars.csh": "dice(1, 6)" }, "vars.cash"],
  [RESORT, { "incidents.strom.chance": 0.5, "incidents.strom.when": "tick > 3" }, "incidents.storm.chance"],
  [RESORT, { "incidents.strom.on_start": ["cash = 0"] }, "incidents.storm.on_start"],
  [RESORT, { "kinds.zonne.tick": ["cash = 0"] }, "kinds.zone.tick"],
  ["world/boss-fight", { "params.max_hp": 5 }, "kinds.boss.params.max_hp"],
  [WAR, { "regions.brigde.defense": 3 }, "regions.bridge.defense"],
  [WAR, { "regions.brigde.control": "red" }, "regions.bridge.control"],
  [WAR, { "factions.bleu.attack": 2 }, "factions.blue.attack"],
  [JOURNEY, { "weather.strom.speed": 0.5 }, "weather.storm.speed"],
  [JOURNEY, { "parts.tire.weight": 5 }, "parts.tyre.weight"],
  [JOURNEY, { "params.mpd_base": 15 }, "travel.mpd_base"],
  [NATION, { "senders.nobody.name": "Nobody" }, undefined],
  [NATION, { "categories.helth.sector": "health" }, "categories.health.sector"],
  [WAR, { "terrain.bridge.defense": 3 }, "regions.bridge.defense"],
  [WAR, { "tables.odds": [[1, 2]] }, undefined],
])("%s refuses %j", async ([source, set, meant]) => {
  const problems = await refusal(source, { set });
  expect(problems).toEqual([expect.stringMatching(/^set .*this would add "\w+", which nothing/)]);
  if (meant) expect(problems[0]).toContain(`did you mean "${meant}"?`);
});

test.for([
  [RESORT, { "params.overhead": 1, "metrics.m": "overhead" }],
  [RESORT, { "vars.n": 0, "rules.late": ["n += 1"] }],
  [RESORT, { "vars.roll": "dice(1, 6)" }],
  [RESORT, { "incidents.storm2.chance": 0.5, "incidents.storm2.on_start": ["cash = 0"] }],
  [RESORT, { "incidents.omen.duration": 3, "rules.start": ["start omen"] }],
  [RESORT, { "endings.early.when": "tick > 3", "gates.g": { value: "mean(cash)", min: 0 } }],
  [RESORT, { "entities.inn": { kind: "building", within: "village" } }],
  [RESORT, { "kinds.zone.params.overheads": 1, "kinds.zone.tick": ["cash -= overheads"] }],
  ["world/boss-fight", { "entities.wyrm.vars.hp": 5 }],
  [WAR, { "terrain.ash.defense": 2, "regions.bridge.terrain": "ash" }],
  [WAR, { "technology.drones.effects.attack": 2, "factions.blue.technology": ["drones"] }],
  [WAR, { "factions.green.forces.band": { region: "bridge", strength: 5, firepower: 0.1 } }],
  [WAR, { "regions.homeland": { control: "red", income: 5 } }],
  [JOURNEY, { "weather.fog.speed": 0.5, "weather.clear.next.fog": 0.1 }],
  [JOURNEY, { "weather.storm.next.smoke": 0.1 }],
  [JOURNEY, { "parts.axle.weight": 5, "crossings.ford.mile": 100 }],
  [NATION, { "senders.mayor.name": "The mayor", "cards.second_airport.sender": "mayor" }],
])("%s takes %j", async ([source, set]) => {
  expect((await lab.loadScenario(source, { set })).hash).not.toBe((await lab.loadScenario(source)).hash);
});

test.for([
  ["run world/resort --set params.overhead=1", 2],
  ["replay world/resort --set params.limit=5 --where ticks>limit", 0],
  ["compare world/resort --set params.tax=5 --change metrics.m=tax", 0],
  ["compare world/resort --set params.tax=5 --change params.overheads=5", 2],
  ["validate world/resort world/loot --set params.overheads=5", 0],
])("%s exits %i", async ([command, code]) => {
  expect(await cli([...command.split(" "), "--runs", "2"])).toMatchObject({ code });
});

test("a new entry that lacks a key is refused with the inherited name that it is like", async () => {
  expect(await refusal(RESORT, { set: { "gates.repayd.min": 0 } })).toEqual([
    expect.stringMatching(/gates.repayd.value: is missing.*did you mean "gates.repaid"\?$/),
  ]);
  const both = { text: "gates.repaid.min = 0\ngates.repaid2.min = 0" };
  expect(await refusal(RESORT, { with: [both] })).toEqual([expect.not.stringContaining("did you mean")]);
});

const extending = (parent, body) => ({ name: "mine.toml", text: `extends = ["${parent}"]\n${body}` });

test.for([RESORT, WAR, JOURNEY, NATION])("a file over %s may not misspell a param that it inherits", async (preset) => {
  const readFile = async () => `extends = ["${preset}"]\nparams.bonus = 1\nmetrics.m = "bonus"`;
  expect(await refusal(extending("./base.toml", "[params]\nbonsu = 2"), { readFile })).toEqual([
    'mine.toml:3:1: params.bonsu: nothing reads this param; did you mean "params.bonus"?',
  ]);
});

test("an overlay may not give the world a param that it inherits for a kind", async () => {
  const base = world({ kinds: { ant: { params: { speed: 1 } } } });
  expect(await refusal(base, { with: [{ text: "params.speed = 2" }] })).toEqual([
    expect.stringContaining('did you mean "kinds.ant.params.speed"?'),
  ]);
});

test.for([
  ["is read", 'params.overhead = 1\nmetrics.m = "overhead"'],
  ["is like no other", "params.for_later = 1"],
  ["stands beside the one that it is like", "params.overheads = 1\nparams.overheads2 = 2"],
  ["only a dropped incident reads", 'params.overhead = 1\nincidents.x = { enabled = false, chance = "overhead" }'],
])("a file may add a param that %s", async ([, body]) => {
  expect((await run(extending(RESORT, body), { runs: 1 })).runs).toBe(1);
});
