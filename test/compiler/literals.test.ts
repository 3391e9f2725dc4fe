// A line of plain numbers is built once, however often it stands. Each place must still be its own.
import { expect, test } from "vitest";
import { columns, refusal, run, world } from "../support/lab.ts";

test("a fault in a repeated line names the place that it happened in", async () => {
  const rules = { start: ["x *= 1e200"], tick: ["y += 1"], late: ["y += 1", "x *= 1e200"] };
  const { errors } = await run(world({ vars: { x: 1, y: 0 }, rules }), { runs: 1 });
  expect(errors).toMatchObject([{ key: "rules.late.1" }]);
});

test("the same line writes the let, the entity or the world that its place names", async () => {
  const scenario = world({
    run: { max_ticks: 1 },
    vars: { hp: 0, seen: 0 },
    kinds: { hero: { vars: { hp: 10 }, tick: ["hp += 1"] } },
    entities: { ann: { kind: "hero" } },
    rules: { tick: ["hp += 1", "each hero", "hp += 1", "end"], late: ["let hp = 100", "hp += 1", "seen = hp"] },
    metrics: { hero_hp: "hero[0].hp" },
  });
  expect(await columns(scenario, { runs: 1 })).toMatchObject({ hp: [1], hero_hp: [12], seen: [101] });
});

test("a repeated mistake is reported at each place", async () => {
  expect(await refusal(world({ rules: { tick: ["gold += 1", "gold += 1"] } }))).toEqual([
    expect.stringContaining("rules.tick.0"),
    expect.stringContaining("rules.tick.1"),
  ]);
});
