// Who fires at whom, and what multiplies it. The laws themselves are in laws.test.ts.
import { expect, test } from "vitest";
import { BLUE, force, map, near, onTick, play, RED } from "./support.ts";

/** Blue removes 10 a tick. */
const GUNS = [map("field"), force("blue", "field", 100, 0.1)];

test("fire spreads over all enemies by their strength, and spares allies", async () => {
  const others = [
    force("red", "field", 100),
    force("red.second", "field", 300),
    force("grey", "field", 600),
    force("green", "field", 50),
  ];
  const story = await play(1, [GUNS, others, 'factions.green.allies = ["blue"]']);
  expect(story.last).toMatchObject(
    near({
      [`${RED}.strength`]: 99,
      "factions.red.forces.second.strength": 297,
      "factions.grey.strength": 594,
      "factions.green.strength": 50,
    }),
  );
  expect(story.all("battle")[0].sides).toContainEqual(near({ faction: "red", strength: 400, losses: 4 }));
});

test("an ally's ally is an enemy", async () => {
  const story = await play(1, [
    GUNS,
    force("red", "field", 100),
    force("green", "field", 100),
    'factions.green.allies = ["blue", "red"]',
  ]);
  expect(story.last).toMatchObject(near({ "factions.red.losses": 10, "factions.green.losses": 0 }));
});

test("defense shelters the holder, and not its allies", async () => {
  const pact = 'regions.field = { control = "red", defense = 1_000_000 }\nfactions.green.allies = ["red"]';
  const { last } = await play(1, [GUNS, force("red", "field", 1e9), force("green", "field", 1e9), pact]);
  expect([last["factions.red.losses"], last["factions.green.losses"]]).toEqual([
    expect.closeTo(0, 3),
    expect.closeTo(5, 3),
  ]);
});

test("a faction's losses go by the average of its forces' digging in", async () => {
  // Red's reserve arrives in tick 2 with no orders yet, beside an army that is defending.
  const post = 'regions.field.control = "red"\nfactions.red = { doctrine = {}, command_delay = 1 }\ncombat.dig_in = 2';
  const reds = [force("red", "field", 1e6, 1e-9), force("red.reserve", "rear", 3e6, 1e-9), "regions.rear = {}"];
  const arrival = onTick(2, "factions.red.forces.reserve.region = regions.field.index");
  const battles = (await play(3, [GUNS, reds, post, arrival])).all("battle");
  const losses = [10, 5, 10 * (0.25 / 2 + 0.75)].map((loss) => expect.closeTo(loss, 2));
  expect(battles.map(({ sides }) => sides[1].losses)).toEqual(losses);
});

test("modifiers multiply, and a type's is averaged over the enemies present", async () => {
  const modifiers = `
    terrain.wood.defense = 2
    regions.field = { terrain = "wood", control = "red", defense = 1.5 }
    force_types = { pike = { against.horse = 3, terrain.wood = 0.8 }, horse = {} }
    combat.morale_effect = 0.5
    factions = { blue.attack = 1.2, red.protection = 1.25 }`;
  const forces = `${BLUE} = { type = "pike", equipment = 0.9, morale = 0.6 }\n${RED}.type = "horse"`;
  const { last } = await play(1, [
    GUNS,
    force("red", "field", 250),
    force("red.foot", "field", 750),
    modifiers,
    forces,
  ]);
  const matchUp = 0.25 * 3 + 0.75;
  expect(last["factions.red.losses"]).toBeCloseTo((10 * 1.2 * 0.9 * matchUp * 0.8 * 0.8) / (1.25 * 2 * 1.5), 6);
});

test("aim adds to aimed only up to 1, and precision spares civilians only from aimed fire", async () => {
  const town = [GUNS, force("red", "field", 100), "regions.field.civilians = 1\ncombat.precision = 1"];
  const read = 'metrics.harm = "factions.blue.collateral"';
  expect((await play(1, [town, read, `${BLUE}.aimed = 0.25`])).metrics.harm).toBeCloseTo(7.5, 6);
  expect((await play(1, [town, read, "factions.blue.aim = 0.5"])).metrics).toMatchObject(
    near({ harm: 0, "factions.red.losses": 10 }),
  );
});

test("a later wave brings a destroyed force back where it fell", async () => {
  const waves = `${RED}.reinforcements = [{ from = 2, to = 3, per_tick = 50 }]`;
  const story = await play(3, [GUNS, force("red", "field", 5), waves]);
  expect(story.column(`${RED}.strength`)).toEqual(near([0, 0, 40]));
  expect(story.all("destruction")).toMatchObject([{ tick: 0, force: "red.army", region: "field", how: "combat" }]);
  expect(story.all("reinforcement")).toMatchObject([{ tick: 2, force: "red.army", region: "field", per_tick: 50 }]);
  expect(story.metrics.combat_ticks).toBe(2);
});

test("discrete losses keep strengths whole, from the start and through attrition", async () => {
  const story = await play(4, [
    map("camp"),
    force("blue", "camp", 10.25),
    'combat.losses = "discrete"\nattrition.wastage = 0.05',
  ]);
  expect(story.column(`${BLUE}.strength`)).toEqual([10, 9, 9, 9]);
});
