import { expect, test } from "vitest";
import { playChunk } from "../../src/engine/chunk.ts";
import { Instance } from "../../src/engine/instance.ts";
import { createJob } from "../../src/engine/job.ts";
import { columns, loaded, replay, run, world } from "../support/lab.ts";
import { countsOf, pig, SEARCH, solo } from "./games.ts";

const NOISE = "gold += normal(0, 1)";

test("a search leaves a script that is clearly wrong, and stops spending on it", async () => {
  const options = { safe: { score: 1, effects: [NOISE] }, rich: { effects: ["gold += normal(3, 1)"] } };
  const result = await run(solo(options, {}, SEARCH));
  expect(countsOf(result).rich).toBe(200);
  expect(result.players.world.searches).toBe(200);
  expect(result.players.world.rollouts / 200).toBe(2 * 50);
});

test("a run of small gains does not hide a rare disaster", async () => {
  const options = { gamble: { score: 1, effects: ["gold = if(chance(0.1), -100, 1)"] }, safe: {} };
  expect(countsOf(await run(solo(options, {}, SEARCH))).safe).toBeGreaterThan(194);
});

test("it keeps to its script among equals", async () => {
  const options = { a: { effects: [NOISE] }, b: { score: 1, effects: [NOISE] }, c: { effects: [NOISE] } };
  expect(countsOf(await run(solo(options, {}, { ...SEARCH, rollouts: 50 }))).b).toBeGreaterThan(180);
});

test("with no script, the better mean decides", async () => {
  const options = { a: { effects: [NOISE] }, b: { effects: ["gold += normal(0.2, 1)"] } };
  // Each mean's lead is 0.2 ± 0.2 after 50 rollouts.
  expect(countsOf(await run(solo(options, {}, { ...SEARCH, rollouts: 50 }))).b / 200).toBeCloseTo(0.84, 1);
});

test("its rollouts are paired, so a small gain shows under any shared noise", async () => {
  const options = { a: { score: 1 }, b: { effects: ["gold += 0.001"] } };
  const rules = { tick: ["ask move", "gold += normal(0, 100)"] };
  expect(countsOf(await run(solo(options, { rules }, { ...SEARCH, rollouts: 10 }))).b).toBe(200);
});

test("with nothing left to draw, one rollout of each is enough", async () => {
  const result = await run(solo({ a: { score: 1 }, b: { effects: ["gold = 1"] } }, {}, SEARCH));
  expect([countsOf(result).b, result.players.world.rollouts]).toEqual([200, 400]);
});

const GUESS = { heads: { effects: ["guess = 1"] }, tails: { effects: ["guess = 0"] } };

test.each([
  ["later in its list", { tick: ["ask move", "gold = chance(0.5) == guess"] }],
  ["in a later list", { tick: ["ask move"], late: ["gold = chance(0.5) == guess"] }],
  ["in a later pass", { tick: "repeat 2\ngold = chance(0.5) == guess\nask move\nend" }],
  ["on a later tick", { start: ["ask move"], tick: ["gold = dice(1, 2) - 1 == guess"] }],
])("it guesses a coin thrown %s no better than chance", async (_, rules) => {
  const scenario = solo(GUESS, { vars: { guess: 0 }, rules }, { ...SEARCH, rollouts: 5 });
  expect((await run(scenario, { runs: 1000 })).metrics.gold.mean).toBeCloseTo(0.5, 1);
});

test("it knows a coin that was thrown before", async () => {
  const rules = { tick: ["let coin = chance(0.5)", "ask move", "gold = coin == guess"] };
  expect((await run(solo(GUESS, { vars: { guess: 0 }, rules }, SEARCH))).metrics.gold.min).toBe(1);
});

test.each([
  [3, "spend"],
  [4, "invest"],
])("with a horizon of %d it chooses to %s", async (horizon, option) => {
  const options = { spend: { effects: ["gold += 1"] }, invest: { effects: ["bond = 5"] } };
  const extra = {
    run: { max_ticks: 9, runs: 1 },
    vars: { bond: 0 },
    rules: { tick: ["ask move if tick == 0", "gold += bond if tick == 3"] },
  };
  expect(countsOf(await run(solo(options, extra, { ...SEARCH, horizon })))[option]).toBe(1);
});

