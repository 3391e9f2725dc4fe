import { expect, test } from "vitest";
import { MAX_LOCALS } from "../../src/compiler/emit/function.ts";
import { loaded, replay, run, world } from "../support/lab.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("a function has a bounded number of locals, however many it asks for", async () => {
  const tick = times(9000, (index) => `let a${index} = 0.5`);
  const { formulas } = (await loaded(world({ rules: { tick } }))).compiled;
  // Each local of a function is declared as "one f64", after two that every function has.
  const declarations = Buffer.from(formulas)
    .toString("hex")
    .match(/(017c){10,}/g);
  expect(declarations.map(({ length }) => length / 4)).toEqual([MAX_LOCALS - 2]);
});

test("lets, loops and draws past that bound keep their values, in a batch and in a replay", async () => {
  const count = 3 * MAX_LOCALS;
  const tick = [
    ...times(count, (index) => `let a${index} = ${index}`),
    ...times(count, (index) => `sum += a${index}`),
    ...["repeat 5", "heads += 1 if chance(1)", "end", "pips += total(die, dice(1, 1))"],
  ];
  const scenario = world({
    run: { max_ticks: 2 },
    vars: { sum: 0, heads: 0, pips: 0 },
    kinds: { die: {} },
    entities: { die: { kind: "die", count: 3 } },
    rules: { tick },
    metrics: { s: "sum", h: "heads", p: "pips" },
  });
  const expected = { s: count * (count - 1), h: 10, p: 6 };
  expect((await replay(scenario)).metrics).toMatchObject(expected);
  const { metrics } = await run(scenario, { runs: 3 });
  expect({ s: metrics.s.mean, h: metrics.h.mean, p: metrics.p.mean }).toEqual(expected);
});
