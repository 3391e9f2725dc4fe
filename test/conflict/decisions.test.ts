import { describe, expect, test } from "vitest";
import { BLUE, force, holds, map, near, onTick, play, RED, squareLaw, wants } from "./support.ts";

const DOCTRINE = "factions.blue.doctrine";
const placesOf = async (ticks, layers, who = BLUE) => (await play(ticks, layers)).column(`${who}.region`).join(" ");
const openOrders = ({ scores }) =>
  Object.keys(scores)
    .filter((order) => scores[order])
    .sort()
    .join(" ");

const FRONT = [
  map("rear-front-beyond"),
  holds("blue", "rear front"),
  force("blue", "front", 100, 0.1),
  `${DOCTRINE} = {}`,
];
const BATTLE = [FRONT, force("red", "front", 100, 0.1)];

describe("the five orders", () => {
  test("without a doctrine, a force holds", async () => {
    const story = await play(3, [map("a-b"), force("blue", "a", 10)]);
    expect([story.column(`${BLUE}.region`), story.all("order")]).toEqual([["a", "a", "a"], []]);
  });

  test.each([
    ["at peace", FRONT, "advance hold"],
    ["with an enemy next door", [FRONT, force("red", "beyond", 100, 0.1)], "advance defend hold withdraw"],
    ["in battle", BATTLE, "defend hold withdraw"],
    ["in battle on the enemy's ground", [BATTLE, holds("red", "front")], "hold withdraw"],
    ["in battle, with only the enemy's ground around", [BATTLE, holds("red", "rear beyond")], "defend hold"],
    [
      "in battle, with a friend next door",
      [BATTLE, force("blue.reserve", "rear", 9, 0.1)],
      "defend hold request_support withdraw",
    ],
    [
      "in battle, with fire support",
      [BATTLE, "factions.blue.fire_support = 1"],
      "defend hold request_support withdraw",
    ],
    ["with broken morale", [FRONT, `${BLUE}.morale = 0.1\nmovement.rout_below = 0.2`], "hold"],
  ])("are open %s", async (_, layers, open) => {
    expect(openOrders((await play(1, layers)).all("order")[0])).toBe(open);
  });

  test("advance marches a region at a time, takes each, and then holds", async () => {
    const story = await play(3, [map("a-b-c"), holds("blue", "a"), force("blue", "a", 10), wants("blue", "c")]);
    expect(story.all("order").map(({ order, region }) => `${order} ${region}`)).toEqual([
      "advance b",
      "advance c",
      "hold c",
    ]);
    expect(story.column("factions.blue.regions")).toEqual([2, 3, 3]);
  });

  test("defend digs in", async () => {
    const layers = [BATTLE, "combat.dig_in = 4"];
    const story = await play(1, layers);
    expect(story.last).toMatchObject(
      near({ [`${BLUE}.order`]: "defend", [`${BLUE}.strength`]: squareLaw(100, 0.1, 100, 0.025) }),
    );
  });

  test("withdraw leaves a hopeless battle before it is fought, at the cost of a retreat", async () => {
    const story = await play(1, [
      BATTLE,
      `${RED}.strength = 1000\n${DOCTRINE}.caution = 1\nmovement.retreat_loss = 0.1`,
      holds("red", "beyond"),
    ]);
    expect(story.all("move")).toMatchObject([{ from: "front", region: "rear", how: "withdrawal" }]);
    expect(story.last).toMatchObject({ [`${BLUE}.strength`]: 90, "regions.front.control": "red" });
  });

  test("withdraw takes a force that is short of supply back towards its source", async () => {
    const layers = [
      FRONT,
      `supply.falloff = 0.5\nregions.rear.supply = 1\n${DOCTRINE} = { supply = 2, expansion = 0 }`,
    ];
    expect(await placesOf(3, layers)).toMatch(/ rear rear$/);
  });

  test("request_support draws in a friend who had nothing to gain there", async () => {
    const layers = [
      BATTLE,
      force("blue.reserve", "rear", 100, 0.1),
      `${DOCTRINE} = { expansion = 0, caution = 0.1 }`,
      `${BLUE}.speed = 0`,
    ];
    const story = await play(2, layers);
    expect(story.column(`${BLUE}.order`)[0]).toBe("request_support");
    expect(story.column("factions.blue.forces.reserve.region")).toEqual(["rear", "front"]);
  });

  test("fire support stops when it cannot be paid for", async () => {
    const story = await play(3, [
      BATTLE,
      "factions.blue = { fire_support = 1, fire_support_cost = 10, resources = 20 }",
    ]);
    expect(story.column("factions.blue.resources")).toEqual([10, 0, 0]);
    expect(story.column(`${BLUE}.order`).map((order) => order === "request_support")).toEqual([true, true, false]);
  });

  test("hold rests a worn force, if its faction is cautious", async () => {
    const worn = [FRONT, `attrition.repair = 0.25\n${BLUE}.equipment = 0.25`];
    expect(await placesOf(4, [worn, `${DOCTRINE}.caution = 10`])).toBe("front front front beyond");
    expect(await placesOf(1, worn)).toBe("beyond");
  });
});

