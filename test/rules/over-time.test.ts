import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { naturally } from "../../src/common/natural-order.ts";
import { atLeastTable } from "../../src/report/charts/at-least.ts";
import { surveyBatch } from "../../src/report/charts/data/survey.ts";
import { measuresOf } from "../../src/report/charts/measure.ts";
import { columns, host, lab, loaded, refusal, replay, run, world } from "../support/lab.ts";

const WALK = { vars: { x: 0 }, rules: { tick: ["x += if(chance(0.5), 1, -1)"] } };
const walk = (rest, ticks = 10) => world({ run: { runs: 4000, max_ticks: ticks }, ...WALK, ...rest });
/** `x` is 5 at the start, and then 6, 8, 5, 1. */
const fixed = (rest) =>
  world({
    run: { runs: 2, max_ticks: 4 },
    params: { horizon: 2 },
    vars: { x: 0 },
    tables: { moves: [1, 2, -3, -4].map((move, tick) => [tick, move]) },
    rules: { start: ["x = 5"], tick: ["x += 100"], late: ["x += lookup(moves, tick) - 100"] },
    ...rest,
  });
const SQUARES = {
  kinds: { square: { vars: { n: 0 }, tick: ["n = (n + 1) % (index + 2)"] } },
  entities: { sq: { kind: "square", count: 11 } },
};
const expectNear = ({ mean, sd, n }, exact) => expect(Math.abs(mean - exact)).toBeLessThan((4 * sd) / Math.sqrt(n));

describe("first, at, peak and trough", () => {
  test.for([
    ["first(x > 7)", 2],
    ["first(x == 5)", 3],
    ["first(x > 50)", null],
    ["at(0, x)", 5],
    ["at(horizon, x)", 8],
    ["at(4, x + ticks)", 5],
    ["at(5, x)", null],
    ["peak(x) - trough(x)", 7],
    ["peak(-x)", -1],
    ["trough(if(ticks < 3, x, 9))", 6],
  ])("%s is %s", async ([m, expected]) => {
    const scenario = await lab.loadScenario(fixed({ metrics: { m } }));
    expect([(await lab.replay(scenario)).metrics.m, scenario.warnings]).toEqual([expected, []]);
  });

  test("fit the reflection principle, and a geometric wait", async () => {
    const { metrics } = await run(walk({ metrics: { high: "peak(x) >= 2", square: "at(6, x) ^ 2" } }));
    // P(max ≥ 2) = P(S ≥ 2) + P(S > 2), over ten steps.
    expectNear(metrics.high, (386 + 176) / 1024);
    expectNear(metrics.square, 6);
    expectNear((await run(walk({ metrics: { six: "first(dice(1, 6) == 6)" } }, 100))).metrics.six, 6);
  });

  test("equal the vars that would track them by hand, run for run", async () => {
    const late = ["top = max(top, x)", "when = tick + 1 if when == 0 and x == -2"];
    const all = await columns(
      walk({
        vars: { x: 0, top: -99, when: 0 },
        rules: { ...WALK.rules, late },
        metrics: { a: "peak(x)", b: "first(x == -2)" },
      }),
    );
    expect(all.a).toEqual(all.top);
    expect(all.b.map((tick) => tick || 0)).toEqual(all.when);
  });

  test("follow each entity inside a total", async () => {
    const metrics = { tops: "total(square, peak(n))", together: "peak(total(square, n))" };
    expect((await replay(fixed({ ...SQUARES, metrics }))).metrics).toMatchObject({
      tops: 1 + 2 + 3 + 8 * 4,
      together: 33,
    });
  });

  test("cover piles and links", async () => {
    const { metrics } = await replay(
      fixed({
        ...SQUARES,
        piles: { deck: { of: "square", start: 1 }, hand: { of: "square" } },
        links: { road: { of: "square", grid: [11, 1] } },
        rules: { tick: ["move 3 from deck to hand"] },
        metrics: {
          empty: "first(count(deck) == 0)",
          held: "at(2, count(hand))",
          near: { each: "square", value: "peak(total(road, n))" },
        },
      }),
    );
    expect(metrics).toMatchObject({ empty: 4, held: 6, "near.sq_0": 2, "near.sq_5": 8 });
  });

  test("in a gate or a command's formula, change no run, even where they fail", async () => {
    const gates = { top: { value: "mean(peak(x))", min: 8 }, broken: { value: "mean(trough(1 / (x - 8)))", min: 0 } };
    const [plain, gated] = await Promise.all([run(fixed({})), run(fixed({ gates }))]);
    expect([gated.digest, gated.gates.map(({ value }) => value)]).toEqual([plain.digest, [null, 8]]);
    const { frames } = await replay(walk({}), { where: "peak(x) == 4 and x == 0" });
    expect(Math.max(...frames.map(({ x }) => x))).toBe(4);
  });

  test("are exact where no draw reaches them", async () => {
    const { metrics } = await run(walk({ metrics: { sure: "peak(ticks)", rare: "peak(x > 99)" } }), { runs: 10 });
    expect([metrics.sure.low, metrics.sure.high]).toEqual([10, 10]);
    expect(metrics.rare.high).not.toBe(0);
  });

  test("survive a save", async () => {
    const scenario = await lab.loadScenario(
      fixed({
        ...SQUARES,
        metrics: { top: "peak(x)", last: "first(x == 1)", n: { each: "square", value: "peak(n)" } },
      }),
    );
    const game = await lab.play(scenario);
    game.step(3);
    const restored = await lab.play(scenario, { save: JSON.parse(JSON.stringify(game.save())) });
    restored.step();
    expect([restored.metrics, restored.repairs]).toMatchObject([{ top: 8, last: 4, "n.sq_0": 1, "n.sq_2": 3 }, []]);
  });

  test("work inside a function, whose argument must not depend on how the run goes", async () => {
    const functions = { time_to: { args: ["n"], value: "first(x >= n)" } };
    const scenario = await lab.loadScenario(
      fixed({ functions, metrics: { a: "time_to(6)", b: "time_to(horizon + 5)" } }),
    );
    const game = await lab.play(scenario);
    game.step(3);
    const restored = await lab.play(scenario, { save: game.save() });
    restored.step();
    expect(restored.metrics).toMatchObject({ a: 1, b: 2 });
    expect((await refusal(fixed({ functions, metrics: { a: "time_to(x)" } })))[0]).toContain(
      "must be a number or a param",
    );
  });

  test("follow an entity that a function is given, and fail on none", async () => {
    const given = (m) =>
      replay(fixed({ ...SQUARES, functions: { top: { args: ["s"], value: "peak(s.n)" } }, metrics: { m } }));
    expect((await given("top(square[horizon])")).metrics.m).toBe(3);
    expect((await given("top(square[none])")).error.message).toContain("an index named no entity");
  });

  test("leave those names to vars", async () => {
    const source = fixed({ vars: { x: 0, first: 1, at: 2, peak: 3 }, metrics: { m: "first + at + peak(peak)" } });
    expect((await replay(source)).metrics.m).toBe(6);
  });
});

