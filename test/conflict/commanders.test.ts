// What an analyst expects of a commander, each in the smallest war that shows it.
import { describe, expect, test } from "vitest";
import { replay } from "../support/lab.ts";
import { BLUE, batch, force, holds, map, onTick, play, RED, wants } from "./support.ts";

const DOCTRINE = "factions.blue.doctrine";
const GUARDS_CAP = `${DOCTRINE} = { primary = ["cap"], caution = 0.5 }`;
const CAPITAL_LOST = 'endings.lost = { when = "regions.cap.control == factions.red.index", winner = "red" }';
const ordersOf = (story, who) => story.all("order").filter((order) => order.force === who);
const arrivalsIn = (story, region) => story.all("move").filter((move) => move.region === region);

describe("a garrison", () => {
  const RAID = [holds("blue", "cap"), force("blue", "cap", 100, 0.03), GUARDS_CAP, CAPITAL_LOST];
  const RAIDER = [force("red", "den", 20, 0.03), holds("red", "den"), wants("red", "cap")];

  test.each([
    ["a ring", "cap-a-b-den-c-cap", []],
    ["two rings", "cap-a-b-c-cap b-den-c", []],
    ["a long way round", "den-a-b-c-cap-d-e-f-g-h", []],
    ["a ring, against a faster raider", "cap-a-b-c-den-d-e-f-cap", `${RED}.speed = 2\nregions.f.move_cost = 2`],
    ["a ring, with slow orders", "cap-a-b-c-den-d-e-f-cap", "factions.blue.command_delay = 1"],
  ])("keeps the capital from a raider on %s", async (_, roads, layers) => {
    const noise = `${DOCTRINE}.noise = 0.2\nfactions.red.doctrine = { noise = 0.5, caution = 0.5 }`;
    expect((await batch(40, [map(roads), RAID, RAIDER, noise, layers], { runs: 100 })).endings.lost.count).toBe(0);
  });

  test.each([
    [20, "small"],
    [70, "army"],
  ])("against %d is the %s force, and the other is free", async (strength, guard) => {
    const layers = [map("den-x-cap-a-b-c den-y-cap"), RAID, force("blue.small", "cap", 30, 0.03), RAIDER];
    const story = await play(3, [layers, `${RED} = { strength = ${strength}, speed = 0.5 }`, holds("blue", "x y")], {});
    const guards = story.all("order").filter(({ reason }) => reason === "garrison");
    expect(new Set(guards.map((order) => `${order.force} ${order.objective}`))).toEqual(new Set([`blue.${guard} cap`]));
    expect(story.last["regions.a.control"]).toBe("blue");
  });

  test("is not kept against an enemy that nobody has seen", async () => {
    const story = await play(1, [
      map("den-cap-a"),
      RAID,
      RAIDER,
      `intelligence = {}\n${RED}.speed = 0.1`,
      holds("blue", "den"),
    ]);
    expect(ordersOf(story, "blue.army")).toMatchObject([{ order: "advance", region: "a", reason: null }]);
  });

  test("marches out along the only road", async () => {
    const story = await play(30, [map("cap-a-b-c-den"), RAID, RAIDER, "factions.red.doctrine.caution = 1"]);
    expect(story.last[`${RED}.strength`]).toBe(0);
  });
});

test("part of an army leaves a lesser battle to relieve the capital", async () => {
  const brigades = ["a", "b", "c"].map((id) => force(`blue.${id}`, "hill", 300, 0.001));
  const story = await play(40, [
    [map("hill-cap"), holds("blue", "cap"), holds("red", "hill"), GUARDS_CAP, CAPITAL_LOST, brigades],
    [
      force("blue", "cap", 20, 0.03),
      `${BLUE}.speed = 0`,
      force("red", "cap", 40, 0.01),
      force("red.post", "hill", 99, 0.001),
    ],
  ]);
  const relief = story.all("order").filter(({ reason }) => reason === "relief");
  expect([story.ending, arrivalsIn(story, "cap").length]).toEqual(["timeout", 1]);
  expect(relief).toMatchObject([
    { tick: 0, objective: "cap", routine: false, text: expect.stringMatching(/relief of cap/) },
  ]);
});

