import { expect, test } from "vitest";
import { pig, SEARCH, solo } from "../choices/games.ts";
import { columns, lab, refusal, replay, run, world } from "../support/lab.ts";

const PERFECT = { policy: "perfect" };
const solve = async (source, set) => lab.solve(await lab.loadScenario(source, { set }));
const TARGET = 15;

/** The chance that the player to move wins, by value iteration on Neller and Presser's equations. */
function pigValue() {
  const table = new Map();
  const P = (i, j, k) => (i + k >= TARGET ? 1 : (table.get((i * TARGET + j) * TARGET + k) ?? 0.5));
  const scores = [...Array(TARGET).keys()].reverse();
  for (let sweep = 0; sweep < 40; sweep++)
    for (const i of scores)
      for (const j of scores)
        for (const k of scores.slice(i)) {
          const roll = [2, 3, 4, 5, 6].reduce((sum, face) => sum + P(i, j, k + face), 1 - P(j, i, 0)) / 6;
          table.set((i * TARGET + j) * TARGET + k, k > 0 ? Math.max(roll, 1 - P(j, i + k, 0)) : roll);
        }
  return P(0, 0, 0);
}

test("two perfect players of Pig reach its value, and a batch of them agrees", async () => {
  const game = pig(TARGET, { players: { player: PERFECT } });
  const { endings, players } = await solve(game);
  expect(endings.first_wins.rate).toBeCloseTo(pigValue(), 9);
  expect(players.second.goal).toBeCloseTo(endings.second_wins.rate, 9);
  const { low, high } = (await run(game, { runs: 5000 })).endings.first_wins;
  expect([low < endings.first_wins.rate, high > endings.first_wins.rate]).toEqual([true, true]);
});

test("no scripted, random or searching player beats the perfect one", async () => {
  const game = pig(TARGET);
  const winning = async (set) =>
    (await solve(game, { "entities.second.params.hold_at": 6, ...set })).endings.first_wins.rate;
  const perfect = await winning({ "players.first.policy": "perfect" });
  for (const holdAt of [2, 8, 11, 15])
    expect(await winning({ "entities.first.params.hold_at": holdAt })).toBeLessThanOrEqual(perfect + 1e-12);
  expect(await winning({ "players.first.policy": "random" })).toBeLessThan(perfect - 0.1);
  const set = { "entities.second.params.hold_at": 6, "players.first": { ...SEARCH, rollouts: 20 } };
  expect((await run(game, { set, runs: 300 })).endings.first_wins.low).toBeLessThan(perfect);
});

/** Keep a die or throw again, with so many throws in all. */
const THROWS = [3.5, 4.25, 14 / 3, 89 / 18];
const KEEP = { keep: { effects: "done = 1" }, again: {} };

test("with a limit on ticks, best play depends on how many are left", async () => {
  const extra = {
    run: { max_ticks: 4 },
    vars: { done: 0 },
    rules: { tick: "gold = 1d6\nask move" },
    endings: { kept: { when: "done" } },
  };
  expect((await solve(solo(KEEP, extra, PERFECT))).metrics.gold.mean).toBeCloseTo(THROWS[3], 12);
});

test.each([
  ["a repeat", "repeat 3 while not done\ngold = 1d6\nask move\nend"],
  ["a list", "gold = 1d6\nask move\ngold = 1d6 if not done\nask move if not done\ngold = 1d6 if not done"],
  ["a loop that keeps the die in a let", "let die = 0\nrepeat 3 while not done\ndie = 1d6\nask move\nend\ngold = die"],
])("within one tick, it knows how far %s has got", async (_, tick) => {
  const game = solo(KEEP, { vars: { done: 0 }, rules: { tick } }, PERFECT);
  expect((await solve(game)).metrics.gold.mean).toBeCloseTo(THROWS[2], 12);
  expect((await run(game, { runs: 5000 })).metrics.gold.mean).toBeCloseTo(THROWS[2], 1);
});

test("it does not put off a win, and it does run out the clock on a loss", async () => {
  const options = { wait: { score: 1 }, act: { effects: "gold = prize" } };
  const game = (prize) =>
    solo(options, { run: { max_ticks: 50 }, params: { prize }, endings: { over: { when: "gold != 0" } } }, PERFECT);
  expect([(await solve(game(1))).metrics.ticks.mean, (await solve(game(-1))).endings.timeout.rate]).toEqual([1, 1]);
});

