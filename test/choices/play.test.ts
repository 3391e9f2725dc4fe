import { expect, test } from "vitest";
import { columns, lab } from "../support/lab.ts";
import { pig, SEARCH, solo } from "./games.ts";

const open = async (source, options) => lab.play(await lab.loadScenario(source), options);
const viaJson = (game) => JSON.parse(JSON.stringify(game.save()));
const SEARCHING = pig(20, { players: { second: { ...SEARCH, rollouts: 6 } } });

/** Choices at the start, several in a list, and in a card's effects, with draws between them. */
const BUSY = solo(
  { add: { score: "gold < 9", effects: "gold += dice(1, 6)" }, halve: { score: 0.5, effects: "gold *= 0.5" } },
  {
    run: { max_ticks: 3 },
    params: { tax: 0 },
    rules: {
      start: "gold = dice(1, 6)\nask move",
      tick: "repeat 2\ngold += uniform(0, 1) - tax\nask move\nend",
      late: "ask move",
    },
    decks: { post: { every: 2 } },
    cards: { letter: { deck: "post", options: { read: { effects: "ask move" }, burn: {} } } },
    decisions: { budget: { sets: { tax: [0, 1] } } },
  },
  { ...SEARCH, rollouts: 2 },
);

function finish(game, answerOf = () => undefined) {
  const events = [];
  while (!game.ending) events.push(...(game.waiting ? game.answer(answerOf(game.waiting)) : game.step()));
  return events;
}

test("a game waits at a choice, and shows the state there", async () => {
  const game = await open(solo({ a: { label: "Go" }, b: {} }, { rules: { tick: "gold = 7\nask move\ngold += 1" } }));
  expect(game.step().map(({ type }) => type)).toEqual(["change"]);
  const options = [
    { id: "a", label: "Go" },
    { id: "b", label: "b" },
  ];
  expect([game.waiting, game.read("gold"), game.ticks]).toEqual([
    { type: "choice", id: "move", player: "world", options },
    7,
    0,
  ]);
  expect(() => game.answer("c")).toThrow(/choices.move.*unknown option "c"/);
  expect(game.answer("b").map(({ type }) => type)).toEqual(["choice", "change", "ending"]);
  expect(game.metrics.gold).toBe(8);
});

test.each([
  ["Pig, all people", SEARCHING, undefined],
  ["Pig, one person", SEARCHING, ["first"]],
  ["Pig, nobody", SEARCHING, []],
  ["a busy tick", BUSY, undefined],
  ["a busy tick, nobody", BUSY, []],
])("%s: the scenario's own answers give the batch's row and the replay's events", async (_, source, human) => {
  const scenario = await lab.loadScenario(source);
  const [game, rows] = [await lab.play(scenario, { run: 1, human }), await columns(source, { runs: 2 })];
  const waited = new Set();
  const events = finish(game, ({ player }) => void waited.add(player));
  for (const [name, value] of Object.entries(game.metrics)) expect(value).toBe(rows[name][1]);
  expect(events).toEqual((await lab.replay(scenario, { run: 1 })).events);
  if (human) expect([...waited]).toEqual(human);
});

const pickBy = (turn) => (waiting) =>
  waiting.type === "decision" ? { tax: 0.25 } : waiting.options[turn % waiting.options.length].id;

test.each([
  ["Pig", SEARCHING, ["first"]],
  ["a busy tick", BUSY, undefined],
])("%s: a save or a fork at any stop goes on exactly as the game does", async (_, source, human) => {
  const scenario = await lab.loadScenario(source);
  let game = await lab.play(scenario, { human });
  for (let turn = 0; !game.ending; turn++) {
    if (turn % 5 === 2) game = game.fork();
    const [restored, fork] = [await lab.play(scenario, { save: viaJson(game) }), game.fork({ branch: game.branch })];
    expect([restored.repairs, restored.waiting, restored.state()]).toEqual([[], game.waiting, game.state()]);
    if (game.waiting) expect(finish(restored, pickBy(0))).toEqual(finish(fork, pickBy(0)));
    if (game.waiting) game.answer(turn % 3 ? pickBy(turn)(game.waiting) : undefined);
    else game.step();
  }
});

test("a fork at a choice keeps the past and has another future", async () => {
  const rules = { tick: "seen = uniform(0, 1)\nask move\ngold = uniform(0, 1)" };
  const game = await open(solo({ a: {} }, { vars: { seen: 0 }, rules }));
  game.step();
  const fork = game.fork();
  for (const one of [fork, game]) one.answer("a");
  expect([fork.metrics.seen === game.metrics.seen, fork.metrics.gold === game.metrics.gold]).toEqual([true, false]);
});

test("advice and projections look ahead from a choice", async () => {
  const options = { bet: { effects: "gold = 10 * chance(0.3)" }, pass: { effects: "gold = 1" } };
  const game = await open(solo(options));
  game.step();
  const [bet, pass] = await lab.advise(game, { metric: "gold", runs: 4000 });
  expect([bet.metric.low < 3, bet.metric.high > 3, pass.metric.mean]).toEqual([true, true, 1]);
  expect(lab.project(game, { answer: "pass", ticks: 0, read: ["gold"] }).values.gold).toEqual([1]);
  expect(game.waiting.id).toBe("move");
});

test("a save outlives an edit that closes an earlier answer, and says so", async () => {
  const twice = (a) => solo({ a, b: {} }, { rules: { tick: "ask move\nask move" } });
  const game = await open(twice({}));
  game.step();
  game.answer("a");
  const restored = await open(twice({ when: "false" }), { save: viaJson(game) });
  expect([restored.repairs.map(({ key }) => key), restored.waiting.options.length]).toEqual([["choice"], 1]);
});

test("a save may be taken up by other people, and a stranger is refused", async () => {
  const game = await open(pig());
  game.step();
  const restored = await open(pig(), { save: viaJson(game), human: ["second"] });
  restored.step();
  expect(restored.waiting.player).toBe("second");
  await expect(open(SEARCHING, { human: ["frist"] })).rejects.toThrow(/did you mean "first"/);
});
