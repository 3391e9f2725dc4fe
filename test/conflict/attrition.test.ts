import { describe, expect, test } from "vitest";
import { BLUE, force, holds, map, near, onTick, play } from "./support.ts";

/** The army needs 100, and the port gives as much. */
const LINE = [
  [map("port-road-front-far"), holds("blue", "port road front"), force("blue", "front", 100)],
  "supply.need = 1\nregions.port.supply = 100\nfactions = { red = {}, green.allies = ['blue'] }",
];

describe("supply", () => {
  test.each([
    ["runs through an ally's region", holds("green", "road"), 1],
    ["does not come from an ally's source", holds("green", "port"), 0],
    ["is cut by an enemy's region", holds("red", "road"), 0],
    ["is cut in the tick that an enemy takes the road", force("red", "road", 1), 0],
    [
      "runs through an enemy's region where a friend stands",
      [holds("red", "road"), force("red", "road", 1), force("green", "road", 1)],
      1,
    ],
    ["is not drawn on by an ally", force("green", "front", 900), 1],
    ["is shared alike by a network's forces", force("blue.second", "port", 300), 0.25],
    ["is pooled from a network's sources", [force("blue.second", "port", 300), "regions.road.supply = 100"], 0.5],
    ["is not pooled across a gap", [holds("red", "road"), "regions.front.supply = 30"], 0.3],
    [
      "is not needed by a force that is cut off",
      [force("blue.second", "far", 900), holds("red", "front"), `${BLUE}.region = "road"`],
      1,
    ],
    ["falls off with the move cost of the way", "supply.falloff = 0.1\nregions.road.move_cost = 3", 0.6],
    ["falls off from the nearest source", "supply.falloff = 0.1\nregions.road = { move_cost = 3, supply = 1 }", 0.7],
    [
      "falls off faster through a battle",
      ["supply.falloff = 0.1\nmovement.contested = 4", force("red", "road", 1), force("green", "road", 1)],
      0.5,
    ],
    ["falls off no further than nothing", "supply.falloff = 0.9", 0],
    ["falls by the share of upkeep that is unpaid", `${BLUE}.upkeep = 1\nfactions.blue.income = 40`, 0.4],
    ["falls by both strain and unpaid upkeep", `${BLUE}.upkeep = 1\nfactions.blue.income = 40\nsupply.need = 2`, 0.2],
  ])("%s", async (_, layers, share) => {
    expect((await play(1, [LINE, layers])).last[`${BLUE}.supply`]).toBeCloseTo(share, 6);
  });

  test("shows its reach in the frames, and its cutting in the events", async () => {
    const turns = [onTick(1, "regions.road.control = none"), onTick(2, "regions.road.control = factions.blue.index")];
    const story = await play(3, [LINE, "supply.falloff = 0.25", turns]);
    const reachOf = (frame) => ["port", "road", "front", "far"].map((id) => frame[`factions.blue.reach.${id}`]);
    expect(story.frames.slice(0, 2).map(reachOf)).toEqual([
      [1, 0.75, 0.5, 0],
      [1, 0, 0, 0],
    ]);
    expect(story.all("supply")).toMatchObject([
      { tick: 1, force: "blue.army", open: false },
      { tick: 2, open: true },
    ]);
  });

  test("lacking, weakens fire from the first tick", async () => {
    const siege = [
      holds("red", "road"),
      force("red", "front", 500),
      `${BLUE}.firepower = 0.1\ncombat.supply_effect = 0.4`,
    ];
    expect((await play(1, [LINE, siege])).last["factions.red.losses"]).toBeCloseTo(6, 6);
  });

  test("lacking, starves a force away", async () => {
    const story = await play(8, [LINE, holds("red", "road"), "attrition.starvation = 0.5"]);
    expect(story.column(`${BLUE}.strength`)).toEqual([50, 25, 12.5, 6.25, 3.125, 1.5625, 0.78125, 0]);
    expect(story.all("destruction")).toMatchObject([{ tick: 7, how: "attrition" }]);
  });
});

describe("recruits", () => {
  const THINNED = [
    LINE,
    "factions.blue = { recruit_rate = 10, recruit_cost = 2, resources = 100 }",
    onTick(0, `${BLUE}.strength = 60`),
  ];

  test.each([
    ["are paid for", [], 70, 80],
    ["come after upkeep", `${BLUE}.upkeep = 1.5`, 65, 0],
    ["stop at the strength that a force was given", onTick(0, `${BLUE}.strength = 97`), 100, 94],
    [
      "count reinforcements as given",
      [onTick(0), `${BLUE}.reinforcements = [{ from = 0, to = 1, per_tick = 5 }]`],
      105,
      100,
    ],
    ["do not join a force in battle", force("red", "front", 1), 60, 100],
    ["do not join a force that is cut off", holds("red", "road"), 60, 100],
    ["do not revive the dead", onTick(0, `${BLUE}.strength = 0`), 0, 100],
  ])("%s", async (_, layers, strength, resources) => {
    const { last } = await play(1, [THINNED, layers]);
    expect([last[`${BLUE}.strength`], last["factions.blue.resources"]]).toEqual(near([strength, resources]));
  });
});

describe("rest", () => {
  const WORN = [
    LINE,
    `attrition = { morale_recovery = 0.2, repair = 0.3 }\n${BLUE} = { morale = 0.8, equipment = 0.5 }`,
    onTick(0, `${BLUE}.morale = 0.5`),
  ];

  test("restores morale to its start, and equipment in full", async () => {
    const story = await play(3, WORN);
    expect([story.column(`${BLUE}.morale`), story.column(`${BLUE}.equipment`)]).toEqual(
      near([
        [0.7, 0.8, 0.8],
        [0.8, 1, 1],
      ]),
    );
  });

  test.each([
    ["in battle", force("red", "front", 1)],
    ["on the march", "factions.blue.doctrine = {}\nregions.far.move_cost = 5"],
  ])("is not had %s", async (_, layers) => {
    expect((await play(2, [WORN, layers])).last).toMatchObject({ [`${BLUE}.morale`]: 0.5, [`${BLUE}.equipment`]: 0.5 });
  });
});
