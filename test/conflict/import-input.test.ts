import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { stringify } from "smol-toml";
import { describe, expect, test } from "vitest";
import { importFaultline } from "../../src/models/conflict/faultline/index.ts";
import { isWithin, valueAt } from "../../src/scenario/data.ts";
import { cli, cliJson, folder } from "../support/cli.ts";
import { convert, estuary, IDS, islands, play } from "./import-support.ts";

function leafPaths(value, path = []) {
  if (typeof value !== "object") return [path];
  return Object.entries(value).flatMap(([key, inner]) => leafPaths(inner, [...path, key]));
}

test("a value is listed as dropped exactly when changing it changes nothing", () => {
  const { toml, paths } = convert(estuary());
  for (const path of leafPaths(estuary())) {
    const data = estuary();
    const value = valueAt(data, path);
    const other = { number: value + 1, string: `${value}x`, boolean: !value }[typeof value];
    valueAt(data, path.slice(0, -1))[path.at(-1)] = other;
    const changed = importFaultline(data).toml?.split("\nformat = ")[1] !== toml.split("\nformat = ")[1];
    const isDropped = paths.some((dropped) => isWithin(path.join("."), dropped));
    // A description becomes a comment, and an entry's own id only repeats its key.
    if (/(\.description|\.port\.id)$/.test(path.join("."))) continue;
    expect([path.join("."), changed]).toEqual([path.join("."), !isDropped]);
  }
});

test("unknown fields are listed at any depth, and a pattern never covers what was kept", () => {
  const data = estuary();
  data.weather = { rain: 1 };
  data.events.raid.effects[0]["blast.radius"] = 3;
  const { paths, summary } = convert(data);
  expect(paths).toEqual(expect.arrayContaining(["weather", "kill_chains", 'events.raid.effects.0."blast.radius"']));
  expect(summary.join()).toContain("map.regions.*.population");
  expect(summary.join()).toContain("factions.rebels.forces.eelers.capabilities.1");
});

test("any ids make a scenario that runs", async () => {
  const awkward =
    "draw timeout start end constructor toString --proto-- a-b a_b a.b 1st 7 é 東 true max vars index forces";
  const id = fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom(...awkward.split(" ")) },
    fc.string({ unit: "grapheme" }),
  );
  const ids = fc
    .uniqueArray(id, { minLength: IDS.length, maxLength: IDS.length })
    .filter((all) => !all.includes("__proto__"));
  const hasBattles = async (names) => (await play(estuary(names), 5)).metrics.combat_ticks.max > 0;
  await fc.assert(fc.asyncProperty(ids, hasBattles), { seed: 1, numRuns: 25 });
});

test("a legal id is kept, and each new one is reported", () => {
  const data = islands();
  Object.assign(data.map.regions, { "a-b": {}, a_b: {}, "9th": {} });
  data.victory_conditions = { draw: { faction: "gulls", condition: { type: "StrategicControl", threshold: 1 } } };
  expect(convert(data).changed).toEqual([
    { path: "regions.a_b_2", message: 'renamed from "a-b"' },
    { path: "regions._9th", message: 'renamed from "9th"' },
    { path: "endings.draw_2", message: 'renamed from "draw"' },
  ]);
});

test("borders are repaired and numbers clamped, and both are reported", async () => {
  const data = islands();
  data.map.regions.east.borders = ["west", "east"];
  data.map.terrain = [{ region: "west", movement_modifier: 0 }];
  data.factions.terns.initial_morale = 1.5;
  data.simulation.monte_carlo_runs = 0;
  expect(convert(data).changed.map(({ path, message }) => `${path}: ${message}`)).toEqual([
    "run.runs: 0 is out of range, and became 1",
    "regions.east.borders: no longer lists the region itself",
    "regions.west.borders: gained east, because that border ran one way",
    "regions.west.move_cost: Infinity is out of range, and became 1000000",
    "factions.terns.forces.army.morale: 1.5 is out of range, and became 1",
  ]);
  await play(data);
});

