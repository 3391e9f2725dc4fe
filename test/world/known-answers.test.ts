import { expect, test } from "vitest";
import { expectMean, expectRate } from "../support/fit.ts";
import { run, world } from "../support/lab.ts";

// Althoen, King and Schilling, Mathematical Gazette 77 (1993).
test("Chutes and Ladders lasts 39.2251 turns on average, and 7 at the least", async () => {
  const ladders = { 1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100 };
  const chutes = { 16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78 };
  const { metrics } = await run(
    world({
      vars: { place: 0 },
      tables: { board: Object.entries({ ...ladders, ...chutes }).map(([from, to]) => [+from, to]) },
      rules: {
        tick: ["let spin = dice(1, 6)", "place += spin if place + spin <= 100", "place = lookup(board, place, place)"],
      },
      endings: { finished: { when: "place == 100" } },
    }),
    { runs: 150_000 },
  );
  expectMean(metrics.ticks, 39.2251);
  expect(metrics.ticks.min).toBe(7);
});

test("a gambler's ruin has its closed-form odds and length", async () => {
  const [p, stake, goal] = [0.47, 8, 20];
  const { endings, metrics } = await run(
    world({
      run: { max_ticks: 100_000 },
      vars: { purse: stake },
      rules: { tick: [`purse += 2 * chance(${p}) - 1`] },
      endings: { ruined: { when: "purse == 0" }, rich: { when: `purse == ${goal}` } },
    }),
    { runs: 20_000 },
  );
  const rich = (1 - ((1 - p) / p) ** stake) / (1 - ((1 - p) / p) ** goal);
  expectRate(endings.rich.count, 20_000, rich);
  expectMean(metrics.ticks, (stake - goal * rich) / (1 - 2 * p));
});

test("the Ishigami function has mean 3.5 and its closed-form variance", async () => {
  const uncertain = Object.fromEntries(["a", "b", "c"].map((name) => [`params.${name}`, "uniform(-pi, pi)"]));
  const y = "sin(a) * (1 + 0.1 * c ^ 4) + 7 * sin(b) ^ 2";
  const metrics = { y, spread: `(${y} - 3.5) ^ 2` };
  const result = await run(world({ run: { max_ticks: 1 }, params: { a: 0, b: 0, c: 0 }, uncertain, metrics }), {
    runs: 50_000,
  });
  expectMean(result.metrics.y, 3.5);
  expectMean(result.metrics.spread, 49 / 8 + (0.1 * Math.PI ** 4) / 5 + (0.01 * Math.PI ** 8) / 18 + 0.5);
});

test("the benchmark's five stocks end where the recurrence of their means does", async () => {
  let [coins, spirit, vigour] = [200, 50, 100];
  for (let day = 0; day < 365; day++) {
    coins += 0.02 * spirit - 0.5;
    spirit += 0.1 * (vigour / 2 - spirit);
    vigour += 0.05 * (100 - vigour) - 0.5;
  }
  const { metrics } = await run("bench/scenarios/five-stocks.toml", { runs: 5000 });
  expectMean(metrics.coins, coins);
  expectMean(metrics.vigour, vigour);
});
