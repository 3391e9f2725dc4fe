// A batch has the optimiser, loops written out or in pairs, a start that is played once, and blocks of random words that
// its runs share. The replays here have none of these.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { uniformAt } from "../support/chacha.ts";
import { columns, lab, run, world } from "../support/lab.ts";

const optimiser = vi.hoisted(() => ({ isOn: true }));
vi.mock("../../src/compiler/emit/pairs.ts", async (original) => {
  const pairs = await original();
  return { ...pairs, takesPairs: (out, loop) => optimiser.isOn && pairs.takesPairs(out, loop) };
});
vi.mock("../../src/compiler/passes/optimise.ts", async (original) => {
  const { optimised } = await original();
  return { optimised: (body) => (optimiser.isOn ? optimised(body) : body) };
});

const VALUES = [
  "1d6",
  "2d4 - 5",
  "hp % 3",
  "(tick - 2) % 4",
  "if(hp != 3, 6 / (hp - 3), 0)",
  "12 / (hp - 1)",
  "if(chance(0.03), big * big, 1) * big / big",
  "count(unit, hp > 2 and (index != 1 or not active(sick)))",
  "lowest(unit, 10 / hp, hp > 0)",
  "highest(unit, hp % 4)",
  "highest(deck, 6 / worth, worth < 2)",
  "count(hand, worth > 1) + total(hand, worth)",
  "pick(unit, hp - 2)",
  "pick(hp, 0, 2)",
  "lowest(unit, if(index == 1, -hp, min(hp, 3)), not hp > 7)",
  "count(unit, 1 / (hp - 2) > 0) + count(deck, index != 1 or worth > hp)",
  "pick(unit, (hp > 3) * 5 / hp)",
  "lookup(steps, hp, hp + 1)",
  "max(min(hp, 4), uniform(0, 3))",
  "count(pet) + power",
];
const value = fc.constantFrom(...VALUES);
const statement = fc.oneof(
  value.map((x) => `hp += ${x}`),
  value.map((x) => `hp = ${x}`),
  fc.tuple(value, value).map(([x, y]) => `score += ${x} if hp > 2 and ${y} > 1`),
  fc
    .tuple(value, value)
    .map(([x, y]) => `if hp > 0\nlet n = hp > 3\nn = ${x} if chance(0.5)\nscore += n * (${y})\nend`),
  fc.constantFrom(
    "start sick if chance(0.4)",
    "start sick in 2",
    "resolve sick if hp > 5",
    "power += 1 for 2",
    "score += 6 over 3",
    "move 1 from deck to hand",
    "move 1 from hand to deck where worth > 1",
    "spawn pet if count(pet) < 4",
    "if hp > 0\nlet other = 1d4 - 1\nother = none if other == 3 and chance(0.9)\nunit[other].hp -= 1\nend",
    "repeat 9 while hp < 7 and score < 50\nhp += 1d3\nend",
  ),
);
const script = fc.array(statement, { minLength: 1, maxLength: 4 }).map((lines) => lines.join("\n"));

const game = (tick, onTick, start) =>
  world({
    run: { max_ticks: 9 },
    params: { big: 1e200 },
    vars: { score: 0 },
    tables: {
      steps: [
        [2, 5],
        [4, 1],
      ],
    },
    kinds: {
      card: { params: { worth: 1 } },
      pet: { capacity: 4, tick: "score += 1\nremove if chance(0.3)" },
      unit: { params: { cap: 9, power: 1 }, vars: { hp: { start, min: 0, max: "cap" } }, tick },
    },
    entities: {
      high: { kind: "card", params: { worth: 3 } },
      low: { kind: "card" },
      nil: { kind: "card", params: { worth: 0 } },
      unit: { kind: "unit", count: 3 },
    },
    piles: { deck: { of: "card", start: { high: 2, low: 3 } }, hand: { of: "card" } },
    incidents: {
      sick: { scope: "unit", chance: 0.04, duration: 3, until: "hp == 9", on_tick: onTick },
      boom: { chance: 0.3, duration: 2, on_resolve: "score += 1" },
    },
    rules: { late: "score -= 1" },
    endings: { rich: { when: "score > 40" }, spent: { when: "count(unit, hp > 0) == 0" } },
    metrics: { health: "total(unit, hp * (index + 1))", best: "peak(score)", ill: "times(sick)" },
  });

test("each run of a batch ends as its plain replay does", async () => {
  await fc.assert(
    fc.asyncProperty(script, script, fc.constantFrom(4, "2 + index", "1d6"), async (tick, onTick, start) => {
      const source = game(tick, onTick, start);
      optimiser.isOn = true;
      const batch = await columns(source, { runs: 10 });
      const scenario = await lab.loadScenario(source);
      optimiser.isOn = false;
      for (const index of [1, 9]) {
        const { ending, metrics } = await lab.replay(scenario, { run: index });
        const names = Object.keys(metrics);
        expect([batch.ending[index], ...names.map((name) => batch[name][index])]).toEqual([
          ending,
          ...names.map((name) => metrics[name] ?? NaN),
        ]);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
  optimiser.isOn = true;
});

test("a value that is worked out ahead of its condition fails only if that holds", async () => {
  const faultOf = async (x) => {
    const scenario = world({ run: { max_ticks: 1 }, params: { x }, metrics: { y: "if(x > 0, 1 / (x * (x - 1)), 5)" } });
    return (await run(scenario, { runs: 1 })).endings.error?.count ?? 0;
  };
  expect([await faultOf(0), await faultOf(1), await faultOf(2)]).toEqual([0, 1, 0]);
});

test.each([3, 70, 600])("each of %i entities reads its own stream, in every run and window", async (count) => {
  const { last } = await columns(
    world({
      run: { max_ticks: 70 },
      kinds: { die: { vars: { sum: 0 }, tick: "sum += uniform(0, 1)" } },
      entities: { die: { kind: "die", count } },
      metrics: { last: `die[${count - 1}].sum` },
    }),
    { runs: 6, seed: 2 },
  );
  const label = `kinds.die.tick:sum@die_${count - 1}`;
  const words = (index) => Array.from({ length: 70 }, (_, tick) => uniformAt(2, label, index, tick + 1));
  expect(last).toEqual([0, 1, 2, 3, 4, 5].map((index) => words(index).reduce((sum, u) => sum + u)));
});