test("text stays text", () => {
  const text = 'a"\\\n[run]\nruns = 5 \u001b[31m\u007f\u202e';
  const data = { ...islands(), meta: { name: text, description: text, author: text }, [text]: 1 };
  data.events = { [text]: { description: text, effects: [{ effect: text }] } };
  const { toml, output, summary } = convert(data);
  expect([output.name, output.run.runs]).toEqual([text, 1]);
  expect(toml.replaceAll("\n", "") + summary.join("")).not.toMatch(/[\p{Cc}\u202e]/u);
});

describe("the command", () => {
  const source = stringify(estuary());

  test("writes a valid scenario from a file with a BOM and CRLF, and prints what it dropped", async () => {
    const cwd = folder({ "in.toml": `\ufeff${source.replaceAll("\n", "\r\n")}` });
    const { code, stdout } = await cli(["import", "in.toml", "--out", "out.toml"], cwd);
    expect([code, stdout]).toEqual([0, expect.stringContaining("kill_chains")]);
    expect(await cliJson(["validate", "out.toml"], cwd)).toEqual({ valid: true, errors: [], warnings: [] });

    const written = readFileSync(join(cwd, "out.toml"), "utf8");
    expect(written).toMatch(/^#.*kill_chains/m);
    expect((await cli(["import", "in.toml"], cwd)).stdout).toBe(written);
    expect(await cliJson(["import", "in.toml"], cwd)).toEqual({
      dropped: expect.arrayContaining([{ path: "kill_chains", reason: expect.any(String) }]),
      decisive: [{ path: "kill_chains", reason: expect.any(String) }],
      warnings: [],
      changed: [],
      toml: written,
    });
  });

  test("replaces what it wrote, until that is edited", async () => {
    const cwd = folder({ "in.toml": source });
    const again = () => cli(["import", "in.toml", "--out", "out.toml"], cwd);
    writeFileSync(join(cwd, "out.toml"), (await cli(["import", "in.toml", "--out", "-"], cwd)).stdout);
    expect((await again()).code).toBe(0);
    appendFileSync(join(cwd, "out.toml"), "# mine\n");
    expect(await again()).toMatchObject({ code: 2, stderr: expect.stringContaining("edited") });
  });

  test("never writes over its input", async () => {
    const cwd = folder({ "in.toml": source });
    expect((await cli(["import", "in.toml", "--out", "./in.toml"], cwd)).code).toBe(2);
    expect(readFileSync(join(cwd, "in.toml"), "utf8")).toBe(source);
  });

  const faulty = `[map.regions.fen]
borders = ["fan"]
[factions.crown.forces.guard]
region = 4
strength = "many"
[[events.raid.effects]]
effect = "MoraleShift"
faction = "crow"
`;

  test.each([
    ['format = 1\nmodel = "world"', ["2:1: model: this is a Tickwright scenario already, so it needs no import"]],
    ['title = "Soup"', ["1:1: this is not a Faultline scenario, which would have [map] and [factions]"]],
    [`[meta]\nschema_version = 2\n${faulty}`, ["2:18: meta.schema_version: version 2 is newer than"]],
    [
      faulty,
      [
        '2:12: map.regions.fen.borders.0: unknown region "fan"; did you mean "fen"?',
        "4:10: factions.crown.forces.guard.region: expected text in quotes, found 4",
        '5:12: factions.crown.forces.guard.strength: expected a number, found the text "many"',
        "6:15: events.raid.effects.0.delta: is missing; expected a number",
        '8:11: events.raid.effects.0.faction: unknown faction "crow"; did you mean "crown"?',
      ],
    ],
  ])("locates all that is wrong with file %#, and writes nothing", async (text, problems) => {
    const cwd = folder({ "in.toml": text });
    const { code, stderr } = await cli(["import", "in.toml", "--out", "out.toml"], cwd);
    expect(stderr.trimEnd().split("\n")).toEqual(
      problems.map((problem) => expect.stringContaining(`in.toml:${problem}`)),
    );
    expect([code, existsSync(join(cwd, "out.toml"))]).toEqual([2, false]);
  });
});
