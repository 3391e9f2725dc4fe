import { expect, test } from "vitest";
import { PRESETS } from "../../src/presets.ts";
import { cliJson } from "../support/cli.ts";
import { expectRate } from "../support/fit.ts";
import { loaded, replay } from "../support/lab.ts";

const WARS = ["starter", "skirmish", "insurgency", "frontier"].map((name) => `conflict/${name}`);

test("every conflict preset loads without a warning", async () => {
  const names = [...PRESETS.keys()].filter((name) => name.startsWith("conflict/"));
  expect(names).toEqual(expect.arrayContaining([...WARS, "conflict/iwo-jima", "conflict/technology"]));
  for (const name of names) expect((await loaded(name)).warnings).toEqual([]);
});

test.each(WARS)("in %s two sides win a fair share, few runs time out, and the gates hold", async (name) => {
  const { endings, gates } = await cliJson(["run", name, "--seed", "presets"]);
  const { document } = await loaded(name);
  const shares = Object.keys(document.factions).map((faction) =>
    Object.keys(document.endings)
      .filter((id) => document.endings[id].winner === faction)
      .reduce((share, id) => share + endings[id].rate, 0),
  );
  expect(Math.min(...shares)).toBeGreaterThan(0.2);
  expect(endings.timeout.rate).toBeLessThan(0.25);
  expect(gates.filter((gate) => !gate.passed)).toEqual([]);
});

test.each([0.25, 0])("the skirmish is even, with a noise of %d in both doctrines", async (noise) => {
  const settings = ["blue", "red"].flatMap((side) => ["--set", `factions.${side}.doctrine.noise=${noise}`]);
  const { endings } = await cliJson(["run", "conflict/skirmish", "--runs", "20000", ...settings]);
  expect(endings.blue_wins.count).toBeGreaterThan(5000);
  expectRate(endings.blue_wins.count, endings.blue_wins.count + endings.red_wins.count, 0.5);
});

test("the frontier is as large as promised, and uses every phase and order", async () => {
  const { regions, factions } = (await loaded("conflict/frontier")).document;
  expect(Object.values(regions).filter(({ position }) => position).length).toBeGreaterThanOrEqual(16);
  expect(Object.keys(factions)).toHaveLength(3);
  expect(Object.values(factions).flatMap(({ forces }) => Object.keys(forces)).length).toBeGreaterThanOrEqual(12);

  const seen = new Set();
  for (const run of [0, 1, 2]) {
    for (const { type, order } of (await replay("conflict/frontier", { run })).events) seen.add(order ?? type);
  }
  const expected = `advance defend hold withdraw request_support move interception battle destruction reinforcement
    capture supply sighting defection incident.raised ending`.split(/\s+/);
  expect(expected.filter((type) => !seen.has(type))).toEqual([]);
});
