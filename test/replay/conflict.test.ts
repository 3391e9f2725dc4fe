import { expect, test } from "vitest";
import { boardOf } from "../../web/workbench/replay/conflict/board.ts";
import { situationAt, warOf } from "../../web/workbench/replay/conflict/situation.ts";
import { campsOf, sheetOf } from "../../web/workbench/replay/conflict/stacks.ts";
import { supplyLinesAt } from "../../web/workbench/replay/conflict/supply.ts";
import { measuresOf, titledSeries } from "../../web/workbench/replay/data/values.ts";
import { conflict } from "../support/lab.ts";
import { recordingOf } from "./support.ts";

const warIn = async (body, options) => warOf(await recordingOf(conflict(body), options));
const piecesOf = ({ pieces }) => pieces.map(({ force, region, age }) => `${force.id} ${region.id} ${age}`);

const ROAD = `run.max_ticks = 8
[regions]
camp = { borders = ["ford"], control = "blue", supply = 100 }
ford = { borders = ["camp", "wood"], control = "blue" }
wood = { borders = ["ford", "cave"], control = "blue" }
cave = { borders = ["wood"], name = { en = "the Cave", fr = "la Grotte" } }
`;

// Blue sees only where it stands. Red shares its camp, until a rule takes red to the cave in tick 1.
const SLIP = `rules.tick = ["factions.red.forces.band.region = regions.cave.index if tick == 1"]
${ROAD}
[factions]
blue.forces.army = { region = "camp", strength = 50, firepower = 0 }
red.forces.band = { region = "camp", strength = 20, firepower = 0 }
`;

test("a faction sees its own state, only an enemy's strength, and no change of hands out of its sight", async () => {
  const war = await warIn(`${SLIP}[intelligence]`);
  const blue = war.factions.get("blue");
  const met = situationAt(war, 0, blue);
  expect(met.pieces.map(({ strength, state }) => [strength, state?.morale])).toEqual([
    [50, 1],
    [20, undefined],
  ]);

  const [truth, belief] = [situationAt(war, 3), situationAt(war, 3, blue)];
  const cave = war.regions.get("cave").index;
  expect(piecesOf(truth)).toEqual(["blue.army camp 0", "red.band cave 0"]);
  expect(piecesOf(belief)).toEqual(["blue.army camp 0"]);
  expect([truth.holders[cave].id, belief.holders[cave]]).toEqual(["red", undefined]);
  expect([...belief.veiled.keys()].filter((index) => belief.veiled[index])).toEqual([cave]);
  expect(truth.veiled).not.toContain(true);
});

test("without fog, every faction sees the truth", async () => {
  const war = await warIn(SLIP);
  expect(situationAt(war, 3, war.factions.get("blue"))).toEqual(situationAt(war, 3));
});

test("a sighting stays where it was made, ages, and is forgotten", async () => {
  const war = await warIn(
    `intelligence = { adjacent = 1, memory = 2 }\n${SLIP.replace('"camp", strength = 20', '"ford", strength = 20')}`,
  );
  // The rule moves it after the sightings of tick 1.
  const seen = [1, 2, 3, 4].map((tick) => piecesOf(situationAt(war, tick, war.factions.get("blue")))[1]);
  expect(seen).toEqual(["red.band ford 0", "red.band ford 1", "red.band ford 2", undefined]);
});

test("an ally's forces are in view from both sides, for as long as the alliance lasts", async () => {
  const pact = '"factions.red.allied.blue = 1 if tick == 3", "factions.blue.allied.red = 0 if tick == 5", ';
  const war = await warIn(`${SLIP.replace("rules.tick = [", `rules.tick = [${pact}`)}[intelligence]`);
  for (const viewer of war.factions.values())
    expect([2, 3, 4, 5].map((tick) => situationAt(war, tick, viewer).friends.size)).toEqual([1, 2, 2, 1]);
});

test("an order is an arrow from when it is given, which the enemy does not see", async () => {
  const war = await warIn(`${ROAD}[intelligence]
[factions]
blue = { command_delay = 2, doctrine = {}, forces.army = { region = "wood", strength = 50, firepower = 1, speed = 0.5 } }
red = {}`);
  const arrows = (tick, viewer) =>
    situationAt(war, tick, war.factions.get(viewer)).moves.map(({ kind, to }) => `${kind} ${to.id}`);
  expect([-1, 0, 1, 2, 3].flatMap((tick) => arrows(tick, "blue"))).toEqual([
    "ordered cave",
    "ordered cave",
    "marching cave",
    "marching cave",
  ]);
  expect(arrows(2, "red")).toEqual([]);
});

test("supply runs back to the source until an enemy takes the road", async () => {
  const war = await warIn(`rules.tick = ["factions.red.forces.band.region = regions.ford.index if tick == 2"]
${ROAD}[supply]
[factions]
blue.forces.army = { region = "wood", strength = 50, firepower = 0 }
red.forces.band = { region = "cave", strength = 20, firepower = 0 }`);
  const blueAt = (tick) => {
    const situation = situationAt(war, tick);
    const legs = supplyLinesAt(war, tick, situation)[0].legs.map((leg) => leg.map(({ id }) => id).join(" "));
    return { legs, isCutOff: situation.pieces[0].state.isCutOff };
  };
  expect(blueAt(1)).toEqual({ legs: ["wood ford", "ford camp"], isCutOff: false });
  expect(blueAt(4)).toEqual({ legs: [], isCutOff: true });
});

test("forces that do not fit in their region are stacked by faction, and none is lost", async () => {
  const forces = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [
        `f${index}`,
        { region: "field", strength: index + 1, firepower: 0 },
      ]),
    );
  const stacksOf = async (count) => {
    const factions = { blue: { forces: forces(count) }, red: { forces: forces(1) } };
    const war = await warIn({ run: { max_ticks: 1 }, regions: { field: {} }, factions });
    const sheet = sheetOf(boardOf([...war.regions.values()]), 120);
    return campsOf(sheet, situationAt(war, 0).pieces)
      .get(0)
      .stacks.map(({ pieces }) => pieces.length);
  };
  expect(await stacksOf(2)).toEqual([1, 1, 1]);
  expect(await stacksOf(30)).toEqual([30, 1]);
});

test("the factions share one chart for each value, and names are in the scenario's language", async () => {
  const recording = await recordingOf(conflict(`${SLIP}red.name = "the Reds"`));
  const { names } = measuresOf(recording).find(({ label }) => label === "faction.strength");
  expect(names.map((name) => titledSeries(recording, name).title)).toEqual(["blue", "the Reds"]);
  expect(warOf(recording).regions.get("cave").name).toBe("The Cave");
  const french = warOf({ ...recording, loaded: { ...recording.loaded, language: "fr" } });
  expect(french.regions.get("cave").name).toBe("La Grotte");
});
