import { expect, test } from "vitest";
import { run, world } from "../support/lab.ts";

const drawing = (x) => world({ run: { max_ticks: 1 }, vars: { x }, endings: { high: { when: "x > 3" } } });
const DIE = drawing("1d6");

test.each([
  [{ metric: "x", precision: 0.03 }, 0.03],
  [{ metric: "x", precision: "1%", relative: true }, 0.035],
  [{ metric: "1000 * x", precision: 30 }, 0.03],
])("%j stops a die near the size that its variance calls for, as a plain batch of that size", async (asked, width) => {
  const { precision, ...result } = await run(DIE, asked);
  const needed = (1.96 / width) ** 2 * (35 / 12);
  expect(result.runs / needed).toBeGreaterThan(0.95);
  expect(result.runs / needed).toBeLessThan(1.1);
  expect(precision).toMatchObject({ stoppedBy: "precision", metric: asked.metric, n: result.runs });
  expect(result.metrics.x.high - result.metrics.x.mean).toBeLessThanOrEqual(width * 1.01);
  expect(result).toEqual(await run(DIE, { runs: result.runs }));
  expect((await run(DIE, { ...asked, jobs: 5 })).runs).toBe(result.runs);
});

test("a rare prize that the first runs miss does not stop the batch early", async () => {
  const lottery = drawing("uniform(0, 1) + 1000 * chance(0.001)");
  let held = 0;
  for (let seed = 0; seed < 12; seed++)
    held += Math.abs((await run(lottery, { metric: "x", precision: 0.4, seed })).metrics.x.mean - 1.5) <= 0.4;
  expect(held).toBeGreaterThanOrEqual(10);
});

test("an ending needs no guard against a tail, and an exact value one leaf", async () => {
  expect((await run(DIE, { metric: "high", precision: 0.05 })).runs).toBeLessThan(500);
  expect((await run(drawing("7"), { metric: "x", precision: 0.05 })).runs).toBe(64);
});

test("a cap says why it fell short, and what cannot be reached is given up", async () => {
  const capped = await run(DIE, { metric: "x", precision: 1, runs: 200 });
  expect(capped.warnings.join()).toContain("too few runs to trust that against a long tail");
  const hopeless = await run(DIE, { metric: "x", precision: 1e-6 });
  expect(hopeless).toMatchObject({ runs: 2 ** 20, precision: { stoppedBy: "limit" } });
  expect(hopeless.warnings.join()).toContain("out of reach");
});

test.each([
  [{ metric: "x" }, "metric: this needs precision"],
  [{ precision: 0.1, relative: true }, "relative: this needs a metric"],
  [{ precision: 5, metric: "x", relative: true }, "up to 50%"],
  [{ precision: 1, metric: "hihg" }, "high"],
])("%j is refused", async (asked, message) => {
  await expect(run(DIE, asked)).rejects.toThrow(message);
});

test.each([
  [{ vars: { x: "1d6 + chance(0.0002)" } }, 20_000],
  [{ params: { odds: 4000 }, vars: { x: "1d6 + chance(1 / odds)" } }, 16_000],
  [{ vars: { x: "1d6" }, incidents: { luck: { chance: 0.0001, on_start: ["x += 1"] } } }, 8000],
])("the batch waits to meet the long odds that %j states", async (game, runs) => {
  const result = await run(world({ run: { max_ticks: 5 }, ...game }), { metric: "x", precision: 1 });
  expect(result.runs - runs).toBeGreaterThanOrEqual(0);
  expect(result.runs - runs).toBeLessThanOrEqual(64);
});
