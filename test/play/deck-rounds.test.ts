// A deck too large for every card to have all its trials.
import { expect, test } from "vitest";
import { deckReport } from "../../src/analysis/deck/report.ts";
import { Rounds } from "../../src/analysis/deck/rounds.ts";
import { columnOf } from "../../src/engine/chunk.ts";
import { Instance } from "../../src/engine/instance.ts";
import { createJob } from "../../src/engine/job.ts";
import { tryAnswers } from "../../src/engine/trials.ts";
import { Column } from "../../src/generated/layout.ts";
import { signTail } from "../../src/stats/signs.ts";
import { cliJson, folder } from "../support/cli.ts";
import { expectCounts } from "../support/fit.ts";
import { lab, loaded, world } from "../support/lab.ts";
import { plain } from "./support.ts";

test("the sign test gives the binomial's tail", () => {
  expect([signTail(0, 0), signTail(0, 5), signTail(1, 0)]).toEqual([1, 1, 0.5]);
  expect(signTail(2, 1)).toBeCloseTo(0.5, 15);
  expect(signTail(8, 2)).toBeCloseTo(56 / 1024, 15);
  expect(signTail(20, 0) * 2 ** 20).toBeCloseTo(1, 10);
  expect(signTail(60, 40)).toBeCloseTo(0.028444, 6);
  expect(signTail(5000, 5000)).toBeCloseTo(0.50399, 5);
});

const deckOf = (length, once = false) => Array(length).fill({ answers: 2, once });

test("a small deck, or one with a number of forks, has one round, in the batch's own runs", () => {
  const single = [new Rounds(deckOf(20, true), 5000), new Rounds(deckOf(900), 1000, 50), new Rounds([], 10)];
  expect(single.map(({ draws }) => draws)).toEqual([[1000], [50], [10]]);
  expect(single.some(({ hasOwnRuns }) => hasOwnRuns)).toBe(false);
  expect(new Rounds(deckOf(900), 1000).draws).toEqual([8, 16, 32, 64]);
  expect(new Rounds(deckOf(900, true), 1000).draws).toEqual([14, 28, 56, 112]);
});

// A third of the cards have no effect, a third a slight one, and a third a plain one.
const effectOf = (card) => [0, 0.6, 6][card % 3];
const CARDS = [...Array(450).keys()];
const large = (rule) =>
  [
    "run = { max_ticks = 20, runs = 3000 }\nvars.gold = 0\ndecks.day.every = 1",
    ...CARDS.map(
      (card) =>
        `cards.c${card} = { deck = "day", ${rule}, options.no = {}, options.yes.effects = ["gold += normal(${effectOf(card)}, 1)"] }`,
    ),
  ].join("\n");
const trialsOf = (some) => some.reduce((sum, { trials }) => sum + trials, 0);
const settled = (some) => some.filter(({ withinNoise, usuallyWins }) => !withinNoise || usuallyWins).length;

/** The answers of each third, once their intervals are seen to hold and no verdict to be false. */
async function thirdsOf(rule) {
  const cwd = folder({ "large.toml": world(large(rule)).text });
  const report = await cliJson(["deck", "large.toml", "--metric", "gold", "--jobs", "2"], cwd);
  const answers = CARDS.map((card) => ({ truth: effectOf(card), ...report.cards[`c${card}`].options.yes }));
  const [none, slight, clear] = [0, 0.6, 6].map((truth) => answers.filter((answer) => answer.truth === truth));

  expect([settled(none), settled(clear)]).toEqual([0, 150]);
  const covered = answers.filter(({ low, high, truth }) => (low ?? -Infinity) <= truth && truth <= (high ?? Infinity));
  expect(covered.length / answers.length).toBeGreaterThan(0.95);
  expect((await cliJson(["deck", "large.toml", "--metric", "gold", "--jobs", "1"], cwd)).cards).toEqual(report.cards);
  return { answers, none, slight, clear };
}

test("later rounds go to the cards in doubt, the intervals still hold, and no verdict is false", async () => {
  const { answers, none, slight, clear } = await thirdsOf("cooldown = 20");
  expect(trialsOf(answers)).toBeLessThan(21_000);
  expect(trialsOf(slight)).toBeGreaterThan(Math.max(trialsOf(none), 4 * trialsOf(clear)));
  // An even share of 44 trials would settle about a third of them.
  expect(settled(slight)).toBeGreaterThan(85);
}, 60_000);

test("cards that come once take one fork a trial, so the same work settles more of them", async () => {
  const { answers, slight } = await thirdsOf("once = true");
  expect(trialsOf(answers)).toBeLessThan(2 * 21_000);
  expect(settled(slight)).toBeGreaterThan(135);
}, 60_000);

test("in the report's own runs, cards come by their weights and each answer gets its own outcome", async () => {
  const weights = Array.from({ length: 70 }, (_, card) => (card === 69 ? 40 : card % 4));
  const cards = weights.map(
    (weight, card) =>
      `cards.c${100 + card} = { deck = "day", weight = ${weight}, once = ${card % 2 === 1}, options = { a = {}, b.effects = ["gold += 1"], c.effects = ["gold += 5"] } }`,
  );
  const source = world(
    ["run = { max_ticks = 1, runs = 3000 }\nvars.gold = 0\ndecks.day.every = 1", ...cards].join("\n"),
  );
  const { compiled } = await loaded(source);
  const instance = await Instance.create(await createJob(compiled, "1"));
  const tallies = compiled.tallied.flatMap(({ type }, tally) => (type === "card" ? tally : []));
  const query = { firstRun: 0, runs: 3000, row: compiled.row, hasOwnRuns: true };
  const tried = tryAnswers(instance, { ...query, cards: tallies.map((tally) => ({ tally, until: 3000 })) });

  const counts = tallies.map((tally) => tried.trials.filter((trial) => trial.tally === tally).length);
  const total = weights.reduce((sum, weight) => sum + weight);
  expect(counts.filter((_, card) => weights[card] === 0).some(Boolean)).toBe(false);
  expectCounts(
    counts.filter((_, card) => weights[card] > 0),
    weights.filter(Boolean).map((weight) => weight / total),
  );
  expect([...columnOf(tried, Column.FirstMetric)]).toEqual(Array(3000).fill([0, 1, 5]).flat());
});

test("an answer that nearly always wins is named, though a rare disaster leaves its mean in doubt", async () => {
  const scenario = await lab.loadScenario(
    world(`run.max_ticks = 1\nvars.gold = 0\ndecks.day.every = 1
      cards.bet = { deck = "day", options.no = {}, options.yes.effects = ["gold += 1", "gold -= 20 if chance(0.05)"] }`),
  );
  const report = await lab.deck(scenario, { metric: "gold", runs: 200 });
  expect(report.cards.bet.options).toMatchObject({
    yes: { withinNoise: true, usuallyWins: true },
    no: { usuallyWins: false },
  });
  expect(deckReport(report, plain)).toMatch(/win more often than not.*\n.*\nbet +yes/);
});