test("a goal may be to finish soon", async () => {
  const options = { walk: { score: 1, effects: "gold += 1" }, leap: { effects: "gold += 4 * chance(0.5)" } };
  const extra = { run: { max_ticks: 60 }, endings: { there: { when: "gold >= 4" } } };
  expect((await solve(solo(options, extra, { ...PERFECT, goal: "-ticks" }))).metrics.ticks.mean).toBeCloseTo(2, 9);
});

test("a deck's player answers its cards perfectly", async () => {
  const game = world({
    run: { max_ticks: 2 },
    vars: { gold: 0 },
    decks: { post: { chance: 0.5, player: "world" } },
    cards: {
      bet: { deck: "post", options: { take: { effects: "gold += 1d6 - 3" }, leave: { effects: "gold -= 1" } } },
    },
    players: { world: { ...PERFECT, goal: "gold" } },
  });
  expect([(await solve(game)).metrics.gold.mean.toFixed(9), (await run(game)).cards.bet.options.leave.count]).toEqual([
    "0.500000000",
    0,
  ]);
});

test("a replay equals its row, and says what each choice cost", async () => {
  const game = pig(12, { players: { second: PERFECT, first: { policy: "random" } } });
  const rows = await columns(game, { runs: 3 });
  const costs = { first: [], second: [] };
  for (const [index, ticks] of rows.ticks.entries()) {
    const { metrics, events } = await replay(game, { run: index });
    expect(metrics.ticks).toBe(ticks);
    for (const { player, cost } of events.filter(({ type, options }) => type === "choice" && options.length > 1))
      costs[player].push(cost);
  }
  expect([new Set(costs.second), Math.min(...costs.first), Math.max(...costs.first) > 0.01]).toEqual([
    new Set([0]),
    0,
    true,
  ]);
});

test("a sweep solves each point for itself", async () => {
  const options = { safe: { effects: "gold = 1" }, bet: { effects: "gold = 2 * chance(odds)" } };
  const scenario = await lab.loadScenario(solo(options, { params: { odds: 0 } }, PERFECT));
  const { points } = await lab.sweep(scenario, { vary: ["params.odds=0:1:2"] });
  expect(points.map(({ metrics }) => metrics.gold.mean)).toEqual([1, 2]);
});

test("games that have no perfect play are refused", async () => {
  const selfish = pig(5, { players: { player: { ...PERFECT, goal: "banked" } } });
  await expect(solve(selfish)).rejects.toThrow(/neither have a constant sum/);
  await expect(solve(pig(5, { players: { first: SEARCH } }))).rejects.toThrow(/players.first.policy: a search samples/);
  const hidden = {
    kinds: { card: {} },
    entities: { ace: { kind: "card" } },
    piles: { deck: { of: "card", hidden: true } },
  };
  expect(await refusal(solo(KEEP, { ...hidden, vars: { done: 0 } }, PERFECT))).toEqual([
    expect.stringMatching(/"deck" is hidden from "world"/),
  ]);
  await expect(solve("conflict/skirmish")).rejects.toThrow(/only a world scenario/);
});

test("a person may go where the script in that seat never would, and a save goes on", async () => {
  const scenario = await lab.loadScenario(pig(TARGET, { players: { second: PERFECT } }));
  for (let run = 0; run < 4; run++) {
    let game = await lab.play(scenario, { run, human: ["first"] });
    while (game.ending === null) {
      if (!game.waiting) game.step();
      else {
        const advice = await lab.advise(game, { runs: 20 });
        expect(advice.map(({ endings }) => endings.error.rate)).not.toContainEqual(expect.toSatisfy(Boolean));
        game = await lab.play(scenario, { save: game.save() });
        game.answer(game.waiting.options.some(({ id }) => id === "hold") ? "hold" : "roll");
      }
    }
    expect(game.ending).toMatch(/wins/);
  }
});

test.each([0, 1])("a change at tick %i of a replay is solved from there", async (at) => {
  const options = { safe: { effects: "gold = 1" }, bet: { effects: "gold = 2 * chance(odds)" } };
  const extra = { run: { max_ticks: 2 }, params: { odds: 0 }, endings: { rich: { when: "gold == 2" } } };
  const { whatIf } = await replay(solo(options, extra, PERFECT), { change: { "params.odds": 1 }, at, forks: 20 });
  expect([whatIf.errors, whatIf.endings.rich.a, whatIf.endings.rich.b]).toEqual([[], 0, 1]);
});
