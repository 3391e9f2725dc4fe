// What docs/conflict-state.md lets formulas read and write, and what a run records.
import { describe, expect, test } from "vitest";
import { BLUE, force, holds, map, near, onTick, play, RED } from "./support.ts";

const GUARD = "factions.blue.institutions.guard";
const WORLD = [
  [map("hill-town-port-bay"), holds("blue", "hill town"), holds("red", "port")],
  [force("blue", "town", 100, 0.1), force("blue.second", "hill", 300), force("red", "port", 200)],
  `politics = { tension_weight = 0.5, damage_weight = 0.5, collateral_weight = 0.1, loss_weight = 0.4 }
   sites = { dam = { region = "hill", status = 0.5 }, mill.region = "town" }
   technology.rifles.effects.attack = 2
   factions.blue.institutions = { court.loyalty = 0.5, guard.defects_to = "red" }`,
  `${BLUE} = { institution = "guard", morale = 0.6 }`,
];

/** Each formula's value just after the statements, which are the last of a tick. */
async function valuesAfter(statements, formulas) {
  const vars = formulas.map((_, place) => `vars.read_${place} = 0`);
  const late = [...statements, ...formulas.map((formula, place) => `read_${place} = ${formula}`)];
  const { metrics } = await play(1, [WORLD, vars.join("\n"), `rules.late = ${JSON.stringify(late)}`]);
  return Object.fromEntries(formulas.map((formula, place) => [formula, metrics[`read_${place}`]]));
}

const blue = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`factions.blue.${name}`, value]));

test("formulas read the model's state", async () => {
  const expected = {
    ...blue({ strength: 400, morale: 0.9, resources: 0, collateral: 0, losses: 0, gains: 0, regions: 2, share: 0.5 }),
    ...blue({
      primary_held: 0,
      infrastructure: 0.75,
      stability: 0.875,
      support: 0.75,
      "allied.red": 0,
      "has.rifles": 0,
    }),
    tension: 0,
    combat_ticks: 0,
    "regions.bay.control == none": 1,
    "regions.hill.ticks_held": 1,
    "regions.hill.contested": 0,
    [`region[${RED}.region].control == factions.red.index`]: 1,
    [`${BLUE}.supply`]: 1,
    "total(force, strength)": 600,
    "faction[regions.port.control].strength": 200,
    "count(site, status < 1)": 1,
  };
  expect(await valuesAfter([], Object.keys(expected))).toEqual(near(expected));
});

test.each([
  ["tension = 0.5", { tension: 0.5, ...blue({ stability: 0.625 }) }],
  ["tension = 7", { tension: 1 }],
  [
    "factions.blue.strength *= 0.5",
    { [`${BLUE}.strength`]: 50, ...blue({ strength: 200, losses: 200, stability: 0.675 }) },
  ],
  ["factions.blue.strength += 100", { [`${BLUE}.strength`]: 125, ...blue({ strength: 500, gains: 100 }) }],
  ["factions.blue.morale -= 0.2", { [`${BLUE}.morale`]: 0.4, ...blue({ morale: 0.7 }) }],
  ["factions.blue.resources += 5", blue({ resources: 5 })],
  ["factions.blue.resources -= 5", blue({ resources: 0 })],
  ["factions.blue.collateral = 2", blue({ collateral: 2, stability: 0.675 })],
  ["factions.blue.allied.red = 1", { "factions.red.allied.blue": 1 }],
  ["factions.blue.has.rifles = 1", { "factions.blue.has.rifles": 1, "factions.red.has.rifles": 0 }],
  [
    "regions.hill.control = factions.red.index",
    { "regions.hill.ticks_held": 0, "factions.red.share": 0.5, ...blue({ regions: 1, infrastructure: 1 }) },
  ],
  ["regions.hill.control = none", { "factions.red.regions": 1, ...blue({ regions: 1 }) }],
  [`${BLUE}.strength = 200`, blue({ strength: 500, gains: 100, morale: 0.84 })],
  [`${BLUE}.strength -= 1000`, { [`${BLUE}.strength`]: 0, ...blue({ strength: 300, losses: 100, morale: 1 }) }],
  [`${BLUE}.strength = 0.5`, blue({ strength: 300, losses: 100 })],
  [`${BLUE}.morale = 0.2`, blue({ morale: 0.8 })],
  [`${BLUE}.equipment += 5`, { [`${BLUE}.equipment`]: 1 }],
  [`${BLUE}.region = regions.port.index`, { "regions.port.contested": 1 }],
  [`${GUARD}.loyalty = 0.1`, blue({ support: 0.3 })],
  [
    `${GUARD}.defected = 1`,
    { "factions.red.strength": 300, "factions.red.gains": 100, ...blue({ strength: 300, support: 0.25 }) },
  ],
  ["sites.dam.status = 0", blue({ infrastructure: 0.5, stability: 0.75 })],
])("%s takes effect at once", async (statement, expected) => {
  expect(await valuesAfter([statement], Object.keys(expected))).toEqual(near(expected));
});

