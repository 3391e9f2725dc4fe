import { expect, test } from "vitest";
import { runBatch } from "../src/batch/run.ts";
import { withNumbers } from "../src/engine/variants.ts";
import { host, loaded, run } from "./support/lab.ts";

test.each([
  ["journey/classic-balanced", { "travel.mpd_base": 15, "party.cash": 7 }],
  ["conflict/skirmish", { "combat.area_scale": 50, "combat.destroyed_below": 9 }],
])("numbers written into %s play as they would if it were compiled with them", async (name, numbers) => {
  const scenario = await loaded(name);
  const variant = { ...scenario, compiled: withNumbers(scenario.compiled, numbers) };
  const { digest } = await runBatch(host, variant, { runs: 64, seed: "1" });
  expect(digest).toBe((await run(name, { runs: 64, set: numbers })).digest);
  expect(digest).not.toBe((await run(name, { runs: 64 })).digest);
});
