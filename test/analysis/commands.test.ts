import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliJson, folder } from "../support/cli.ts";
import { compare, oneTick, sensitivity, sweep } from "./support.ts";

const game = oneTick(
  { skill: "uniform(0, 1)" },
  { params: { price: 0.5 }, endings: { win: { when: "chance(skill * price)" } } },
);
const files = { "game.json": game.text };
const source = { ...game, name: "game.json" };
const runs = 5000;

test.each([
  [
    "sensitivity --metric ended(win) --method sobol --vary-all 20%",
    () => sensitivity(source, { runs, metric: "ended(win)", method: "sobol", varyAll: 0.2 }),
    "path,first,first_low,first_high,total,total_low,total_high,rank,draw",
  ],
  [
    "compare --change params.price=0.6",
    () => compare(source, { runs, set: { "params.price": 0.6 } }),
    "kind,name,a,b,difference,low,high",
  ],
  [
    "sweep --vary params.price=0:1:3",
    () => sweep(source, { runs, vary: [{ path: "params.price", low: 0, high: 1, steps: 3 }] }),
    "params.price,endings.win.rate,endings.win.low,",
  ],
])("%s prints on two workers what the library gives on one thread", async (command, library, heading) => {
  const cwd = folder(files);
  const args = [...command.split(" "), "game.json", "--runs", `${runs}`, "--jobs", "2", "--csv", "out.csv"];
  expect(await cliJson(args, cwd)).toEqual(await library());
  expect(readFileSync(join(cwd, "out.csv"), "utf8").slice(0, heading.length)).toBe(heading);
});

test("the two commands that compare prints replay both sides of a flip", async () => {
  const cwd = folder({ ...files, "other.json": JSON.stringify({ run: { seed: 5 } }) });
  const { stdout } = await cli(
    ["compare", "game.json", "--change", "other.json", "--change", "params.price=0.51"],
    cwd,
  );
  const commands = [...stdout.matchAll(/^tickwright (.*)$/gm)].map(([, command]) => command.split(" "));
  const replays = await Promise.all(commands.map((args) => cliJson(args, cwd)));
  expect(replays.map(({ ending }) => ending)).toEqual(["timeout", "win"]);
});

test.each([
  ["compare --change params.prise=1", 2, 'did you mean "params.price"?'],
  ["sweep --vary params.price=1:1:5", 2, "is empty"],
  ["sensitivity --metric tiks", 2, 'did you mean "ticks"?'],
  ["compare --json --change metrics.y=1/(skill>0.5)", 1, "ended in error"],
])("%s exits %i", async (command, code, message) => {
  const result = await cli([...command.split(" "), "game.json"], folder(files));
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(message) });
});

test("compare refuses a misspelt region or faction, and takes a new one that another change names", async () => {
  const change = (...changes) =>
    cli(["compare", "conflict/iwo-jima", "--runs", "1", ...changes.flatMap((one) => ["--change", one])]);
  const [region, faction, added] = await Promise.all([
    change("regions.iland.defense=2"),
    change("factions.japn.attack=2"),
    change("terrain.ash.defense=2", "regions.island.terrain=ash"),
  ]);
  expect(region).toMatchObject({ code: 2, stderr: expect.stringContaining('did you mean "regions.island.defense"?') });
  expect(faction).toMatchObject({ code: 2, stderr: expect.stringContaining('did you mean "factions.japan.attack"?') });
  expect(added.code).toBe(0);
});
