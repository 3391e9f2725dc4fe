// Bad input is a located error that says what to do, and odd input is a clean run.
import { describe, expect, test } from "vitest";
import { cli, folder } from "../support/cli.ts";
import { conflict, lab, refusal, replay } from "../support/lab.ts";
import { BLUE, force, play } from "./support.ts";

const WAR = `
  regions = { ford.borders = ["town"], town.borders = ["ford"] }
  technology.guns.effects.attack = 2
  factions.blue.doctrine = {}
  factions.blue.institutions.guard = {}
  ${force("blue", "ford", 10, 0.1)}
  ${force("red", "town", 10, 0.1)}`;
const GUARD = "factions.blue.institutions.guard";
const withLines = (text) => ({ with: [{ name: "slip.toml", text }] });

/** The ^ in a slip marks where its error must point. */
async function expectRefusal(slip, message) {
  const before = slip.slice(0, slip.indexOf("^")).split("\n");
  const [error, ...others] = await refusal(conflict(WAR), withLines(slip.replace("^", "")));
  expect(error).toContain(message);
  expect(error).toMatch(new RegExp(`^slip.toml:${before.length}:${before.at(-1).length + 1}: `));
  expect(others).toEqual([]);
}

describe("an error points at", () => {
  test.each([
    ['regions.hill.borders = [^"ford"]', "this border runs one way: hill lists ford, but ford does not list hill"],
    ['regions.ford.borders = ["town", ^"ford"]', "cannot border itself"],
    ['regions.ford.borders = ["town", ^"town"]', "listed twice"],
    ["regions.ford.move_cost = ^0", "expected a number from 0.000001"],
    [`${BLUE}.strength = ^-5`, "expected a number from 0 to 1,000,000,000,000, found -5"],
    [`${BLUE}.strength = ^nan`, "found NaN"],
    [`${BLUE}.morale = ^80`, "80% is written 0.8"],
    [`${BLUE}.^strenght = 5`, 'did you mean "strength"?'],
    [`${BLUE}.reinforcements = [{ from = 3, to = ^3, per_tick = 1 }]`, "must be above from (3)"],
    [`combat.losses = "discrete"\n${BLUE}.strength = ^2e7`, "may be at most 10,000,000"],
    ['factions.blue.allies = [^"blue"]', "the faction itself"],
    [`${GUARD}.defects_to = ^"blue"`, "the faction itself"],
    ['factions.blue.doctrine = { primary = ["town"], red_lines = [^"town"] }', "in both primary and red_lines"],
    ["technology.guns.effects.attack = ^-1", "expected a number from 0"],
    [
      `${BLUE}.institution = "guard"\n${GUARD}.defects_to = "red"\n${force("red.^blue_army", "town", 1)}`,
      "blue.army takes this id if it defects",
    ],
  ])("%s", expectRefusal);
});

describe("an unknown id is refused", () => {
  test.each([
    ['regions.ford.borders = ["town", ^"twon"]', 'unknown region "twon"; did you mean "town"?'],
    [`${BLUE}.region = ^"frod"`, 'unknown region "frod"; did you mean "ford"?'],
    [`${BLUE}.region = ^"constructor"`, "expected one of: ford, town"],
    ['sites.dam.region = ^"hill"', 'unknown region "hill"'],
    ...["primary", "secondary", "red_lines"].map((key) => [
      `factions.blue.doctrine.${key} = [^"hill"]`,
      'unknown region "hill"',
    ]),
    ['regions.ford.control = ^"bleu"', 'unknown faction "bleu"; did you mean "blue"?'],
    ['factions.blue.allies = [^"green"]', 'unknown faction "green"'],
    [`${GUARD}.defects_to = ^"green"`, 'unknown faction "green"'],
    ['endings.won = { when = "1", winner = ^"ford" }', 'unknown faction "ford"'],
    ['regions.ford.terrain = ^"mud"', 'unknown terrain "mud"'],
    ["force_types.foot.terrain.^mud = 2", 'unknown terrain "mud"'],
    [`${BLUE}.type = ^"foot"`, 'unknown force type "foot"'],
    ["force_types.foot.against.^horse = 2", 'unknown force type "horse"'],
    [`${BLUE}.institution = ^"gaurd"`, 'did you mean "guard"?'],
    ['factions.blue.technology = [^"gun"]', 'unknown technology "gun"; did you mean "guns"?'],
    ["technology.smoke.counters.^gun = 1", 'unknown technology "gun"'],
    ["technology.smoke.counters.guns.^recon = 1", "expected one of: attack"],
    ['incidents.flood = { chance = 1, scope = ^"regions" }', 'did you mean "region"?'],
    ["kinds.^army = {}", "expected one of: faction, region, force, institution, site"],
  ])("%s", expectRefusal);
});

