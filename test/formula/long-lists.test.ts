import { expect, test } from "vitest";
import { MAX_LOCALS } from "../../src/formula/routine.ts";
import { Unit } from "../../src/formula/unit.ts";
import { F64 } from "../../src/formula/wasm/code.ts";
import { replay, run, world } from "../support/lab.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("a function has a bounded number of locals, however many it asks for", () => {
  const unit = new Unit(true);
  let locals = [];
  unit.define({ path: [] }, (routine) => {
    times(9000, () => routine.local(F64));
    locals = routine.locals;
    return [];
  });
  unit.flush();
  expect(locals).toHaveLength(MAX_LOCALS);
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
