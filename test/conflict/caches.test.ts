// Routes and supply lines are cached from run to run. No run may show what was played before it.
import { expect, test } from "vitest";
import { playChunk } from "../../src/engine/chunk.ts";
import { Instance } from "../../src/engine/instance.ts";
import { createJob } from "../../src/engine/job.ts";
import * as layout from "../../src/generated/layout.ts";
import { conflict, loaded } from "../support/lab.ts";
import { force, holds, map } from "./support.ts";

const RUNS = 24;
// Weak fire and noisy commanders keep the forces moving, so that a wrong route soon shows.
const WAR = [
  map("a-b-c-d-e-a b-f-d c-f"),
  holds("blue", "a b"),
  holds("red", "d"),
  holds("green", "f"),
  [force("blue", "a", 100, 0.01), force("blue.second", "b", 60, 0.01)],
  [force("red", "c", 120, 0.01), force("green", "f", 50, 0.01)],
  `supply = { need = 0.01, falloff = 0.1 }
   politics.tension = 0.5
   regions.a.supply = 5
   regions.d.supply = 5
   regions.b.civilians = 1
   regions.d.civilians = 1
   regions.f.civilians = 1
   factions.blue.doctrine = { primary = ["d"], secondary = ["e"], supply = 1, noise = 1, max_collateral = 0 }
   factions.red.doctrine = { primary = ["a"], supply = 1, noise = 1, max_collateral = 0 }
   factions.green.doctrine.noise = 1`,
];

const doctrine = (key, low, high) => [`factions.blue.doctrine.${key}`, low, high];

test.each([
  ["movement.contested", 1, 9],
  ["supply.falloff", 0, 0.9],
  ["regions.c.move_cost", 1, 9],
  ["regions.c.defense", 0.1, 9],
  ["regions.e.value", 0, 50],
  ["regions.c.civilians", 0, 1],
  ["regions.a.supply", 0, 5],
  ["factions.blue.allied.green", 0, 1],
  doctrine("supply", 0, 9),
  doctrine("expansion", 0, 9),
  doctrine("aggression", 0, 50),
  doctrine("primary_weight", 0, 50),
  doctrine("secondary_weight", 0, 50),
  doctrine("horizon", 0.1, 50),
  doctrine("max_collateral", 0, 1000),
  doctrine("max_tension", 0, 1),
])("runs that differ in %s end alike in any order", async (name, low, high) => {
  const start = `rules.start = ["${name} = ${low}", "${name} = ${high} if chance(0.5)"]`;
  const overlays = [...WAR.flat(), start].map((text, place) => ({ name: `layer${place}.toml`, text }));
  const job = await createJob((await loaded(conflict("run.max_ticks = 40"), { with: overlays })).compiled, "1");
  const rowsOf = async (runs) => {
    const instance = await Instance.create(job);
    return new Map(runs.map((run) => [run, playChunk(instance, run, 1).columns]));
  };
  const runs = [...Array(RUNS).keys()];
  expect(await rowsOf(runs.toReversed())).toEqual(await rowsOf(runs));
});

const entriesOf = (name) => (instance) => {
  const cache = instance.field(layout.Conflict, layout.MODEL_ADDRESS, name);
  const [entries, mask, bytes] = ["entries", "mask", "entryBytes"].map((key) =>
    instance.field(layout.Cache, cache, key),
  );
  return Array.from({ length: mask + 1 }, (_, index) => entries + index * bytes);
};

test.each([
  ["cached routes differ from fresh ones", entriesOf("routesCache")],
  ["cached supply lines differ from fresh ones", entriesOf("linesCache")],
])("the checked core notices that %s", async (message, findEntries) => {
  const overlays = WAR.flat().map((text, place) => ({ name: `layer${place}.toml`, text }));
  const { compiled } = await loaded(conflict("run.max_ticks = 1"), { with: overlays });
  const instance = await Instance.create(await createJob(compiled, "1"));
  const { columns } = playChunk(instance, 0, 1);
  expect(playChunk(instance, 0, 1).columns).toEqual(columns);

  for (const entry of findEntries(instance))
    instance.view.setFloat64(entry + layout.CacheEntry.size + layout.LIST_HEADER, 7, true);
  expect(() => playChunk(instance, 0, 1)).toThrow(message);
});
