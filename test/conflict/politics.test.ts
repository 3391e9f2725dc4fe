import { describe, expect, test } from "vitest";
import { BLUE, force, holds, map, near, onTick, play } from "./support.ts";

const GUARD = "factions.blue.institutions.guard";
const TURNCOAT = "factions.red.forces.blue_army";
const CAPITAL = [
  map("capital-port"),
  holds("blue", "capital"),
  force("blue", "capital", 100, 0.1),
  "factions.red = {}",
];

describe("defection", () => {
  const PLOT = [
    CAPITAL,
    `${GUARD} = { defects_below = 0.5, defects_to = "red" }\n${BLUE} = { institution = "guard", morale = 0.7, equipment = 0.6 }`,
  ];
  const COUP = [PLOT, onTick(1, `${GUARD}.loyalty = 0.4`)];

  test("moves forces to the other side as they are, and they take the ground that they stand on", async () => {
    const story = await play(3, COUP);
    expect(story.all("defection")).toMatchObject([
      { tick: 1, faction: "blue", institution: "blue.guard", strength: 100 },
    ]);
    expect(story.column("factions.red.strength")).toEqual([0, 100, 100]);
    expect(story.last).toMatchObject({
      "factions.blue.strength": 0,
      "factions.blue.losses": 100,
      [`${GUARD}.defected`]: 1,
      [`${TURNCOAT}.region`]: "capital",
      [`${TURNCOAT}.morale`]: 0.7,
      [`${TURNCOAT}.equipment`]: 0.6,
      "regions.capital.control": "red",
    });
  });

  test("turns their guns on the loyal from the next tick", async () => {
    const story = await play(3, [COUP, force("blue.loyal", "capital", 50)]);
    expect(story.column("factions.blue.forces.loyal.strength")).toEqual(near([50, 50, 44]));
  });

  test("puts them under the other side's doctrine, with their reinforcements", async () => {
    const story = await play(4, [
      COUP,
      `factions.red.doctrine = {}\n${BLUE}.reinforcements = [{ from = 0, to = 4, per_tick = 5 }]`,
    ]);
    expect(story.last).toMatchObject({
      [`${TURNCOAT}.region`]: "port",
      "factions.red.strength": 120,
      "factions.blue.strength": 0,
    });
  });

  test("does not make a passing modifier permanent", async () => {
    const story = await play(5, [
      COUP,
      onTick(0, `${BLUE}.firepower *= 0.5 for 2`),
      `metrics.fire = "${TURNCOAT}.firepower"`,
    ]);
    expect(story.metrics.fire).toBe(0.1);
  });

  test("gives the other side nothing until it happens, whatever a rule does to every force", async () => {
    const story = await play(2, [PLOT, 'kinds.force.tick = ["strength += 1"]']);
    expect(story.last).toMatchObject({ "factions.blue.strength": 102, "factions.red.strength": 0 });
  });

  test("follows from an attack on infrastructure, through stability and loyalty", async () => {
    const grid =
      'sites.grid.region = "capital"\nfactions.red.cyber = 0.25\npolitics = { damage_weight = 1, drift = 1 }';
    const story = await play(3, [PLOT, grid]);
    expect(story.column("factions.blue.stability")).toEqual([0.75, 0.75 ** 2, 0.75 ** 3]);
    expect(story.column("factions.blue.support")).toEqual([0.75, 0.75 ** 2, 0]);
  });
});

test("tension and stability stay between 0 and 1", async () => {
  const story = await play(1, [
    CAPITAL,
    force("red", "capital", 100),
    "politics = { tension_per_loss = 5, tension_weight = 5 }",
  ]);
  expect(story.last).toMatchObject({ tension: 1, "factions.blue.stability": 0 });
});

test("taking nobody's region raises no tension", async () => {
  const story = await play(1, [CAPITAL, force("red", "port", 1), "politics.tension_per_capture = 0.5"]);
  expect(story.last).toMatchObject({ tension: 0, "regions.port.control": "red" });
});

describe("a site", () => {
  const DAM = [
    CAPITAL,
    'politics = {}\nsites.dam = { region = "capital", status = 0.5, fragility = 0.01, repair = 0.2 }',
  ];

  test("suffers from both sides' fire, and is repaired only after the battle", async () => {
    const story = await play(3, [DAM, force("red", "capital", 5, 1)]);
    expect(story.column("sites.dam.status")).toEqual(near([0.35, 0.55, 0.75]));
  });

  test("is not repaired in nobody's region", async () => {
    expect((await play(1, [DAM, 'sites.dam.region = "port"'])).last["sites.dam.status"]).toBe(0.5);
  });

  test("changes hands with its region", async () => {
    const { last } = await play(1, [
      DAM,
      holds("blue", "port"),
      force("red", "port", 1),
      'sites.dam = { region = "port", repair = 0 }',
    ]);
    expect(last).toMatchObject({ "factions.blue.infrastructure": 1, "factions.red.infrastructure": 0.5 });
  });
});
