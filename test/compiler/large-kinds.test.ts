// A large kind's words are laid out differently, and its records are prefetched. Luck is stable, so an entity that
// depends on no other must fare the same in a kind of any size.
import { expect, test } from "vitest";
import { playChunk } from "../../src/engine/chunk.ts";
import { bothBuilds, outcomeOf } from "../support/both-builds.ts";
import { columns, world } from "../support/lab.ts";

const RUNS = 8;

const herd = (count, tick) =>
  world({
    run: { max_ticks: 80, max_effects: 100_000 },
    kinds: { cow: { params: { regen: 1, risk: 0.1 }, vars: { hp: 20 }, tick } },
    entities: { cow: { kind: "cow", count } },
    incidents: {
      flu: {
        scope: "cow",
        chance: "risk",
        duration: "1d6 + 1",
        cooldown: "1d3",
        on_start: "hp -= 1d4",
        while_active: ["regen *= uniform(0, 1)", "risk += 0.1"],
        on_tick: "hp -= 1d2",
        on_resolve: "hp += 1d8\nregen += 1 for 1d4",
      },
      // More end in one tick than the core keeps notes of.
      frost: { scope: "cow", chance: 1, duration: 3, while_active: "regen -= 0.5" },
    },
    metrics: { first: "total(cow, hp * (index + 1) * (index < 5))" },
  });

test.for([
  ["stay", "hp += regen"],
  ["are removed", "hp += regen\nremove if index > 1 and chance(0.01)"],
])("entities that %s fare the same among 5, 100 or 2,100, in both builds", async ([, tick]) => {
  const sizes = await Promise.all([5, 100, 2100].map((count) => columns(herd(count, tick), { runs: RUNS })));
  const [few, ...others] = sizes.map(({ first }) => first);
  expect(new Set(few).size).toBe(RUNS);
  expect(others).toEqual([few, few]);

  const [general, specialised] = (await bothBuilds(herd(2100, tick))).map((build) => playChunk(build, 0, RUNS));
  expect(specialised.faults).toEqual([]);
  expect(outcomeOf(specialised)).toEqual(outcomeOf(general));
});
