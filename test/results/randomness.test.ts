// A value that has not varied is exact only if no draw can move it.
import { expect, test } from "vitest";
import { run, world } from "../support/lab.ts";

const RARE = "chance(1e-9)";
const SHOP = {
  run: { max_ticks: 3, runs: 100 },
  params: { rent: 5, tax: 0 },
  vars: { noise: "uniform(0, 1)", paid: 0, prize: 0, copy: 0, guarded: 0, hit: 0, answered: 0 },
  rules: { tick: ["paid += rent", "copy = prize", `prize += ${RARE}`, "if prize > 0", "guarded = 1", "end"] },
  uncertain: { "params.tax": RARE },
  incidents: { fire: { chance: 1e-9, on_start: ["hit = 1"] } },
  decks: { post: { chance: 1e-9 } },
  cards: { letter: { deck: "post", options: { read: { effects: ["answered = 1"] } } } },
  metrics: { taxed: "tax" },
};

async function isExact(value, extra = {}) {
  const [gate] = (await run(world({ ...SHOP, ...extra, gates: { g: { value, min: -1, max: 1e6 } } }))).gates;
  expect(gate.withinNoise).toBe(gate.low === null || gate.high === null);
  return gate.low === gate.value && gate.high === gate.value;
}

test.each(["mean(ticks)", "mean(paid)", "quantile(paid + rent, 0.999)", "sum(paid)"])(
  "%s is exact, though other values are random",
  async (value) => expect(await isExact(value)).toBe(true),
);

test.each(["prize", "copy", "guarded", "hit", "answered", "taxed"])("%s could yet vary", async (name) =>
  expect(await isExact(`mean(${name})`)).toBe(false),
);

test("a sum could vary with the number of runs that have a value", async () => {
  expect(await isExact("sum(rare)", { metrics: { rare: { value: "7", when: "prize == 0" } } })).toBe(false);
});

test.each(["ticks", "paid"])("%s could vary if luck can end a run", async (name) =>
  expect(await isExact(`mean(${name})`, { endings: { rich: { when: "prize > 0" } } })).toBe(false),
);

test("a battle with no luck in it has no open interval", async () => {
  const { metrics } = await run("conflict/iwo-jima", { runs: 20 });
  for (const stats of Object.values(metrics).filter(Boolean)) expect(stats.low).toBe(stats.high);
  expect(Object.values(metrics).filter((stats) => stats?.low === null)).toEqual([]);
});

test.each([
  ["a bound", { vars: { ...SHOP.vars, paid: { start: 0, max: "100 - prize" } } }],
  ["a param that a draw modifies", { rules: { tick: [`rent += ${RARE} for 2`, "paid += rent"] } }],
  ["a decision", { decisions: { refund: { when: "prize > 0", answer: ["paid = 0"] } } }],
  [
    "a started incident",
    { rules: { tick: [`start leak if ${RARE}`] }, incidents: { leak: { on_start: ["paid = 1"] } } },
  ],
  ["a count of cards", { rules: { tick: ["paid = times(letter)"] } }],
  ["a local", { rules: { tick: [`let extra = ${RARE}`, "paid += extra"] } }],
  [
    "the entity that is chosen",
    {
      kinds: { till: { params: { fee: 1 } } },
      entities: { till: { kind: "till", count: 2 } },
      rules: { tick: [`with till[${RARE}]`, "paid += fee", "end"] },
    },
  ],
])("a draw reaches a value through %s", async (_, extra) => expect(await isExact("mean(paid)", extra)).toBe(false));
