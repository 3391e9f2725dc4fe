// A deck too large for every card to have all its trials.
import { expect, test } from "vitest";
import { deckReport } from "../../src/analysis/deck/report.ts";
import { Rounds } from "../../src/analysis/deck/rounds.ts";
import { signTail } from "../../src/stats/signs.ts";
import { cliJson, folder } from "../support/cli.ts";
import { lab, world } from "../support/lab.ts";
import { plain } from "./support.ts";

test("the sign test gives the binomial's tail", () => {
  expect([signTail(0, 0), signTail(0, 5), signTail(1, 0)]).toEqual([1, 1, 0.5]);
  expect(signTail(2, 1)).toBeCloseTo(0.5, 15);
  expect(signTail(8, 2)).toBeCloseTo(56 / 1024, 15);
  expect(signTail(20, 0) * 2 ** 20).toBeCloseTo(1, 10);
  expect(signTail(60, 40)).toBeCloseTo(0.028444, 6);
  expect(signTail(5000, 5000)).toBeCloseTo(0.50399, 5);
});

test("a small deck, or one with a number of forks, has one round", () => {
  expect([new Rounds(20, 5000).draws, new Rounds(900, 1000, 50).draws, new Rounds(0, 10).draws]).toEqual([
    [1000],
    [50],
    [10],
  ]);
  expect(new Rounds(900, 1000).draws).toEqual([8, 16, 32, 64]);
});

// A third of the cards have no effect, a third a slight one, and a third a plain one.
const effectOf = (card) => [0, 0.6, 6][card % 3];
const CARDS = [...Array(450).keys()];
const LARGE = world(
  [
    "run = { max_ticks = 20, runs = 3000 }\nvars.gold = 0\ndecks.day.every = 1",
    ...CARDS.map(
      (card) =>
        `cards.c${card} = { deck = "day", once = true, options.no = {}, options.yes.effects = ["gold += normal(${effectOf(card)}, 1)"] }`,
    ),
  ].join("\n"),
);

test("later rounds go to the cards in doubt, the intervals still hold, and no verdict is false", async () => {
  const cwd = folder({ "large.toml": LARGE.text });
  const report = await cliJson(["deck", "large.toml", "--metric", "gold", "--jobs", "2"], cwd);
  const answers = CARDS.map((card) => ({ truth: effectOf(card), ...report.cards[`c${card}`].options.yes }));
  const [none, slight, clear] = [0, 0.6, 6].map((truth) => answers.filter((answer) => answer.truth === truth));
  const trialsOf = (some) => some.reduce((sum, { trials }) => sum + trials, 0);
  const settled = (some) => some.filter(({ withinNoise, usuallyWins }) => !withinNoise || usuallyWins).length;

  expect(trialsOf(answers)).toBeLessThan(21_000);
  expect(trialsOf(slight)).toBeGreaterThan(Math.max(trialsOf(none), 4 * trialsOf(clear)));
  expect([settled(none), settled(clear)]).toEqual([0, 150]);
  // An even share of 44 trials would settle about a third of them.
  expect(settled(slight)).toBeGreaterThan(85);
  const covered = answers.filter(({ low, high, truth }) => (low ?? -Infinity) <= truth && truth <= (high ?? Infinity));
  expect(covered.length / answers.length).toBeGreaterThan(0.95);

  expect((await cliJson(["deck", "large.toml", "--metric", "gold", "--jobs", "1"], cwd)).cards).toEqual(report.cards);
}, 60_000);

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
