import { describe, expect, test } from "vitest";
import { sightings } from "./effects/measures.ts";
import { BLUE, force, holds, map, near, onTick, play, RED, wants } from "./support.ts";

const KNOWN = "factions.blue.knows.forces.red.army";
const FOG = [
  map("camp-wood-hill"),
  holds("blue", "camp"),
  force("blue", "camp", 100, 0.1),
  force("red", "wood", 100, 0.1),
  "intelligence = {}",
];
const ALLY = 'factions.green.allies = ["blue"]';

describe("the chance of finding an enemy", () => {
  test.each([
    ["is nothing with no means", [], 0],
    [
      "is 1 where a friend stands, whatever the cover",
      [force("green", "wood", 1e6), ALLY, "regions.wood.visibility = 0"],
      1,
    ],
    ["adds up the watchers next door", ["intelligence.adjacent = 0.2", force("blue.scouts", "hill", 1)], 0.4],
    ["has nothing from watchers further off", ["intelligence.adjacent = 1", `${RED}.region = "hill"`], 0],
    ["has nothing from held outside friendly ground", "intelligence.held = 1", 0],
    [
      "multiplies its factors",
      `intelligence.anywhere = 0.8\nregions.wood.visibility = 1.5\nfactions.blue.recon = 2\nfactions.red.concealment = 2\n${RED}.concealment = 3`,
      0.4,
    ],
    ["by signals ignores cover", "factions.blue.signals = 1\nregions.wood.visibility = 0", 1],
    [
      "by signals needs infrastructure",
      'factions.blue.signals = 1\nsites.mast = { region = "camp", status = 0.3 }',
      0.3,
    ],
    [
      "by signals is jammed by every enemy",
      "factions = { blue.signals = 1, red.jamming = 1, grey.jamming = 2 }\nintelligence.jamming_effect = 1",
      0.25,
    ],
    ["includes what an ally finds", [ALLY, "factions.green.signals = 1"], 1],
  ])("%s", (_, layers, chance) => sightings.check([FOG, layers], {}, chance));
});

describe("a last-known position", () => {
  /** Blue sees red in tick 0 and, as the picture is drawn last in a tick, acts on that in tick 1. */
  const GLIMPSE = [FOG, "intelligence = { anywhere = 1, memory = 3 }", onTick(1, "intelligence.anywhere = 0")];
  const WARY = `factions.blue.doctrine.caution = 1\n${BLUE}.speed = 0`;
  const risksOf = async (layers) =>
    (await play(14, [GLIMPSE, WARY, layers])).all("order").map(({ scores }) => -scores.hold.risk);

  test("stays as it was seen, ages, and is forgotten", async () => {
    const story = await play(5, [GLIMPSE, onTick(2, `${RED}.region = regions.hill.index`, `${RED}.strength = 7`)]);
    expect(story.column(`${KNOWN}.region`)).toEqual(["wood", "wood", "wood", "wood", ""]);
    expect(story.column(`${KNOWN}.age`).slice(0, 4)).toEqual([0, 1, 2, 3]);
    expect(story.frames[3][`${KNOWN}.strength`]).toBe(100);
    expect(story.all("sighting").filter(({ by }) => by === "blue")).toMatchObject([
      { tick: 0, force: "red.army", region: "wood" },
    ]);
  });

  test("counts for a twelfth less each tick, in the reviews of ticks 3, 7 and 11", async () => {
    const riskOf = (share) => (0.5 * share ** 2) / (1 + share ** 2);
    expect(await risksOf("intelligence.memory = 11")).toEqual(near([1, 1, 10 / 12, 6 / 12, 2 / 12, 0].map(riskOf)));
  });

  test.each([
    `${RED}.strength = 900`,
    `${RED}.strength = 0`,
    `${RED}.region = regions.hill.index`,
    `${RED}.firepower = 5`,
    "factions.red.attack = 9",
  ])("is all that orders rest on, after an unseen %s", async (statement) => {
    expect(await risksOf(onTick(2, statement))).toEqual(await risksOf([]));
  });

  test("is forgotten when a friend finds the place empty", async () => {
    const search = onTick(2, `${RED}.region = regions.hill.index`, `${BLUE}.region = regions.wood.index`);
    expect((await play(3, [GLIMPSE, search])).column(`${KNOWN}.region`)).toEqual(["wood", "wood", ""]);
  });
});

test("a cautious faction walks into an ambush that it would have avoided", async () => {
  const ambush = [FOG, wants("blue", "wood"), `factions.blue.doctrine.caution = 2\n${RED}.strength = 900`];
  expect((await play(1, ambush)).last[`${BLUE}.region`]).toBe("wood");
  expect((await play(1, [ambush, "intelligence.anywhere = 1"])).last[`${BLUE}.region`]).toBe("camp");
});

test("a faction learns that it has lost a region only when it could see into it", async () => {
  const loss = [
    FOG,
    holds("blue", "hill"),
    `${RED} = { region = "hill", concealment = 1_000_000 }`,
    onTick(2, "intelligence.held = 1"),
  ];
  const story = await play(3, loss);
  expect(story.column("regions.hill.control")).toEqual(["red", "red", "red"]);
  expect(story.column("factions.blue.knows.regions.hill.control")).toEqual(["blue", "blue", "red"]);
  expect(story.last[`${KNOWN}.region`]).toBe("");
});
