import { describe, expect, test } from "vitest";
import { InputError, inLanguage } from "../../src/exports.ts";
import { columns, lab, replay, world } from "../support/lab.ts";
import { finish, play, ruin, stepTo, TOWN, throughJson } from "./support.ts";

test.each([TOWN, "journey/classic-balanced", "conflict/starter", "nation/starter"])(
  "a game under the scenario's own strategy is that run of the batch (%#)",
  async (source) => {
    for (const run of [0, 7]) {
      const options = { seed: 5, run, set: source === "nation/starter" ? { "term.days": 120 } : {} };
      const [game, told] = [await play(source, options), await replay(source, options)];
      const plain = (events) => JSON.stringify(events.map(({ routine, ...event }) => event));
      expect(game.state()).toEqual(told.start);
      expect(plain(finish(game)) === plain(told.events)).toBe(true);
      expect([game.ending, game.metrics, game.ticks]).toEqual([told.ending, told.metrics, told.frames.length]);
      const row = Object.entries(await columns(source, { seed: 5, set: options.set, runs: run + 1 }));
      const played = row.filter(([name]) => !(name in told.inputs)).map(([name, all]) => [name, all[run]]);
      const { ending, ...metrics } = Object.fromEntries(played);
      expect([game.ending, game.metrics]).toEqual([ending, throughJson(metrics)]);
    }
  },
);

test("so is one in which a person gives the same answers", async () => {
  const [game, told] = [await play(TOWN, { run: 2 }), await replay(TOWN, { run: 2 })];
  const options = told.events.filter(({ type, option }) => type === "card" && option).map(({ option }) => option);
  for (game.step(); game.ending === null; game.step()) {
    if (game.waiting.type === "card") game.answer(options.shift());
    else {
      const guards = game.waiting.sets.guards.value + Number(game.read("times(theft)") > 3);
      game.answer({ tax: game.read("gold") < 100 ? 0.3 : 0.1, guards });
    }
  }
  expect([game.metrics, options]).toEqual([told.metrics, []]);
});

const ASKING = world(`
  [run]
  max_ticks = 9
  [params]
  rate = 1
  [vars]
  gold = 0
  [rules]
  tick = ["gold += rate"]
  late = ["gold *= 1"]
  [decks.mail]
  every = 3
  [cards.offer]
  deck = "mail"
  title = { en = "An offer", fr = "Une offre" }
  options.take = { label = "Take it", effects = ["gold += 100"] }
  options.leave = {}
  options.buy = { when = "gold > 1000" }
  [decisions.plan]
  when = "tick % 3 == 2"
  sets = { rate = [0, 5] }
  answer = ["rate = 4"]`);

test("a tick stops at its card, then at its decision", async () => {
  const game = await play(ASKING, { language: "fr" });
  game.step(1);
  expect([game.ticks, game.waiting, game.ending, game.metrics]).toEqual([1, null, null, null]);
  game.step();
  const options = [
    { id: "leave", label: "leave" },
    { id: "take", label: "Take it" },
  ];
  expect(game.waiting).toEqual({ type: "card", id: "offer", title: "Une offre", text: "", options });
  expect([game.step(), game.ticks]).toEqual([[], 2]);
  expect(game.answer("take").map(({ type }) => type)).toEqual(["card", "change"]);
  expect(game.waiting).toEqual({ type: "decision", id: "plan", sets: { rate: { value: 1, low: 0, high: 5 } } });
  game.answer({ rate: 2 });
  expect([game.ticks, game.waiting, game.read("params.rate"), game.state()]).toEqual([3, null, 2, { gold: 103 }]);
});

test.each([
  [null, "take", "nothing is waiting"],
  ["card", "tkae", 'did you mean "take"?'],
  ["card", "buy", '"buy" is not open'],
  ["card", { rate: 1 }, "expected the id of an option: leave, take"],
  ["decision", "take", 'expected numbers by path, such as { "rate": 1 }'],
  ["decision", null, "expected numbers by path"],
  ["decision", { rate: 2, rtae: 1 }, 'did you mean "rate"?'],
  ["decision", { rate: 6 }, "from 0 to 5, not 6"],
  ["decision", { rate: NaN }, "not NaN"],
  ["decision", { rate: "2" }, 'not "2"'],
])("waiting at %s, the answer %j is refused and changes nothing", async (type, answer, cause) => {
  const game = await play(ASKING);
  if (type) stepTo(game, type);
  const twin = game.fork({ branch: 0 });
  expect(() => game.answer(answer)).toThrow(InputError);
  expect(() => game.answer(answer)).toThrow(cause);
  expect(finish(game)).toEqual(finish(twin));
  expect(() => game.answer(answer)).toThrow("the game has ended in timeout");
});

test("read takes what a formula would", async () => {
  const town = await play(TOWN, { set: { "entities.bakery.vars.stock": 7 } });
  const names = [
    "entities.bakery.stock",
    "shop[1].stock",
    "entities.stall_1.index",
    "decks.council.every",
    "active(fair)",
  ];
  expect(names.map((name) => town.read(name))).toEqual([7, 10, 2, 3, 0]);
  expect(() => town.read("glod")).toThrow('did you mean "gold"?');
  expect(() => town.read("shop[3].stock")).toThrow("has index 3");
  const journey = await play("journey/classic-balanced");
  journey.step(1);
  expect(journey.read(`weather.${journey.state().weather}`)).toBe(1);
});