describe("a metric for each entity", () => {
  const metrics = { top: { each: "square", value: "peak(n) + if(index == 2, chance(0.5), 0)", when: "index != 1" } };

  test("has a column for each, which a gate can read", async () => {
    const result = await run(fixed({ ...SQUARES, metrics, gates: { g: { value: "mean(top.sq_10)", min: 4 } } }));
    expect([result.metrics["top.sq_0"].mean, result.metrics["top.sq_1"], result.gates[0].value]).toEqual([1, null, 4]);
  });

  test("keeps its order in results, and is sorted naturally for people", async () => {
    const survey = await surveyBatch(host, await loaded(fixed({ ...SQUARES, metrics })), { runs: 2, seed: "1" });
    expect(Object.keys(survey.result.metrics).slice(2, 5)).toEqual(["top.sq_1", "top.sq_10", "top.sq_2"]);
    expect(
      measuresOf({ survey })
        .slice(1, 12)
        .map(({ name }) => name),
    ).toEqual([...Array(11).keys()].map((n) => `top.sq_${n}`));
  });
});

test("natural order follows the numbers in names", () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(), (a, b) => naturally(`sq${a}.hp`, `sq${b}.hp`) === Math.sign(a - b)),
    { seed: 1 },
  );
});

describe("a condition in a gate", () => {
  const dice = (gates) =>
    world({
      run: { runs: 300, max_ticks: 1 },
      vars: {
        a: "dice(1, 6)",
        b: "dice(1, 6)",
        other: { of: ["foe", "party"] },
        side: { start: "a > 4", of: ["party", "foe"] },
      },
      metrics: { among: { value: "a + b", when: "a > 4" } },
      gates: Object.fromEntries(gates.map((value, index) => [`g${index}`, { value, min: 0 }])),
    });

  test.for([
    ["mean(a + b, side == 'foe')", "mean(among)"],
    ["sum(a + b, a > 4)", "sum(among)"],
    ["median(a + b, a > 4)", "median(among)"],
    ["quantile(a + b, 0.9, a > 4)", "quantile(among, 0.9)"],
    ["rate(a + b > 9, a > 4)", "rate(among > 9)"],
  ])("%s is %s", async (formulas) => {
    const [{ id, ...conditional }, plain] = (await run(dice(formulas))).gates;
    expect(plain).toMatchObject(conditional);
  });

  test("gives intervals that hold the exact value 95% of the time", async () => {
    const exact = {
      "rate(a + b > 9, a > 4)": 5 / 12,
      "mean(a + b, a > 4) - mean(a + b, b < 3)": 4,
      "sum(b, a == 6)": 175,
    };
    const scenario = await lab.loadScenario(dice(Object.keys(exact)));
    const covered = [0, 0, 0];
    for (let seed = 0; seed < 150; seed++) {
      for (const [index, { low, high }] of (await lab.run(scenario, { seed })).gates.entries())
        covered[index] += +(low <= Object.values(exact)[index] && Object.values(exact)[index] <= high);
    }
    for (const count of covered) expect(count).toBeGreaterThanOrEqual(135);
    expect(Math.min(...covered)).toBeLessThan(150);
  });
});