test("an ending sees what follows from a parameter that its tick wrote", async () => {
  const late = `rules.late = ["sites.mill.importance = 3", "${GUARD}.influence = 3"]`;
  const { last } = await play(1, [WORLD, late]);
  expect(last).toMatchObject(blue({ infrastructure: 0.875, support: 0.875 }));
});

describe("in a battle that costs red 10 a tick", () => {
  const BATTLE = [WORLD, `${BLUE}.region = "port"`];
  const lossesWith = async (layers) => {
    const totals = (await play(4, [BATTLE, layers])).column("factions.red.losses");
    return totals.map((total, tick) => total - (totals[tick - 1] ?? 0));
  };

  test.each([
    [
      "a truce stops it",
      [onTick(1, "factions.red.allied.blue = 1"), onTick(3, "factions.blue.allied.red = 0")],
      [10, 0, 0, 10],
    ],
    ["for lasts the rest of its tick and so many more", onTick(1, "regions.port.defense *= 2 for 1"), [10, 5, 5, 10]],
    [
      "over pays a share at the start of each later tick",
      onTick(0, `${BLUE}.strength += 100 over 2`),
      [10, 15, 20, 20],
    ],
    ["over works on a faction's strength", onTick(0, "factions.blue.strength -= 200 over 2"), [10, 7.5, 5, 5]],
    ["over works on equipment", onTick(0, `${BLUE}.equipment -= 0.5 over 2`), [10, 7.5, 5, 5]],
    ["a write to a parameter lasts", onTick(2, `${BLUE}.firepower = 0.2`), [10, 10, 20, 20]],
    ["rules.start counts in the first tick", 'rules.start = ["factions.blue.has.rifles = 1"]', [20, 20, 20, 20]],
    [
      "a decision is clamped to what it sets",
      `decisions.levy = { when = "tick == 1", sets = { "${BLUE}.strength" = [0, 150] }, answer = ["${BLUE}.strength = 900"] }`,
      [10, 10, 15, 15],
    ],
  ])("%s", async (_, layers, losses) => expect(await lossesWith(layers)).toEqual(near(losses)));
});

test.each([
  ['"factions.blue.strength" = 1, tension = -10', "levy"],
  ['"factions.blue.strength" = 1, tension = -1000', "parley"],
])("a deck that values %s answers %s, and trying the other leaves no mark", async (values, option) => {
  const deck = `
    decks.court = { every = 1, answer = "best", values = { ${values} } }
    [cards.crisis]
    deck = "court"
    options.levy.effects = ["factions.blue.strength += 40", "tension += 0.5"]
    options.parley.effects = ["factions.blue.strength -= 4"]
    options.ruin.effects = ["factions.blue.strength = 0", "regions.hill.control = none", "${GUARD}.defected = 1"]`;
  const story = await play(1, [WORLD, deck]);
  expect(story.all("card")).toMatchObject([{ option }]);
  const books = option === "levy" ? { strength: 440, losses: 0 } : { strength: 396, losses: 4 };
  expect(story.last).toMatchObject(near({ ...blue({ ...books, regions: 2 }), "factions.red.strength": 200 }));
});

describe("replay --why", () => {
  const causesOf = async (layers, why = `${BLUE}.strength`) =>
    (await play(1, [WORLD, layers], { why })).all("change").map(({ to, cause }) => [to, cause.statement ?? cause.id]);

  test("names the phase behind each change", async () => {
    const phases = `
      ${BLUE}.reinforcements = [{ from = 0, to = 1, per_tick = 20 }]
      ${RED} = { region = "town", firepower = 0.1 }
      attrition.wastage = 0.5
      factions.blue.attack = 0`;
    expect(await causesOf(phases)).toEqual(
      near([
        [120, "reinforcement"],
        [100, "combat"],
        [50, "attrition"],
      ]),
    );
  });

  test.each([
    [`${BLUE}.strength = 70`, 70],
    ["factions.blue.strength *= 0.5", 50],
    [`${GUARD}.defected = 1`, 0],
  ])("names the statement %s", async (statement, to) => {
    expect(await causesOf(onTick(0, statement))).toEqual([[to, statement]]);
  });
});

test("a run records only what its scenario gives a meaning", async () => {
  const namesOf = async (layers) =>
    Object.keys((await play(1, layers)).metrics)
      .filter((name) => !name.includes("red"))
      .sort();
  const plain = ["combat_ticks", "factions.blue.losses", "factions.blue.strength", "ticks"];
  expect(await namesOf([map("field"), force("blue", "field", 1)])).toEqual(plain);
  const further = ["tension", ...Object.keys(blue({ regions: 0, morale: 0, collateral: 0, support: 0 }))];
  expect(await namesOf([WORLD, "attrition = {}\nregions.town.civilians = 1"])).toEqual([...plain, ...further].sort());
});
