import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { refusal, replay, run, world } from "../support/lab.ts";
import { series } from "../support/series.ts";

const once = async (tick, rest) => (await series("x", 1, { vars: { x: 0 }, rules: { tick }, ...rest }))[0];

test("each statement sees the one before", async () => {
  expect(await once(["x = 5", "x += 1", "x *= x", "x -= 6", "x = -1 if x < 0"])).toBe(30);
});

test("a tick runs its phases in order", async () => {
  const mark = (digit) => [`x = x * 10 + ${digit}`];
  const { metrics, ending } = await replay(
    world({
      vars: { x: 0 },
      rules: { start: ["x += 1 over 1"], tick: mark(2), late: mark(7) },
      kinds: { k: { tick: mark(3) } },
      entities: { e: { kind: "k" } },
      incidents: { i: { chance: 1, on_start: mark(4) } },
      decks: { d: { every: 1 } },
      cards: { c: { deck: "d", effects: mark(5) } },
      decisions: { d: { answer: mark(6) } },
      endings: { seen: { when: "x == 1234567 and tick == 0 and ticks == 1" } },
    }),
  );
  expect([ending, metrics.x]).toEqual(["seen", 1234567]);
});

describe("blocks", () => {
  test("if, else if and else take exactly one branch", async () => {
    const tick = ["if tick == 0", "x = 10", "else if tick < 3", "x = 20", "else", "x = 30", "end"];
    expect(await series("x", 4, { vars: { x: 0 }, rules: { tick } })).toEqual([10, 20, 20, 30]);
  });

  test("repeat stops at its count, or before the first pass on which while fails", async () => {
    expect(await once(["repeat 4", "repeat 5", "x += 1", "end", "end"])).toBe(20);
    expect(await once(["repeat 100 while x < 7", "x += 2", "end"])).toBe(8);
    expect(await once(["repeat 0", "x = 1", "end"])).toBe(0);
  });

  test("a let lasts to the end of its block, hides outer names, and can be assigned", async () => {
    expect(await once(["let a = 1", "repeat 3", "a *= 2", "let a = a + 100", "x += a", "end", "x += a"])).toBe(322);
    expect(await refusal(world({ vars: { x: 0 }, rules: { tick: ["if 1", "let a = 1", "end", "x = a"] } }))).toEqual([
      expect.stringContaining('unknown name "a"'),
    ]);
  });
});

describe("vars", () => {
  test("are clamped at every write, to bounds that may be formulas", async () => {
    const body = { params: { most: 10 }, vars: { x: { start: 5, min: 0, max: "most" } } };
    expect(await once(["x += 100", "x -= 3"], body)).toBe(7);
    expect(await once(["x -= 100", "x += 3"], body)).toBe(3);
    expect(await once(["most *= 2 for 1", "x += 100"], body)).toBe(20);
  });

  test("fail on infinity before the clamp can hide it", async () => {
    const { ending } = await replay(world({ vars: { x: { start: 1, max: 9 } }, rules: { tick: ["x = exp(1000)"] } }));
    expect(ending).toBe("error");
  });

  test("start from formulas in whatever order they need", async () => {
    const vars = { a: "b + 1", b: { start: "c * 100", max: "z" }, c: 2, z: "c * 10" };
    expect((await replay(world({ vars }))).start).toEqual({ a: 21, b: 20, c: 2, z: 20 });
    expect(await refusal(world({ vars: { a: "b", b: "a" } }))).toEqual([expect.stringContaining("a -> b -> a")]);
  });

  test("start from other entities' values of the same name", async () => {
    const entities = {
      a: { kind: "k", vars: { x: "entities.b.x * 2" } },
      b: { kind: "k", vars: { x: "y + 1" } },
      c: { kind: "k", vars: { y: "x * 7" } },
    };
    const { start } = await replay(world({ kinds: { k: { vars: { x: 1, y: 4 } } }, entities }));
    expect(start).toMatchObject({ "entities.a.x": 10, "entities.b.x": 5, "entities.c.y": 7 });
  });

  test("stay out of the metrics if not recorded", async () => {
    const { metrics } = await run(world({ vars: { shown: 1, hidden: { start: 1, record: false } } }), { runs: 1 });
    expect(Object.keys(metrics)).toEqual(["shown", "ticks"]);
  });
});

