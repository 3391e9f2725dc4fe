import { describe, expect, test } from "vitest";
import { BLUE, force, holds, map, onTick, play, RED, wants } from "./support.ts";

const placesOf = async (ticks, layers) => (await play(ticks, layers)).column(`${BLUE}.region`).join(" ");

describe("a march", () => {
  const ROAD = [map("a-b-c-d-e"), holds("blue", "a"), force("blue", "a", 100), wants("blue", "e")];

  test.each([
    [0.8, "a b b c c"],
    [0.4, "a a b b b"],
    [9, "b c d e e"],
  ])("at a speed of %s takes its cost in whole ticks", async (speed, places) => {
    expect(await placesOf(5, [ROAD, `${BLUE}.speed = ${speed}`])).toBe(places);
  });

  test("shows in the frames", async () => {
    const story = await play(2, [ROAD, "regions.b.move_cost = 2"]);
    expect(story.frames[0]).toMatchObject({
      [`${BLUE}.region`]: "a",
      [`${BLUE}.order`]: "advance",
      [`${BLUE}.target`]: "b",
    });
    expect(story.frames[1]).toMatchObject({ [`${BLUE}.region`]: "b", [`${BLUE}.target`]: "" });
    expect(story.all("move")).toMatchObject([
      { tick: 1, faction: "blue", force: "blue.army", from: "a", region: "b", how: "advance" },
    ]);
  });

  test("ends when an enemy arrives", async () => {
    const layers = [
      ROAD,
      "regions.b.move_cost = 3",
      force("red", "e", 10),
      onTick(1, `${RED}.region = regions.a.index`),
    ];
    expect(await placesOf(4, layers)).toBe("a a a a");
  });

  test("goes on under fire if it is a withdrawal", async () => {
    const layers = [ROAD, "regions.b.move_cost = 3\nfactions.blue.doctrine.caution = 9", force("red", "a", 100, 0.1)];
    const story = await play(3, layers);
    expect(story.column(`${BLUE}.region`)).toEqual(["a", "a", "b"]);
    expect(story.last["factions.blue.losses"]).toBeCloseTo(20, 6);
  });

  test("passes through an ally's ground at no extra cost, and leaves it the ally's", async () => {
    const story = await play(2, [
      ROAD,
      holds("green", "b"),
      force("green", "b", 5),
      'factions.green.allies = ["blue"]\nmovement.contested = 5',
    ]);
    expect(story.last).toMatchObject({ [`${BLUE}.region`]: "c", "regions.b.control": "green" });
  });
});

describe("enemies who meet on a border", () => {
  const meeting = (...blues) => [
    map("a-b"),
    holds("blue", "a"),
    holds("red", "b"),
    blues,
    force("red", "b", 50),
    wants("blue", "b"),
    wants("red", "a"),
  ];

  test.each([
    [51, "b"],
    [49, "a"],
  ])("fight where the weaker stood: %s against 50", async (strength, region) => {
    expect((await play(1, meeting(force("blue", "a", strength)))).all("battle")).toMatchObject([{ region }]);
  });

  test("count all who are crossing", async () => {
    const story = await play(1, meeting(force("blue", "a", 40), force("blue.second", "a", 40)));
    expect(story.all("battle")).toMatchObject([{ region: "b" }]);
  });
});

describe("interception", () => {
  const FLANK = [
    [map("camp-pass-ridge"), holds("blue", "camp"), force("blue", "camp", 100), wants("blue", "pass")],
    "movement = { interception = 1, interception_loss = 0.1 }",
  ];

  test("turns a force back, for a share of the weaker party", async () => {
    const story = await play(1, [FLANK, force("red", "ridge", 500)]);
    expect(story.all("interception")).toMatchObject([{ force: "blue.army", region: "pass" }]);
    expect(story.last).toMatchObject({
      [`${BLUE}.region`]: "camp",
      "factions.blue.losses": 10,
      "factions.red.losses": 0,
    });
  });

  test.each([
    ["an ally", [force("red", "ridge", 50), 'factions.red.allies = ["blue"]']],
    ["an enemy in the destination itself", force("red", "pass", 50)],
    ["an enemy on the march", [force("red", "ridge", 50), wants("red", "camp"), `${RED}.speed = 0.1`]],
  ])("is not the work of %s", async (_, layers) => expect(await placesOf(1, [FLANK, layers])).toBe("pass"));
});

describe("a force with broken morale", () => {
  const BROKEN = [
    map("home-front-wild"),
    force("blue", "front", 100),
    force("red", "front", 40, 1),
    `${BLUE}.morale = 0.1\nmovement.rout_below = 0.2`,
  ];

  test("flees at once to a friend's region, whatever the cost and its orders", async () => {
    const story = await play(1, [
      BROKEN,
      holds("blue", "home"),
      wants("blue", "front"),
      "regions.home.move_cost = 9\nfactions.blue.command_delay = 5",
    ]);
    expect(story.all("move")).toMatchObject([{ region: "home", how: "rout" }]);
    expect(story.last["factions.blue.losses"]).toBe(0);
  });

  test.each([
    ["the enemy's ground all round", holds("red", "home wild")],
    ["enemies all round", [force("red.left", "home", 1), force("red.right", "wild", 1)]],
    ["red lines all round", 'factions.blue.doctrine.red_lines = ["home", "wild"]'],
    ["no speed", `${BLUE}.speed = 0`],
  ])("surrenders with %s", async (_, layers) => {
    const story = await play(1, [BROKEN, layers]);
    expect(story.all("destruction")).toMatchObject([{ force: "blue.army", region: "front", how: "surrender" }]);
    expect(story.last).toMatchObject({ "factions.blue.strength": 0, "factions.blue.losses": 100 });
  });

  test("stays where it is out of battle", async () => {
    expect(await placesOf(2, [BROKEN, `${RED}.region = "wild"`])).toBe("front front");
  });
});

describe("control", () => {
  const TOWN = [map("town"), holds("blue", "town"), 'factions.blue = {}\nmetrics.held = "regions.town.ticks_held"'];
  const holdersOf = async (ticks, layers) =>
    (await play(ticks, [TOWN, layers])).column("regions.town.control").join(" ");

  test("passes in the tick that the last defender falls", async () => {
    const story = await play(4, [TOWN, force("blue", "town", 25), force("red", "town", 100, 0.1)]);
    expect(story.column("regions.town.control")).toEqual(["blue", "blue", "red", "red"]);
    expect(story.all("capture")).toMatchObject([{ tick: 2, region: "town", faction: "red", from: "blue" }]);
    expect(story.metrics.held).toBe(2);
  });

  test.each([
    ["stays with an absent holder", [], "blue"],
    ["stays while its enemies fight each other", [force("red", "town", 9), force("green", "town", 5)], "blue"],
    [
      "stays while a friend of both is there",
      [force("red", "town", 9), force("green", "town", 5), 'factions.green.allies = ["blue", "red"]'],
      "blue",
    ],
    [
      "goes to the strongest of allies, by all its forces",
      [
        force("red", "town", 9),
        force("green", "town", 5),
        force("green.second", "town", 5),
        'factions.red.allies = ["green"]',
      ],
      "green",
    ],
  ])("%s", async (_, layers, holder) => expect(await holdersOf(1, layers)).toBe(holder));
});