describe("a mistake in a formula is refused", () => {
  test.each([
    ["^factions.blu.strength = 1", 'did you mean "blue"?'],
    ["factions.blue.^strenght = 1", 'did you mean "strength"?'],
    ["factions.blue.^forces.amry.strength = 1", "army"],
    ["factions.blue.^has.gun = 1", "guns"],
    ["regions.ford.control = ^factions.blue", "write factions.blue.index"],
    ["regions.ford.value = ^strength", "total(faction, strength)"],
    ["^factions.blue.losses = 0", "the model works it out"],
    [`^${BLUE}.supply = 1`, "the model works it out"],
    [`^${BLUE}.strength *= 2 for 3`, "only a parameter takes a modifier"],
  ])("%s", (statement, message) => expectRefusal(`rules.tick = ["${statement}"]`, message));

  test.each([`${BLUE}.region = 2`, `${BLUE}.region = none`, "regions.ford.control = 0.5"])(
    "%s, as it runs",
    async (statement) => {
      const { ending, error } = await replay(conflict(WAR), withLines(`rules.tick = ["${statement}"]`));
      expect([ending, error]).toMatchObject(["error", { formula: statement, file: "slip.toml", line: 1 }]);
    },
  );
});

const times = (count, line) => Array.from({ length: count }, (_, place) => line(place)).join("\n");

test.each([
  ["factions", 64, "64 factions"],
  ["terrain", 256, "256 terrains"],
  ["force_types", 256, "256 force types"],
  ["technology", 256, "256 technology cards"],
  ["regions", 10_000, "10,000 regions"],
])("one more entry of %s than %s is refused", async (table, most, limit) => {
  const entries = Array.from({ length: most + 1 }, (_, place) => [`id_${place}`, {}]);
  const [error] = await refusal(conflict({ [table]: Object.fromEntries(entries) }));
  expect(error).toMatch(new RegExp(`^test.json:1:\\d+: ${table}: a conflict may have at most ${limit}$`));
});

test("64 factions can fight in one region", async () => {
  const { metrics } = await play(1, [
    "regions.field = {}",
    times(64, (place) => force(`side_${place}`, "field", 100, 0.1)),
  ]);
  const strengths = Object.keys(metrics).filter((name) => name.endsWith(".strength"));
  expect(strengths.map((name) => metrics[name])).toEqual(Array(64).fill(expect.closeTo(100 * Math.exp(-0.1), 6)));
});

test.each([
  "",
  "regions.field = {}",
  'factions.blue.doctrine = {}\nmetrics.share = "factions.blue.share"',
  "factions.blue = {}\nsupply = {}\npolitics = {}\nintelligence = {}\nattrition = {}",
  'kinds.force.tick = ["strength += 1"]\nincidents.leak = { scope = "site", chance = 1 }',
])("a scenario with next to nothing in it times out: %j", async (text) => {
  const { ending, metrics } = await play(3, [text]);
  expect([ending, Object.values(metrics).every(Number.isFinite)]).toEqual(["timeout", true]);
});

test.each([
  [WAR.replace("factions.blue.doctrine = {}", ""), "no force will march"],
  [`${WAR}\nsupply = {}`, "every force is cut off"],
])("a war that cannot be what was meant gives a warning: %#", async (text, warning) => {
  expect(JSON.stringify((await lab.loadScenario(conflict(text))).warnings)).toContain(warning);
});

test("the command line gives all of a file's errors at once", async () => {
  const text = conflict(`regions = { ford.borders = ["town"], town = {} }\n${force("blue", "hill", -1)}`).text;
  const { code, stdout, stderr } = await cli(["run", "war.toml"], folder({ "war.toml": text }));
  expect([code, stdout]).toEqual([2, ""]);
  for (const cause of ["runs one way", 'unknown region "hill"', "found -1"]) {
    expect(stderr).toMatch(new RegExp(`^war.toml:[34]:\\d+: .*${cause}`, "m"));
  }
});
