import { expect, test } from "vitest";
import { partingOf } from "../../web/workbench/replay/pair/parting.ts";
import { world } from "../support/lab.ts";
import { recordingOf } from "./support.ts";

/** Nothing here is left to luck: each chance is 0 or 1. */
const fight = ({ attack = 2, crit = 0, fee = 0, regen = 1, flee = 0, foe = 100 }) =>
  world(`
    run.max_ticks = 30
    params = { attack = ${attack}, crit = ${crit}, fee = ${fee}, regen = ${regen}, flee = ${flee} }
    vars = { foe = ${foe}, gold = 0, hp = { start = 15, max = 20 } }
    rules.tick = [
      "let blow = attack * if(chance(crit * (tick == 7)), 2, 1)",
      "foe -= blow",
      "gold -= fee",
      "hp += regen",
      "gold += 5 if foe < flee",
    ]
    incidents.roar = { when = "foe < 50", chance = 1, once = true }`);

test("a ladder that only one side lands on is a parting, and names its value", async () => {
  const board = (start) =>
    world(`
      run.max_ticks = 5
      vars.square = ${start}
      tables.ladders = [[7, 30]]
      rules.tick = ["square = lookup(ladders, square + 2, square + 2)"]`);
  const sides = await Promise.all([0, 1].map((start) => recordingOf(board(start))));
  expect(partingOf(sides)).toEqual({ tick: 2, name: "square" });
});

test.for([
  ["nothing", {}, undefined],
  ["a draw within a statement, with no event", { crit: 1 }, 7],
  ["a draw, in a value that already drifts", { crit: 1, foe: 120 }, 7],
  ["the tick at which a drifting value passes a line", { attack: 3 }, 16],
  ["a condition of a statement", { flee: 90 }, 5],
  ["a number that was 0", { fee: 2 }, undefined],
  ["how soon a value rests at its bound", { regen: 2 }, undefined],
])("where a change alters %s", async ([, change, tick]) => {
  const sides = await Promise.all([{}, change].map((numbers) => recordingOf(fight(numbers))));
  expect([partingOf(sides)?.tick, partingOf(sides.toReversed())?.tick]).toEqual([tick, tick]);
});