describe("a joint attack", () => {
  const COLUMNS = [
    [map("n-fort-s w-fort"), holds("blue", "n s w"), holds("red", "fort"), force("red", "fort", 150, 0.03)],
    ["n", "s", "w"].map((id) => force(`blue.${id}`, id, 70, 0.03)),
    `${DOCTRINE} = { primary = ["fort"], caution = 1 }`,
  ];

  test.each([
    ["of equal speeds", [], 0],
    ["of unequal speeds", "factions.blue.forces = { n.speed = 0.25, s.speed = 0.5 }", 3],
    ["with slow orders", "factions.blue = { command_delay = 2, forces.n.speed = 0.5 }", 3],
  ])("brings columns %s in together, and wins", async (_, layers, tick) => {
    const story = await play(40, [COLUMNS, layers]);
    expect(arrivalsIn(story, "fort").map((move) => move.tick)).toEqual([tick, tick, tick]);
    expect([story.all("order")[0].reason, story.last["regions.fort.control"]]).toEqual(["joint_attack", "blue"]);
  });

  test.each([
    ["cannot move", "factions.blue.forces.n.speed = 0"],
    ["must take the region that it stands in", 'regions.n.control = "red"'],
  ])("does not count on a column that %s", async (_, layers) => {
    expect(arrivalsIn(await play(1, [COLUMNS, layers]), "fort")).toEqual([]);
  });

  test("leaves free what it does not need", async () => {
    expect(arrivalsIn(await play(5, [COLUMNS, `${RED}.strength = 40`]), "fort")).toHaveLength(2);
  });

  test("is called off when the enemy is reinforced", async () => {
    const relief = [force("red.relief", "fort", 0, 0.03), onTick(2, "factions.red.forces.relief.strength = 300")];
    expect(arrivalsIn(await play(9, [COLUMNS, "regions.fort.move_cost = 5", relief]), "fort")).toEqual([]);
  });
});

describe("odds", () => {
  const DUEL = [
    map("a-b"),
    holds("blue", "a"),
    force("blue", "a", 100, 0.03),
    force("red", "b", 100, 0.03),
    `${DOCTRINE} = { caution = 0.001, expansion = 1 }`,
  ];
  const TYPES = `${BLUE}.type = "tank"\n${RED}.type = "foot"\nforce_types = { tank = {}, foot = {} }`;

  test.each([
    [
      "terrain",
      [TYPES, 'terrain.marsh = {}\nregions.b.terrain = "marsh"\nforce_types.tank.terrain.marsh = 0.1'],
      1 / 11,
    ],
    ["its type", [TYPES, "force_types.tank.against.foot = 3"], 3 / 4],
    ["the enemy's type", [TYPES, "force_types.foot.against.tank = 3"], 1 / 4],
    ["the linear law", `combat.law = "linear"\n${BLUE}.strength = 300`, 3 / 4],
    ["the guerrilla law", `${BLUE}.aimed = 0`, 1 / 3],
    ["morale", `combat.morale_effect = 1\n${BLUE}.morale = 0.25`, 1 / 5],
    ["the enemy's equipment", `${RED}.equipment = 0.25`, 4 / 5],
    ["protection", "factions.red.protection = 4", 1 / 5],
    ["an enemy who will dig in", [holds("red", "b"), `combat.dig_in = 3\nfactions.red.doctrine = {}`], 1 / 4],
  ])("allow for %s", async (_, layers, odds) => {
    const [{ scores }] = ordersOf(await play(1, [DUEL, layers]), "blue.army");
    expect(1 + scores.advance.risk / 0.001).toBeCloseTo(odds, 6);
  });

  test("below even stop a cautious commander, whatever the noise", async () => {
    const layers = [DUEL, `${RED}.strength = 110\n${DOCTRINE} = { caution = 0.25, noise = 5 }`];
    expect((await play(100, layers)).all("battle")).toEqual([]);
  });
});

test.each(["insurgency", "frontier"])("no force of the %s goes to and fro", async (name) => {
  for (const run of [2, 7]) {
    const moves = (await replay(`conflict/${name}`, { run })).events.filter(({ type }) => type === "move");
    const last = new Map();
    for (const { force: id, from, region } of moves) {
      const before = last.get(id);
      last.set(id, { from, count: before?.from === region ? before.count + 1 : 1 });
      expect(last.get(id).count, id).toBeLessThanOrEqual(7);
    }
  }
});
