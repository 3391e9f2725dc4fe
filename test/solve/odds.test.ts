// Exact odds against closed forms.
import { expect, test } from "vitest";
import { lab, world } from "../support/lab.ts";

const solve = async (body, options) => lab.solve(await lab.loadScenario(world(body)), options);
const once = (tick, extra = {}) =>
  solve({ run: { max_ticks: 1 }, rules: { tick }, ...extra, vars: { x: 0, ...extra.vars } });

test.each([
  ["x = 3d6", 10.5, Math.sqrt(35 / 4)],
  ["x = 100d100", 5050, Math.sqrt((100 * 9999) / 12)],
  ["x = 2d20kh1", 13.825, 4.711090638],
  ["x = 4d6kh3", 15869 / 1296, 2.846844445],
  ["x = 1d6!", 4.2, Math.sqrt(10.64)],
  ["x = poisson(3)", 3, Math.sqrt(3)],
  ["x = binomial(40, 0.9)", 36, Math.sqrt(3.6)],
  ["x = pick(1, 0, 3)", 1.5, Math.sqrt(0.75)],
  ["x = dice(1d4, 2) - 1d4", 1.25, Math.sqrt(4.6875)],
  ["repeat 60\nx += 1d6 >= 5\nend", 20, Math.sqrt(40 / 3)],
  ["let hits = 0\nrepeat 60\nhits += 1d6 >= 5\nend\nx = hits", 20, Math.sqrt(40 / 3)],
  ["while chance(0.75)\nx += 1\nend", 3, Math.sqrt(12)],
  ["let first = 1d6\nrepeat 8\nx += chance(0.5)\nend\nx *= first", 14, Math.sqrt((18 * 91) / 6 - 196)],
])("%j has its mean and spread", async (script, mean, sd) => {
  const { metrics, endings, unresolved } = await once(script);
  expect(metrics.x.mean).toBeCloseTo(mean, 9);
  expect(metrics.x.sd).toBeCloseTo(sd, 7);
  expect(Math.abs(endings.timeout.rate + unresolved - 1)).toBeLessThan(1e-12);
});

test("only an endless draw leaves something unresolved", async () => {
  const [finite, endless] = await Promise.all(["x = 5d6", "x = poisson(2)"].map((script) => once(script)));
  expect([finite.unresolved, endless.unresolved > 0, endless.unresolved < 1e-14]).toEqual([0, true, true]);
});

test("it sees an event of one in a billion, and one far rarer", async () => {
  const endings = { rare: { when: "x == 1" }, rarer: { when: "x == 2" } };
  const solved = await once("x = 2 * (30d6 == 180)\nx = 1 if chance(1e-9)", { endings });
  expect(solved.endings.rare.rate / 1e-9).toBeCloseTo(1, 12);
  expect(solved.endings.rarer.rate * 6 ** 30).toBeCloseTo(1, 6);
});

test("cards come without replacement", async () => {
  const { metrics } = await once("move 5 from deck to hand\nx = total(hand, ace)", {
    kinds: { card: { params: { ace: 0 } } },
    entities: { ace: { kind: "card", params: { ace: 1 } }, other: { kind: "card" } },
    piles: { deck: { of: "card", start: { ace: 4, other: 48 } }, hand: { of: "card" } },
  });
  expect(metrics.x.values.at(-1)[0]).toBe(4);
  expect(metrics.x.values.at(-1)[1] * 54145).toBeCloseTo(1, 12);
});

test("an outbreak on a ring of four takes 88/27 days", async () => {
  const { metrics } = await solve({
    kinds: {
      town: {
        vars: { sick: "index == 0", next: { record: false } },
        tick: "next = chance(1 - 0.5 ^ count(road, sick))",
      },
    },
    entities: { t: { kind: "town", count: 4 } },
    links: { road: { of: "town", grid: [2, 2] } },
    rules: { late: "each town where next\nsick = 1\nend" },
    endings: { all: { when: "count(town, not sick) == 0" } },
  });
  expect(metrics.ticks.mean).toBeCloseTo(88 / 27, 12);
});