test("a fork has other luck, unless it asks for the same, and leaves its game alone", async () => {
  const game = await play(ruin());
  game.step(1);
  const [twin, ...forks] = [game.fork({ branch: game.branch }), game.fork(), game.fork(), game.fork().fork()];
  const stories = [twin, ...forks].map((fork) => JSON.stringify(finish(fork)));
  expect(new Set(stories).size).toBe(4);
  expect(JSON.stringify(finish(game))).toBe(stories[0]);
});

test("a game that fails says where", async () => {
  const game = await play(world('vars.n = 2\nrules.tick = ["n -= 1", "n += 0 / n"]'));
  expect(game.step().at(-1)).toMatchObject({ type: "ending", id: "error", tick: 1 });
  expect(await game.error()).toMatchObject({ message: "division by zero", key: "rules.tick.1", line: 4 });
});

test("a projection takes a draft, leaves later decisions alone, and leaves the game as it was", async () => {
  const game = stepTo(await play(ASKING, { set: { "decks.mail.answer": "take" } }), "decision");
  const options = { answer: { rate: 2 }, ticks: 5, every: 2, read: ["gold"] };
  expect(lab.project(game, { ...options, set: { "decks.mail.chance": 0 } })).toEqual({
    ticks: [3, 5, 7, 8],
    values: { gold: [103, 107, 111, 113] },
    ending: null,
  });
  expect(lab.project(game, { ticks: 50, read: ["gold"] })).toMatchObject({
    values: { gold: [103, 309] },
    ending: "timeout",
  });
  expect([game.read("rate"), game.read("decks.mail.chance"), game.waiting.id]).toEqual([1, 1, "plan"]);
});

test("a projection of a game that has ended, or that fails on the way, says so", async () => {
  const game = await play(world('vars.n = 3\nrules.tick = ["n -= 1", "n += 0 / n"]'));
  const options = { ticks: 9, every: 1, read: ["n"] };
  expect(lab.project(game, options)).toEqual({ ticks: [0, 1, 2], values: { n: [3, 2, 1] }, ending: "error" });
  game.step();
  expect(lab.project(game, options)).toMatchObject({ values: { n: [0] }, ending: "error" });
});

test.each([
  ["project", { read: [] }, "ticks"],
  ["project", { ticks: 1.5, read: [] }, "ticks"],
  ["project", { ticks: 1, every: 0, read: [] }, "every"],
  ["project", { ticks: 1, read: "gold" }, "read"],
  ["project", { ticks: 1, read: ["glod"] }, 'did you mean "gold"?'],
  ["project", { ticks: 1, read: [], set: { gold: 1 } }, "only a parameter"],
  ["project", { ticks: 1, read: [], answer: { rate: -99 } }, "rate must be a number"],
  ["advise", { seed: 1 }, "seed"],
  ["advise", { runs: 0 }, "runs"],
  ["advise", { metric: "glod" }, 'did you mean "gold"?'],
  ["advise", { answers: ["yes"] }, "expected numbers by path"],
])("%s refuses %j, and leaves the game as it was", async (name, options, message) => {
  const game = stepTo(await play(ASKING, { set: { "decks.mail.answer": "take" } }), "decision");
  const before = game.save();
  const error = await (async () => lab[name](game, options))().catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(message)]);
  expect(game.save()).toEqual(before);
});

test("a scenario's document has its overlays, defaults and languages, and editing it changes no game", async () => {
  const name = { en: "Ruin", fr: "La ruine" };
  const scenario = await lab.loadScenario(ruin(), { set: { name, "params.p": 1 } });
  expect(scenario.document).toMatchObject({ name, params: { p: 1 }, cards: {} });
  expect(["fr-CA", "de"].map((language) => inLanguage(scenario.document.name, language))).toEqual(["La ruine", "Ruin"]);
  expect(Object.keys(scenario)).not.toContain("document");
  scenario.document.params.p = 0;
  const game = await lab.play(scenario);
  expect(finish(game).at(-1).id).toBe("rich");
});

describe("the adviser", () => {
  const OFFER = `
    [decks.mail]
    every = 1
    [cards.offer]
    deck = "mail"
    once = true
    options.gamble.effects = ["stake = if(chance(0.5), 10, 0)"]
    options.seven.effects = ["stake = 7"]
    options.also_seven.effects = ["stake = 7"]`;

  test("gives the odds of gambler's ruin under each answer, on paired luck that is not the game's", async () => {
    const game = stepTo(await play(ruin(OFFER)), "card");
    const [twin, gamble, seven] = await lab.advise(game, { runs: 4000, metric: "stake" });
    expect(gamble.endings.rich.rate).toBeCloseTo(0.5, 1.5);
    expect(seven.endings.rich.rate).toBeCloseTo(0.7, 1.5);
    expect(seven.metric.mean).toBeCloseTo(10 * seven.endings.rich.rate, 9);
    expect(twin).toEqual({ ...seven, answer: "also_seven" });
  });

  test("weighs draft decisions, after which the strategy decides", async () => {
    const game = stepTo(await play(ASKING, { set: { "decks.mail.answer": "leave" } }), "decision");
    const advice = await lab.advise(game, { answers: [{ rate: 0 }, {}], metric: "gold", runs: 3 });
    expect(advice.map(({ metric }) => metric.mean)).toEqual([3 + 0 + 12, 3 + 3 + 12]);
  });
});

test.each([{ seed: 5 }, 7, null])("fork(%j) is refused, not ignored", async (options) => {
  const game = await play(ruin());
  expect(() => game.fork(options)).toThrow("its one option is branch");
});
