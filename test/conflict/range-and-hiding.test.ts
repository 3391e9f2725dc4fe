import { describe, expect, test } from "vitest";
import { expectRate } from "../support/fit.ts";
import { BLUE, batch, force, holds, map, near, onTick, play, RED, wants } from "./support.ts";

const GUNS = "factions.blue.forces.guns";

describe("fire at range", () => {
  const BATTLE = [
    [map("rear-ridge-ford ridge-mill"), force("blue", "ford", 100), force("red", "ford", 200)],
    [force("blue.guns", "ridge", 50, 0.4), `${GUNS}.ranged = 0.5`],
  ];

  test.each([
    ["is its share of aimed fire", [], 10],
    ["is its share of area fire", `${GUNS}.aimed = 0`, 20],
    ["is divided by the defences", [holds("red", "ford"), "regions.ford.defense = 4"], 2.5],
    ["is shared between battles", [force("blue.b", "mill", 9), force("red.b", "mill", 90)], 5],
    ["is off unless asked for", `${GUNS}.ranged = 0`, 0],
    ["reaches only next door", `${GUNS}.region = "rear"`, 0],
    ["needs a friend in the battle", `${BLUE}.region = "rear"`, 0],
    ["stops when the guns are attacked", force("red.b", "ridge", 900), 0],
    ["comes in whole units under discrete losses", `combat.losses = "discrete"\n${GUNS}.ranged = 0.53`, 10],
  ])("%s", async (_, layers, losses) => {
    const { last } = await play(1, [BATTLE, layers]);
    expect(last).toMatchObject(near({ [`${RED}.strength`]: 200 - losses, [`${GUNS}.strength`]: 50 }));
  });

  test("harms civilians, and is told", async () => {
    const story = await play(1, [BATTLE, "regions.ford.civilians = 2"]);
    expect(story.metrics["factions.blue.collateral"]).toBeCloseTo(20, 6);
    expect(story.all("ranged_fire")).toMatchObject([{ force: "blue.guns", region: "ford", losses: 10 }]);
  });

  test("lets a weaker force attack, while its commander keeps the guns back", async () => {
    const layers = [
      BATTLE,
      `${BLUE} = { region = "ridge", firepower = 0.03 }\n${RED} = { strength = 150, firepower = 0.03 }`,
      wants("blue", "ford"),
      "factions.blue.doctrine.caution = 1",
    ];
    const story = await play(14, layers);
    const [{ tick: won }] = story.all("destruction");
    expect(
      story
        .all("move")
        .filter(({ tick }) => tick <= won)
        .map((move) => move.force),
    ).toEqual(["blue.army"]);
    expect(story.all("order").find((order) => order.force === "blue.guns").reason).toBe("ranged_fire");
    expect(story.last["regions.ford.control"]).toBe("blue");
  });
});

describe("a force that hides", () => {
  const TOWN = [
    map("town"),
    holds("blue", "town"),
    force("blue", "town", 100, 0.1),
    force("red", "town", 20, 0.1),
    `${RED}.hides = true\nintelligence = {}`,
  ];

  test("neither fights nor takes ground, and sees without being seen", async () => {
    const story = await play(3, [TOWN, onTick(1, `${BLUE}.strength = 70`)]);
    expect(story.all("battle")).toEqual([]);
    expect(story.last).toMatchObject({
      [`${RED}.hidden`]: 1,
      "regions.town.control": "blue",
      "factions.blue.knows.forces.red.army.region": "",
      "factions.red.knows.forces.blue.army.strength": 70,
    });
  });

  test("fights from the tick after it is found", async () => {
    const story = await play(4, [TOWN, onTick(2, "intelligence.held = 1")]);
    expect(story.all("hiding").map(({ tick, how }) => `${tick} ${how}`)).toEqual(["0 hid", "3 found"]);
    expect(story.all("battle")).toMatchObject([{ tick: 3 }]);
  });

  test("is found by the usual chance, to which searchers in its region add", async () => {
    const layers = [TOWN, `intelligence = { held = 0.2, adjacent = 0.4 }\n${RED}.concealment = 2`];
    const { metrics } = await batch(1, layers, { runs: 2000 });
    expectRate(Math.round(2000 * metrics.combat_ticks.mean), 2000, 0.3);
  });

  test("comes out to ambush at odds of two to one", async () => {
    const weakening = [onTick(1, `${BLUE}.strength = 15`), onTick(2, `${BLUE}.strength = 14`)];
    const story = await play(3, [TOWN, "factions.red.doctrine = {}", weakening]);
    expect(story.all("hiding").at(-1)).toMatchObject({ tick: 2, how: "emerged" });
  });

  test("does not hide unless it is asked to", async () => {
    expect((await play(1, [TOWN, `${RED}.hides = false`])).all("battle")).toHaveLength(1);
  });
});
