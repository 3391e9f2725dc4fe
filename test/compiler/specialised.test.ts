// A specialised build gives the general one's bits, or gives up.

import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { playBatch } from "../../src/engine/batch.ts";
import { columnOf, playChunk } from "../../src/engine/chunk.ts";
import { createJob } from "../../src/engine/job.ts";
import { tryChunk } from "../../src/engine/runner.ts";
import { SPECIALISING } from "../../src/engine/specialiser.ts";
import { variantJob, withNumbers } from "../../src/engine/variants.ts";
import { Column } from "../../src/generated/layout.ts";
import { bothBuilds, outcomeOf } from "../support/both-builds.ts";
import { uniformAt } from "../support/chacha.ts";
import { host, loaded, run, world } from "../support/lab.ts";
import { randomWorlds } from "../support/random-worlds.ts";

const usual = { ...SPECIALISING };
afterEach(() => {
  Object.assign(SPECIALISING, usual);
  vi.restoreAllMocks();
});
const never = () => Object.assign(SPECIALISING, { milliseconds: Infinity, leafSteps: Infinity });
const always = () => Object.assign(SPECIALISING, { milliseconds: 0, warmMilliseconds: 0, leafSteps: 0 });

test("in any world it ends each run as the general build does, and gives up only on one that fails", async () => {
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(
      randomWorlds,
      fc.boolean(),
      fc.constantFrom(false, false, true),
      async (source, mayGuess, isLoose) => {
        const [general, specialised] = await bothBuilds(source, { mayGuess, isLoose });
        for (const [first, runs] of [
          [0, 3],
          [3, 1],
          [9, 2],
          [6, 1],
        ]) {
          const [expected, found] = [playChunk(general, first, runs), tryChunk(specialised, first, runs)];
          if (found || !mayGuess) expect(expected.faults.length === 0).toBe(found !== undefined);
          if (!found) continue;
          expect(outcomeOf(found)).toEqual(outcomeOf(expected));
          compared++;
        }
      },
    ),
    { seed: 1, numRuns: 50, endOnFailure: true },
  );
  expect(compared).toBeGreaterThan(150);
});

const PRESETS = [
  "board-game",
  "boss-fight",
  "deckbuilder",
  "duel-deck",
  "encounter",
  "loot",
  "pig",
  "resort",
  "starter",
  "tower-defence",
];

test.each(PRESETS)("world/%s never gives up, and has the same runs", async (name) => {
  const [general, specialised] = await bothBuilds(`world/${name}`);
  const found = playChunk(specialised, 5, 40);
  expect(found.faults).toEqual([]);
  expect(outcomeOf(found)).toEqual(outcomeOf(playChunk(general, 5, 40)));
});

test.each([3, 70, 600])(
  "each of %i entities reads its own words from a tape, in every run and block",
  async (count) => {
    const [, specialised] = await bothBuilds(
      world({
        run: { max_ticks: 40 },
        kinds: { die: { vars: { sum: 0 }, tick: "sum += uniform(0, 1)" } },
        entities: { die: { kind: "die", count } },
        metrics: { last: `die[${count - 1}].sum` },
      }),
    );
    const label = `kinds.die.tick:sum@die_${count - 1}`;
    const sumOf = (index) =>
      Array.from({ length: 40 }, (_, tick) => uniformAt(1, label, index, tick + 1)).reduce((a, b) => a + b);
    for (const first of [13, 3])
      expect([...columnOf(playChunk(specialised, first, 11), Column.FirstMetric)]).toEqual(
        Array.from({ length: 11 }, (_, run) => sumOf(first + run)),
      );
  },
);

/** Its chunks, and how many builds were made for them. */
async function played(compiled, numbers = {}, runs = 640) {
  const job = variantJob(await createJob(compiled, "1"), withNumbers(compiled, numbers));
  const compiling = vi.spyOn(WebAssembly, "compile");
  compiling.mockClear();
  const chunks = [];
  for await (const chunk of playBatch(host, job, compiled, { runs })) chunks.push(chunk);
  const metric = chunks.flatMap((chunk) => [...columnOf(chunk, Column.FirstMetric)]);
  return { metric, builds: compiling.mock.calls.length, replays: chunks.filter(({ isReplayed }) => isReplayed).length };
}

const saver = (tick) => world({ run: { max_ticks: 40 }, params: { wage: 2 }, vars: { gold: 1 }, rules: { tick } });

test("a short batch is not specialised", async () => {
  expect((await played((await loaded(saver("gold += wage"))).compiled)).builds).toBe(0);
});

test("a whole number that outgrows the guess is played again, and the next build does not guess", async () => {
  always();
  const { metric, builds, replays } = await played((await loaded(saver("gold *= wage"))).compiled);
  expect([new Set(metric), builds, replays]).toEqual([new Set([2 ** 40]), 2, 1]);
});

test("a study's numbers are not taken from an earlier build, and do not need one each", async () => {
  always();
  const { compiled } = await loaded(saver("gold += wage"));
  const found = [];
  for (const wage of [2, 3, 7, 0, 2.5, 0.25, 9]) {
    const { metric, builds } = await played(compiled, { "params.wage": wage }, 64);
    expect(new Set(metric)).toEqual(new Set([1 + 40 * wage]));
    found.push(builds);
  }
  expect(found).toEqual([1, 1, 0, 0, 1, 0, 0]);
});

test.each([
  ["a division by zero", saver("gold += 1 / (1d200 - 1)")],
  [
    "a full queue",
    world({ run: { max_ticks: 3, max_effects: 2 }, incidents: { a: {} }, rules: { tick: "repeat 1d3\nstart a\nend" } }),
  ],
  [
    "a pile that outgrows its totals",
    world({
      run: { max_ticks: 2 },
      kinds: { card: {} },
      entities: { card: { kind: "card", count: 6 } },
      piles: { a: { of: "card", start: 5000 }, b: { of: "card", start: 5000 } },
      rules: { tick: "move all from a to b\nmove 1 from b to a" },
      metrics: { top: "highest(a, index)" },
    }),
  ],
  [
    "a gate whose number outgrows the guess",
    world({
      run: { max_ticks: 2 },
      vars: { gold: { start: 1e12, record: false } },
      gates: { rich: { value: "mean(round(gold))", min: 0 } },
    }),
  ],
  ["a formula of a great many terms", saver(`gold = max(${Array(1900).fill("gold").join(",")})`)],
])("with %s, a batch has the same result as without a specialised build", async (_, source) => {
  never();
  const expected = await run(source, { runs: 200 });
  always();
  expect(await run(source, { runs: 200 })).toEqual(expected);
});