test("the at-least table of two dice", async () => {
  const scenario = await loaded(world({ run: { max_ticks: 1 }, vars: { roll: "dice(2, 6)", real: "uniform(0, 9)" } }));
  const survey = await surveyBatch(host, scenario, { runs: 20_000, seed: "1" });
  const { rows } = atLeastTable({ survey }, { group: "metrics", name: "roll" });
  expect(rows.map(([value]) => +value)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  for (const [index, ways] of [36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1].entries())
    expect(Math.abs(parseFloat(rows[index][1]) - (100 * ways) / 36)).toBeLessThan(1.2);
  expect(atLeastTable({ survey }, { group: "metrics", name: "real" })).toBeUndefined();
});

describe("a card's copies", () => {
  const deck = (order, ticks) =>
    world({
      run: { runs: 2000, max_ticks: ticks },
      vars: { a: 0, b: 0 },
      decks: { d: { every: 1, order } },
      cards: {
        a: { deck: "d", copies: 3, effects: ["a += 1"] },
        b: { deck: "d", effects: ["b += 1"] },
        c: { deck: "d", copies: 0 },
      },
      metrics: { wait: "first(b > 0)" },
    });

  test("come exactly that often in each rotation, in a shuffled order", async () => {
    const { metrics } = await run(deck("rotation", 12));
    expect([metrics.a.min, metrics.a.max, metrics.b.min, metrics.b.max]).toEqual([9, 9, 3, 3]);
    expectNear(metrics.wait, 2.5);
  });

  test("multiply its weight in a deck that does not rotate", async () => {
    expectNear((await run(deck("weighted", 12))).metrics.a, 9);
  });

  test("are counted across a save", async () => {
    const scenario = await lab.loadScenario(deck("rotation", 8));
    let game = await lab.play(scenario);
    while (!game.ending) {
      game.step(1);
      game = await lab.play(scenario, { save: game.save() });
    }
    expect(game.metrics).toEqual((await lab.replay(scenario)).metrics);
    expect(game.metrics.a).toBe(6);
  });
});

test.for([
  [
    { endings: { e: { when: "peak(x) > 3" } } },
    "peak works only in metrics and gates; in a rule, keep the value in a var",
  ],
  [{ metrics: { m: "at(x, 3)" } }, "the number of ticks comes first; write at(3, ...)"],
  [{ metrics: { m: "first(x == peak(x))" } }, "peak is known only once the run has ended"],
  [{ metrics: { m: "peak(square, n)" } }, "write peak(total(square, ...)), or total(square, peak(...))"],
  [
    { metrics: { k: "x" }, gates: { g: { value: "mean(peak(k))", min: 0 } } },
    '"k" is a metric, which has a value only once',
  ],
  [{ gates: { g: { value: "peak(x)", min: 0 } } }, "write mean(peak(...))"],
  [{ gates: { g: { value: "mean(square, n)", min: 0 } } }, "write mean(average(square, ...))"],
  [{ gates: { g: { value: "median(x, 0.9)", min: 0 } } }, "write quantile(x, q)"],
  [
    { metrics: { m: { each: "squares", value: "n" } } },
    'metrics.m.each: unknown kind "squares"; did you mean "square"?',
  ],
  [
    { metrics: { m: { each: "square", value: "n" } }, gates: { g: { value: "mean(m)", min: 0 } } },
    "name one, such as m.sq_0",
  ],
  [{ decks: { d: { every: 1 } }, cards: { c: { deck: "d", once: true, copies: 2 } } }, "no use for more copies"],
])("%j is refused", async ([rest, message]) => {
  const [line] = await refusal(fixed({ ...SQUARES, ...rest }));
  expect(line).toMatch(/^test\.json:1:\d+: /);
  expect(line).toContain(message);
});
