import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { deckCsv, deckReport } from "../../src/analysis/deck/report.ts";
import { cliJson, ROOT } from "../support/cli.ts";
import { lab, run, world } from "../support/lab.ts";
import { plain, ruin } from "./support.ts";

const deck = async (source, options) => lab.deck(await lab.loadScenario(source), options);

/** Each of three ticks draws one card by weight, under noise a hundred times the size of any answer. */
const KNOWN = world(`
  run.max_ticks = 3
  vars.gold = 0
  rules.late = ["gold += normal(0, 500)"]
  decks.mail = { every = 1, answer = "random" }
  [cards]
  gift = { deck = "mail", weight = 4, title = "=gift", options.take.effects = ["gold += 5"], options.leave = {}, options.steal.when = "tick > 9" }
  bet = { deck = "mail", weight = 3, options.play.effects = ["gold += if(chance(0.5), 10, -4)"], options.pass = {} }
  menu = { deck = "mail", options.a.effects = ["gold += 6"], options.b.effects = ["gold += 2"], options.c = {} }
  chat = { deck = "mail", options.yes = {}, options.no = {} }
  news = { deck = "mail", effects = ["gold += 1"] }
  dead = { deck = "mail", when = "tick > 9", options.yes = {}, options.no = {} }`);

test("a small deck's draw rates and effects are those worked out by hand", async () => {
  const report = await deck(KNOWN, { metric: "gold", runs: 2000 });
  const { gift, bet, menu, chat, news, dead } = report.cards;
  for (const [card, weight] of [
    [gift, 4],
    [bet, 3],
    [menu, 1],
    [news, 1],
    [dead, 0],
  ])
    expect(Math.abs(card.rate - (1 - (1 - weight / 10) ** 3))).toBeLessThan(card.high - card.low);
  expect(gift.count).toBe((await run(KNOWN, { runs: 2000 })).cards.gift.count);

  expect(gift.options.take).toMatchObject({ effect: expect.closeTo(5, 9), losses: 0, withinNoise: false });
  expect(gift.options.steal).toMatchObject({ trials: 0, effect: null, low: null });
  expect(Object.values(menu.options).map(({ effect }) => +effect.toFixed(9))).toEqual([5, -1, -4]);
  expect(chat.options.yes).toMatchObject({ effect: 0, wins: 0, losses: 0, withinNoise: true });
  // The bet is +10 or -4, so its mean is 3 and its deviation 7.
  const { effect, low, high, trials, wins, losses } = bet.options.play;
  expect([Math.abs(effect - 3) < high - low, wins + losses, Math.abs(trials - 1000) < 100]).toEqual([
    true,
    trials,
    true,
  ]);
  expect((high - low) / 2).toBeCloseTo((1.96 * 7) / Math.sqrt(trials), 2);

  const text = deckReport(report, plain);
  for (const finding of [
    /Never drawn \(1\)\n {2}dead\n/,
    /never open \(1\)\n {2}gift\.steal\n/,
    /no other ever beat on gold \(2\)\n.*\n(gift +take|menu +a) +\+5\.00 /,
    /on average \(1\)\n.*\nbet +play/,
    /never changed gold \(1\)\n {2}chat\n/,
  ])
    expect(text).toMatch(finding);
  const rows = csvParse(deckCsv(report));
  expect([rows.length, rows.find(({ option }) => option === "take").title]).toEqual([13, "'=gift"]);
});

test("an answer's effect on an ending is that of gambler's ruin, and by default on the commonest", async () => {
  const offer = ruin(`
    [decks.mail]
    every = 1
    [cards.offer]
    deck = "mail"
    once = true
    options = { low.effects = ["stake = 2"], high.effects = ["stake = 4"] }`);
  const { metric, cards } = await deck(offer, { runs: 1000 });
  const { effect, low, high, wins, mean } = cards.offer.options.high;
  // On the same tosses, the larger stake is never the only one to be lost.
  expect([metric, wins]).toEqual(["ended(broke)", 0]);
  expect([Math.abs(effect + 0.2), Math.abs(mean - 0.6)].every((miss) => miss < high - low)).toBe(true);
});

test("a card that comes again is tried at every stage, and a fork that fails is reported", async () => {
  const source = world(`
    run.max_ticks = 4
    vars.gold = 0
    decks.mail = { every = 1, answer = "no" }
    cards.tip = { deck = "mail", options.no = {}, options.yes.effects = ["gold += 6 / (3 - tick)"] }`);
  const { cards, errors, warnings } = await deck(source, { metric: "gold", runs: 40 });
  expect(cards.tip.options.yes).toMatchObject({ chosen: 0, trials: 30, effect: expect.closeTo((2 + 3 + 6) / 3, 9) });
  expect([errors, warnings]).toMatchObject([[{ count: 10, tick: 3 }], [expect.stringContaining("10 of the draws")]]);
});

test("progress rises to its total, and a signal stops the forks", async () => {
  const seen = [];
  await deck(KNOWN, { runs: 200, onProgress: ({ done, runs }) => seen.push(done / runs) });
  expect([seen, seen.at(-1)]).toEqual([seen.toSorted((a, b) => a - b), 1]);
  const controller = new AbortController();
  const onProgress = ({ done }) => done > 200 && controller.abort();
  await expect(deck(KNOWN, { runs: 200, signal: controller.signal, onProgress })).rejects.toThrow("aborted");
});

test.each([
  [KNOWN, { cards: ["gfit"] }, '"gift"'],
  [KNOWN, { metric: "glod" }, '"gold"'],
  [ruin(), {}, "has no cards"],
])("a mistake is refused (%#)", (source, options, cause) => expect(deck(source, options)).rejects.toThrow(cause));

test("the command gives on two workers what this thread does", async () => {
  const town = join(ROOT, "test/play/town.toml");
  expect(await cliJson(["deck", town, "--runs", "100", "--jobs", "2"])).toEqual(await deck(town, { runs: 100 }));
});

test("forks draw by the cards' weights, and meet the same cards though an answer has shut one out", async () => {
  const others = Array.from({ length: 60 }, (_, n) => [
    `c${n}`,
    { deck: "mail", weight: n % 3, effects: [`gold += ${n}`] },
  ]);
  const source = world({
    run: { max_ticks: 2 },
    vars: { gold: 0, open: 1 },
    decks: { mail: { every: 2 }, desk: { every: 1 } },
    cards: {
      ...Object.fromEntries(others),
      a: { deck: "mail", when: "open", weight: 3 },
      door: { deck: "desk", once: true, options: { keep: {}, shut: { effects: ["open = 0"] } } },
    },
  });
  const { keep, shut } = (await deck(source, { metric: "gold", runs: 2000, forks: 2000 })).cards.door.options;
  // The sum of n times its weight is 1,810, and the weights sum to 60. One draw deviates by about 18.
  expect(Math.abs(shut.mean - 1810 / 60)).toBeLessThan(1.3);
  expect(Math.abs(keep.mean - 1810 / 63)).toBeLessThan(1.3);
  expect([shut.wins / 2000, shut.losses]).toEqual([expect.closeTo(3 / 63, 1.5), 0]);
});