describe("over", () => {
  test("pays a share at the start of each of the next ticks", async () => {
    expect(await series("x", 5, { vars: { x: 0 }, rules: { tick: ["x -= 6 over 3 if tick == 0"] } })).toEqual([
      0, -2, -4, -6, -6,
    ]);
    expect(await series("x", 3, { vars: { x: 0 }, rules: { start: ["x += 6 over 2"] } })).toEqual([3, 6, 6]);
  });

  test("comes to exactly its total, also where several overlap", async () => {
    const whole = fc.integer({ min: -500, max: 500 });
    const spreads = fc.array(fc.tuple(whole, fc.integer({ min: 1, max: 60 }), fc.nat(9)), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(whole, spreads, async (x, all) => {
        const tick = all.map(([amount, ticks, from]) => `x += ${amount} over ${ticks} if tick == ${from}`);
        const values = await series("x", 70, { vars: { x }, rules: { tick } });
        expect(values.at(-1) + 0).toBe(all.reduce((total, [amount]) => total + amount, x));
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("loses what a bound cuts off, and does not pay it later", async () => {
    const rules = { start: ["x += 9 over 3"], late: ["x = 0 if tick == 1"] };
    expect(await series("x", 3, { vars: { x: { max: 4 } }, rules })).toEqual([3, 0, 3]);
  });
});

describe("modifiers", () => {
  const prices = (ticks, tick, price = 10) =>
    series("x", ticks, { params: { price }, vars: { x: 0 }, rules: { tick, late: ["x = price"] } });

  test("last for the rest of this tick and the next n", async () => {
    expect(await prices(5, ["price *= 0.5 for 2 if tick == 1"])).toEqual([10, 5, 5, 5, 10]);
    expect(await prices(2, ["price += 1 for 0 if tick == 0"])).toEqual([11, 10]);
  });

  test("add before they multiply, over a base that a write changes", async () => {
    const tick = ["price *= 2 for 2 if tick == 0", "price -= 3 for 1 if tick == 0", "price += 10 if tick == 1"];
    expect(await prices(4, tick)).toEqual([14, 34, 40, 20]);
  });

  test("restore their parameter exactly, in whatever order they expire", async () => {
    const modifier = fc.tuple(
      fc.constantFrom("+=", "-=", "*="),
      fc.constantFrom(0, 0.1, 0.7, 1e17, 3.3),
      fc.nat(6),
      fc.nat(3),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(modifier, { maxLength: 8 }), async (modifiers) => {
        const tick = modifiers.map(
          ([operator, amount, ticks, from]) => `price ${operator} ${amount} for ${ticks} if tick == ${from}`,
        );
        expect((await prices(11, tick, 0.3)).at(-1)).toBe(0.3);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test("of hundreds of entities on one parameter follow the same formula, and still expire exactly", async () => {
    const tick = [
      "if tick == 0",
      "price += 0.1 for index % 20",
      "price *= 1.01 for index % 20",
      "price *= 0 for 2 if index < 50",
      "end",
    ];
    const body = { params: { price: 0.3 }, vars: { x: 0 }, rules: { late: ["x = price"] } };
    const values = await series("x", 21, {
      ...body,
      kinds: { k: { tick } },
      entities: { e: { kind: "k", count: 400 } },
    });
    expect([values[2], values[20]]).toEqual([0, 0.3]);
    for (let at = 3; at < 20; at++) {
      const active = 20 * (20 - at);
      expect(values[at] / ((0.3 + 0.1 * active) * 1.01 ** active)).toBeCloseTo(1, 11);
    }
  });

  test("and writes to a parameter do not leak into the next run", async () => {
    const body = {
      run: { max_ticks: 2 },
      params: { p: 1 },
      rules: { tick: ["p += 1", "p *= 2 for 9"] },
      metrics: { last: "p" },
    };
    expect((await run(world(body), { runs: 100 })).metrics.last).toMatchObject({ min: 12, max: 12 });
  });
});

test("too many pending effects end the run in error, and none is dropped", async () => {
  const body = (max_effects) =>
    world({ run: { max_ticks: 50, max_effects }, vars: { x: 0 }, rules: { tick: ["x += 10 over 10"] } });
  expect((await replay(body(9))).error).toMatchObject({
    tick: 9,
    formula: "x += 10 over 10",
    message: expect.stringContaining("run.max_effects"),
  });
  expect((await replay(body(10))).metrics.x).toBe(445);
});

test("a decision runs its answer when due, and holds what it sets to its range", async () => {
  const decisions = { budget: { when: "tick % 2 == 1", sets: { "params.spend": [0, 25] }, answer: ["spend += 10"] } };
  const body = { params: { spend: 0 }, vars: { x: 0 }, decisions, rules: { late: ["x = spend"] } };
  expect(await series("x", 7, body)).toEqual([0, 10, 10, 20, 20, 25, 25]);
});
