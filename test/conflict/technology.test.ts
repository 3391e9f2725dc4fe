import { expect, test } from "vitest";
import { expectContinuous } from "../support/fit.ts";
import { columns, conflict } from "../support/lab.ts";
import { RANGE } from "./effects/combat.ts";
import { onTick, play } from "./support.ts";

const CARDS = `
  [technology]
  rifles.effects.attack = 2
  drill.effects.attack = 1.5
  armour.effects = { attack = 0.5, protection = 3 }
  smoke.counters = { rifles = 0.5, armour = 1 }
  decoys.counters.rifles.attack = 0.2
  [factions]
  green.allies = ["blue"]`;
const have = (cards) =>
  Object.entries(cards).map(([id, list]) => `factions.${id}.technology = ${JSON.stringify(list.split(" "))}`);

test.each([
  [
    "cards stack, on top of the faction's own trait",
    [have({ blue: "rifles drill" }), "factions.blue.attack = 1.1"],
    33,
  ],
  ["a counter takes a share of one card's advantage", have({ blue: "rifles drill", red: "smoke" }), 22.5],
  ["each counter takes its share of what is left", have({ blue: "rifles", red: "smoke decoys" }), 14],
  ["any enemy's counter works, but only once", have({ blue: "rifles", red: "smoke", grey: "smoke" }), 15],
  ["a friend's counter does nothing", have({ blue: "rifles smoke", green: "smoke" }), 20],
  ["a drawback stays", have({ blue: "armour", red: "smoke" }), 5],
])("%s", async (_, layers, losses) => {
  expect((await play(1, [RANGE, CARDS, layers])).last["factions.red.losses"]).toBeCloseTo(losses, 6);
});

test("cards add to jamming", async () => {
  const noise =
    "technology = { a.effects.jamming = 2, b.effects.jamming = 3 }\nfactions = { red.jamming = 1, blue.doctrine = {} }";
  expect((await play(1, [RANGE, noise, have({ red: "a b" })])).all("order")).toMatchObject([{ delay: 6 }]);
});

test("a card that a rule gives or takes counts from that tick, and so does its counter", async () => {
  const race = [
    onTick(1, "factions.blue.has.rifles = 1"),
    onTick(2, "factions.red.has.smoke = 1"),
    onTick(3, "factions.blue.has.rifles = 0"),
  ];
  const battles = (await play(4, [RANGE, CARDS, race])).all("battle");
  expect(battles.map(({ sides }) => Math.round(sides[1].losses))).toEqual([10, 20, 15, 10]);
});

test("a distribution is drawn once a run, and recorded only if some faction can have the card", async () => {
  const cards = `
    technology.rifles.effects.attack = "uniform(1, 3)"
    technology.smoke.counters.rifles = "uniform(0, 0.5)"
    technology.unused.effects.attack = "uniform(1, 3)"
    run.max_ticks = 3`;
  const overlays = [RANGE, have({ blue: "rifles", red: "smoke" })].flat(9).map((text) => ({ text }));
  const rows = await columns(conflict(cards), { with: overlays, runs: 300 });
  const inputs = Object.keys(rows).filter((name) => name.startsWith("technology."));
  expect(inputs).toEqual(["technology.rifles.effects.attack", "technology.smoke.counters.rifles"]);

  const [attacks, counters] = inputs.map((name) => rows[name]);
  expectContinuous(attacks, (attack) => (attack - 1) / 2);
  const losses = attacks.map((attack, run) => expect.closeTo(30 * (1 + (attack - 1) * (1 - counters[run])), 6));
  expect(rows["factions.red.losses"]).toEqual(losses);
});