test.each([
  ["best", "dare"],
  ["random", "leave"],
])("with %s playouts it chooses to %s", async (playout, option) => {
  const choices = {
    move: { options: { leave: { effects: "gold = 1" }, dare: { effects: "ask door" } } },
    door: { options: { prize: { score: 1, effects: "gold = 2" }, pit: { effects: "gold = -9" } } },
  };
  expect(countsOf(await run(solo(undefined, { choices }, { ...SEARCH, playout })))[option]).toBe(200);
});

test("a goal may name a metric", async () => {
  const scenario = solo(
    { a: { score: 1, effects: "gold = 1" }, b: {} },
    { metrics: { debt: "-gold" } },
    { ...SEARCH, goal: "debt" },
  );
  expect(countsOf(await run(scenario)).b).toBe(200);
});

test("a rollout that fails is reported, and is worse than any other", async () => {
  const options = { broken: { score: 1, effects: ["gold = 1 / gold"] }, poor: { effects: ["gold = -1000"] } };
  const result = await run(solo(options, {}, SEARCH));
  expect([countsOf(result).poor, result.endings.error.count, result.players.world.failures]).toEqual([200, 0, 200]);
  expect(result.errors).toMatchObject([{ inRollout: true, count: 200, formula: "gold = 1 / gold" }]);
});

const SEARCHING = pig(30, { players: { first: { ...SEARCH, rollouts: 12 }, second: { policy: "random" } } });

test("a run is the same wherever its chunk begins, and its replay equals its row", async () => {
  const { compiled } = await loaded(SEARCHING);
  const instance = await Instance.create(await createJob(compiled, "1"));
  expect(playChunk(instance, 0, 128).leaves.slice(32)).toEqual(playChunk(instance, 64, 64).leaves);

  const rows = await columns(SEARCHING, { runs: 4 });
  for (const [index, ticks] of rows.ticks.entries()) {
    const { metrics, events } = await replay(SEARCHING, { run: index });
    expect(metrics).toMatchObject({ ticks, "entities.first.banked": rows["entities.first.banked"][index] });
    const choices = events.filter(({ type }) => type === "choice");
    expect(choices.map(({ tick }) => tick)).toEqual([...Array(ticks).keys()]);
    for (const { player, options } of choices.filter((choice) => choice.options.length > 1))
      expect(options.every(({ goal }) => goal >= 0 && goal <= 1)).toBe(player === "first");
  }
});

test("a search that follows its script leaves every run as it was", async () => {
  const options = { a: { score: 1, effects: ["gold += dice(1, 6)"] }, b: { effects: ["gold -= 100"] } };
  const extra = {
    run: { max_ticks: 4, runs: 50 },
    rules: { tick: "gold += uniform(0, 1)\nrepeat 3\nask move\nend\ngold += poisson(2)" },
  };
  expect((await run(solo(options, extra, { ...SEARCH, rollouts: 3 }))).digest).toBe(
    (await run(solo(options, extra))).digest,
  );
});

test("a deck with a player is answered by its search, with the deck's answer as the script", async () => {
  const scenario = (policy, answer) =>
    world({
      run: { max_ticks: 3, runs: 100 },
      vars: { gold: 0, other: 0 },
      decks: { post: { every: 1, answer, player: "world" } },
      cards: { offer: { deck: "post", options: { no: {}, maybe: {}, yes: { effects: ["gold += dice(1, 6)"] } } } },
      players: { world: { policy, goal: "gold", rollouts: 12 } },
    });
  const answers = async (...given) => (await run(scenario(...given))).cards.offer.options;
  expect((await answers("search", "no")).yes.count).toBe(300);
  expect((await answers("best", "no")).no.count).toBe(300);
  for (const { count } of Object.values(await answers("best", "random"))) expect(count).toBeGreaterThan(70);
});