test("an incident with a duration and a cooldown needs few states, however long the run", async () => {
  const solved = await solve({
    vars: { x: 0 },
    incidents: { storm: { chance: 0.25, duration: 3, cooldown: 5, on_resolve: "x += 1" } },
    endings: { twice: { when: "x == 2" } },
  });
  // Four ticks to the first start, four more that it must cool, four to the second, and three for that to pass.
  expect([solved.metrics.ticks.mean.toFixed(9), solved.states < 20]).toEqual(["15.000000000", true]);
});

test("a group starts one of its successes, by weight", async () => {
  const member = (x, weight) => ({ chance: 0.5, group: "g", weight, on_start: `x = ${x}` });
  const { metrics } = await once([], { incidents: { a: member(1, 1), b: member(2, 3) } });
  expect(metrics.x.values).toEqual([
    [0, 0.25],
    [1, 0.25 + 0.25 / 4],
    [2, 0.25 + 0.75 / 4],
  ]);
});

test("gates, conditional metrics and inputs are exact", async () => {
  const gate = (value) => ({ value, min: 0.5 });
  const { gates, metrics, inputs } = await once("x = dice(1, sides)", {
    params: { sides: 0 },
    uncertain: { "params.sides": "2 + 2 * chance(0.5)" },
    metrics: { high: { value: "x", when: "x > 2" }, again: "x + 1d2" },
    gates: {
      a: gate("rate(sides == 2)"),
      b: gate("median(x, sides == 4)"),
      c: gate("sum(x)"),
      d: gate("quantile(x, 0.8) - 3"),
    },
  });
  expect(gates.map(({ value, passed }) => [value, passed])).toEqual([
    [0.5, true],
    [2.5, true],
    [2000, true],
    [0, false],
  ]);
  expect([metrics.high.rate, metrics.high.mean, metrics.again.mean, inputs["params.sides"].mean]).toEqual([
    0.25, 3.5, 3.5, 3,
  ]);
});

test("a failure has its probability and its place", async () => {
  const { endings, errors } = await once("x = 1 / (1d4 - 1)");
  expect([endings.error.rate, errors]).toMatchObject([
    0.25,
    [{ rate: 0.25, tick: 0, message: "division by zero", key: "rules.tick.0" }],
  ]);
});

test.each([
  ["x = normal(0, 1)", {}, /rules.tick.0: normal is a continuous draw.*run/],
  ["x = 1d10000000", {}, /"x = 1d10000000" has too many outcomes/],
  [
    "x = 1d50\ny = 1d3\nz = 1d40",
    { maxStates: 500 },
    /more than 500 states. The values that vary most: x \(51\), z \(\d+\), y \(4\)/,
  ],
])("%j is refused, with the reason", async (tick, options, message) => {
  const body = { run: { max_ticks: 1 }, vars: { x: 0, y: 0, z: 0 }, rules: { tick } };
  await expect(solve(body, options)).rejects.toThrow(message);
});

test("a refusal names the kind whose comings and goings make the states", async () => {
  const body = {
    run: { max_ticks: 6 },
    kinds: { cell: { capacity: 100, tick: "if chance(0.6)\n  spawn cell\nelse\n  remove\nend" } },
    entities: { founder: { kind: "cell" } },
  };
  await expect(solve(body, { maxStates: 2000 })).rejects.toThrow(/vary most: which of the kind cell exist/);
});

test("a game that is far too large is refused long before its states reach the limit", async () => {
  let most = 0;
  const onProgress = ({ solving }) => {
    most = Math.max(most, solving.states);
  };
  await expect(lab.solve(await lab.loadScenario("world/loot"), { onProgress })).rejects.toThrow(
    /than 5,000,000 states/,
  );
  expect(most).toBeLessThan(100_000);
});

test("a long game in few states is exact to its last tick", async () => {
  const { endings, metrics } = await solve({
    run: { max_ticks: 300 },
    vars: { x: 0 },
    rules: { tick: "x = 1d2\nx = 3 if chance(0.01)" },
    endings: { out: { when: "x == 3" } },
  });
  expect(endings.timeout.rate).toBeCloseTo(0.99 ** 300, 13);
  expect(metrics.ticks.mean).toBeCloseTo((1 - 0.99 ** 300) / 0.01, 9);
});
