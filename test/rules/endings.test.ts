import { describe, expect, test } from "vitest";
import { expectRate } from "../support/fit.ts";
import { columns, refusal, replay, run, world } from "../support/lab.ts";

const holds = (rest) => ({ when: "tick == 2", ...rest });

test.each([
  ["the highest priority wins", { a: holds(), b: holds({ priority: 0.5 }), c: holds({ priority: -1 }) }, "b"],
  ["a tie at the top is a draw", { a: holds(), b: holds(), c: holds({ priority: -1 }) }, "draw"],
  ["a tie below the top is not", { a: holds(), b: holds(), c: holds({ priority: 1 }) }, "c"],
  ["a tie with one winner goes to the lower id", { z: holds({ winner: "blue" }), y: holds({ winner: "blue" }) }, "y"],
  [
    "a tie between winners is a draw",
    { a: holds({ winner: "blue" }), b: holds({ winner: "red" }), c: holds({ winner: "blue" }) },
    "draw",
  ],
  ["an ending on the last tick beats the timeout", { a: holds() }, "a"],
  ["a dropped ending never holds", { a: holds({ enabled: false }) }, "timeout"],
])("%s", async (_, endings, ending) => {
  expect(await replay(world({ run: { max_ticks: 3 }, endings }))).toMatchObject({ ending, metrics: { ticks: 3 } });
});

test("every ending is listed, also at count 0", async () => {
  const { endings } = await run(world({ endings: { won: { when: "true" }, lost: { when: "false" } } }), { runs: 20 });
  expect(Object.keys(endings).sort()).toEqual(["draw", "error", "lost", "timeout", "won"]);
  // Wilson's interval for 0 of 20, from Newcombe (1998).
  expect(endings.lost).toEqual({ count: 0, rate: 0, low: 0, high: expect.closeTo(0.1611, 4), ticks: null });
});

test("timeouts bring a warning only where the scenario has endings of its own", async () => {
  expect((await run(world({ endings: { won: { when: "false" } } }), { runs: 5 })).warnings).toEqual([
    expect.stringContaining("5 of 5 runs timed out"),
  ]);
  expect((await run(world({}), { runs: 5 })).warnings).toEqual([]);
});

test("a built-in ending's id and an unknown winner are refused", async () => {
  const body = {
    kinds: { side: {} },
    entities: { blue: { kind: "side" } },
    endings: { draw: holds(), won: holds({ winner: "bleu" }) },
  };
  expect(await refusal(world(body))).toEqual([
    expect.stringContaining("built-in"),
    expect.stringContaining('did you mean "blue"?'),
  ]);
});

describe("a run that fails", () => {
  const FRAGILE = world(`run.max_ticks = 4
vars = { luck = 1, x = 0 }
rules.tick = [
  "luck = dice(1, 10) - 1",
  "x += 1 / luck",
]`);

  test("stops alone, is left out of the metrics, and is named with its formula and tick", async () => {
    const [result, rows] = [await run(FRAGILE), await columns(FRAGILE)];
    const { count } = result.endings.error;
    expectRate(count, 1000, 1 - 0.9 ** 4);
    expect(result.metrics.x.n).toBe(1000 - count);
    expect(rows.x.map(Number.isNaN)).toEqual(rows.ending.map((ending) => ending === "error"));

    const first = rows.ending.indexOf("error");
    const { frames, error } = await replay(FRAGILE, { run: first });
    const tick = frames.findIndex((frame) => frame.luck === 0);
    const place = { file: "test.toml", line: 7, column: 3, key: "rules.tick.1" };
    expect(error).toEqual({
      run: first,
      tick,
      formula: "x += 1 / luck",
      entity: null,
      message: "division by zero",
      ...place,
    });
    expect(result.errors).toEqual([{ count, ...error }]);
  });

  test("leaves the runs after it as they would have been", async () => {
    const [fragile, sturdy] = [
      await columns(FRAGILE),
      await columns(FRAGILE, { set: { "rules.tick.1": "x += 1 / max(luck, 1)" } }),
    ];
    const survivors = (rows) => rows.x.filter((_, index) => fragile.ending[index] !== "error");
    expect(survivors(fragile)).toEqual(survivors(sturdy));
  });

  test("names the entity, and tick -1 before the first tick", async () => {
    const kinds = { k: { vars: { v: "1 / (index - 1)" } } };
    expect((await replay(world({ kinds, entities: { e: { kind: "k", count: 3 } } }))).error).toMatchObject({
      entity: "e_1",
      tick: -1,
    });
  });
});

test("a metric is missing where its when fails, and is then not evaluated", async () => {
  const body = {
    run: { max_ticks: 1 },
    vars: { n: "chance(0.5)" },
    metrics: { inverse: { value: "1 / n", when: "n" }, never: { value: 1, when: false } },
  };
  const { metrics, errors } = await run(world(body));
  expect(metrics.inverse).toMatchObject({ n: metrics.n.mean * 1000, mean: 1 });
  expect([metrics.never, errors]).toEqual([null, []]);
});