describe("scores", () => {
  test.each([
    ["strength", `${RED}.strength = 300`, 1 / 10],
    ["firepower", `${RED}.firepower = 0.3`, 1 / 4],
    ["defense", "regions.front.defense = 3", 3 / 4],
    ["allies", [force("green", "front", 100, 0.1), 'factions.green.allies = ["blue"]'], 4 / 5],
  ])("take odds from the square law: %s", async (_, layers, odds) => {
    const [{ scores }] = (await play(1, [BATTLE, `${DOCTRINE}.caution = 1`, layers])).all("order");
    expect(scores.hold.risk).toBeCloseTo(odds - 1, 6);
  });

  test.each([
    ["advance", "control", [FRONT, force("red", "beyond", 100, 0.1)], 0.5],
    ["withdraw", "control", BATTLE, -0.1],
    ["hold", "control", [BATTLE, "regions.front.value = 5"], 0.5],
    ["hold", "risk", [FRONT, `attrition.repair = 0.1\n${BLUE}.equipment = 0.7\n${DOCTRINE}.caution = 1`], 0.3],
  ])("give %s its documented %s", async (order, term, layers, value) => {
    expect((await play(1, layers)).all("order")[0].scores[order][term]).toBeCloseTo(value, 6);
  });

  test("vary by up to the noise, either way", async () => {
    const orders = (await play(200, [map("camp"), force("blue", "camp", 1), `${DOCTRINE}.noise = 0.5`])).all("order");
    const noises = orders.map(({ scores }) => scores.hold.noise);
    expect([Math.min(...noises), Math.max(...noises)]).toEqual([expect.closeTo(-0.475, 1), expect.closeTo(0.475, 1)]);
    expect(Math.max(...noises.map(Math.abs))).toBeLessThan(0.500001);
  });
});

describe("paths", () => {
  const ROADS = [
    map("camp-pass-goal camp-coast-bay-goal"),
    holds("blue", "camp"),
    force("blue", "camp", 10),
    wants("blue", "goal"),
  ];
  const routeOf = async (layers) =>
    (await play(8, [ROADS, layers]))
      .all("move")
      .slice(0, 3)
      .map(({ region }) => region)
      .join(" ");

  test.each([
    ["take the shortest", "regions.pass.move_cost = 1.9", "pass goal"],
    ["go by cost", "regions.pass.move_cost = 2.1", "coast bay goal"],
    [
      "cross the enemy's ground if it is cheap",
      [holds("red", "pass"), "factions.red = {}\nmovement.contested = 1.9"],
      "pass goal",
    ],
    [
      "go round contested ground",
      [holds("red", "pass"), "factions.red = {}\nmovement.contested = 2.1"],
      "coast bay goal",
    ],
    ["go round a red line", `${DOCTRINE}.red_lines = ["pass"]`, "coast bay goal"],
    ["end where red lines leave no way", `${DOCTRINE}.red_lines = ["pass", "bay"]`, ""],
    [
      "keep near supply",
      [
        holds("blue", "coast bay"),
        `supply.falloff = 0.9\nregions = { coast.supply = 1, bay.supply = 1, pass.move_cost = 1.6 }\n${DOCTRINE}.supply = 0.5`,
      ],
      "coast bay goal",
    ],
  ])("%s", async (_, layers, route) => expect(await routeOf(layers)).toBe(route));

  test("lead to the primary objective, and then to the secondary", async () => {
    const layers = [
      map("a-camp-x-b"),
      holds("blue", "camp"),
      force("blue", "camp", 10),
      wants("blue", "b"),
      `${DOCTRINE}.secondary = ["a"]`,
    ];
    expect(await placesOf(6, layers)).toBe("x b x camp a a");
  });

  test("turn towards an enemy who lands from nothing", async () => {
    const garrison = [force("green", "rear", 10), 'factions.green.allies = ["blue"]'];
    const landing = [force("red", "rear", 0), `${RED}.reinforcements = [{ from = 0, to = 9, per_tick = 50 }]`];
    expect(await placesOf(2, [FRONT, holds("blue", "beyond"), garrison, landing])).toMatch(/ rear$/);
  });

  test("open again when tension has calmed", async () => {
    const layers = [
      FRONT,
      holds("red", "beyond"),
      `factions.red = {}\npolitics = { tension = 0.8, calm = 0.5 }\n${DOCTRINE}.max_tension = 0.3`,
    ];
    expect(await placesOf(3, layers)).toBe("front front beyond");
  });
});

describe("command delay", () => {
  test("holds up every order", async () => {
    const layers = [
      map("a-b-c"),
      holds("blue", "a"),
      force("blue", "a", 10),
      wants("blue", "c"),
      "factions.blue.command_delay = 2",
    ];
    const story = await play(6, layers);
    expect(story.all("order")).toMatchObject([
      { tick: 0, delay: 2, region: "b" },
      { tick: 3, delay: 2, region: "c" },
    ]);
    expect(story.column(`${BLUE}.region`).join(" ")).toBe("a a b b b c");
  });

  test("leaves the old order standing after its reason has gone", async () => {
    const story = await play(6, [
      BATTLE,
      "combat.dig_in = 2\nfactions.blue.command_delay = 2",
      onTick(3, `${RED}.strength = 0`),
      `${BLUE}.speed = 0`,
    ]);
    expect(story.column(`${BLUE}.order`).join(" ")).toBe("hold hold defend defend defend hold");
  });
});
