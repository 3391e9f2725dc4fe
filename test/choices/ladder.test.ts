import { expect, test } from "vitest";
import { ladderCsv } from "../../src/analysis/ladder/report.ts";
import { lab, run, world } from "../support/lab.ts";
import { pig, solo } from "./games.ts";

const ladder = async (source, { set, ...options } = {}) =>
  lab.ladder(await lab.loadScenario(source, { set }), { rollouts: 10, ...options });
const byId = ({ options }, player = "world") =>
  Object.fromEntries(options.filter((one) => one.player === player).map((one) => [one.id, one]));
const goals = ({ policies }) => policies.map(({ goal }) => goal);

const BETS = { large: { effects: "gold += dice(1, 6) + 6" }, small: { score: 1, effects: "gold += dice(1, 6)" } };

test("each rung earns what its policy must, and a dominant option is named", async () => {
  const found = await ladder(solo(BETS), { rollouts: [30, 10, 30], runs: 400 });
  expect(found.policies.map(({ policy, rollouts }) => `${policy} ${rollouts}`)).toEqual([
    "random null",
    "best null",
    "search 10",
    "search 30",
  ]);
  for (const [place, mean] of [6.5, 3.5, 9.5, 9.5].entries()) expect(goals(found)[place]).toBeCloseTo(mean, 0.3);
  const { "move.large": large, "move.small": small } = byId(found);
  expect(large).toMatchObject({ share: 1, contested: 400, chosen: 400, verdict: "always" });
  expect([large.low < 6, large.high > 6]).toEqual([true, true]);
  expect(small).toMatchObject({ share: 0, loss: 0, verdict: "never" });
  expect(found.findings.join("\n")).toMatch(
    /^Skill matters.*script falls short.*\nAlways.*move.large.\nNever.*move.small.$/,
  );
  expect(ladderCsv(found).split("\n")[6]).toBe("world,option,move.small,,,0,0,0,0,,,,never");
});

test("a game without luck has exact figures", async () => {
  const found = await ladder(solo({ a: { effects: "gold += 1" }, b: { effects: "gold += 3" } }));
  expect(found.policies[2]).toMatchObject({ goal: 3, low: 3, high: 3, gain: { difference: 2, low: 2, high: 2 } });
  expect(byId(found)["move.b"]).toMatchObject({ loss: 2, low: 2, high: 2, verdict: "always" });
});

test("skill hardly matters where luck swamps the choice, and pairing still finds the small gain", async () => {
  const options = { a: { effects: "gold += 1" }, b: { effects: "gold += 2" } };
  const found = await ladder(solo(options, { rules: { tick: "ask move\ngold += dice(1, 100)" } }));
  expect(found.players[0].skill).toBe("hardly matters");
  expect(found.findings[0]).toMatch(/^Skill hardly matters for world: /);
  expect(found.players[0].overScript).toEqual({ difference: 1, low: 1, high: 1 });
});

test("a rung and a loss are what run gives with those keys, against the other's own policy", async () => {
  const own = { "players.second.policy": "random" };
  const found = await ladder(pig(20), { set: own, players: "first", runs: 100 });
  const wins = async (set) => (await run(pig(20), { set: { ...own, ...set }, runs: 100 })).endings.first_wins.rate;
  const search = { "players.first.policy": "search", "players.first.rollouts": 10 };
  const rates = [await wins({ "players.first.policy": "random" }), await wins({}), await wins(search)];
  for (const [place, rate] of rates.entries()) expect(goals(found)[place]).toBeCloseTo(rate, 12);
  expect(found.players[0].strongest.policy).toBe("search");
  const without = await wins({ ...search, "players.first.without": "throw.roll" });
  expect(byId(found, "first")["throw.roll"].loss).toBeCloseTo(rates[2] - without, 12);
});

test("shares are each player's own, and an option that is alone was no choice", async () => {
  const found = await ladder(
    world({
      run: { max_ticks: 4, runs: 3 },
      kinds: { hand: { params: { likes: 0 }, vars: { fun: 0 }, tick: "ask play" } },
      entities: { ann: { kind: "hand", params: { likes: 1 } }, bob: { kind: "hand", params: { likes: -1 } } },
      choices: {
        play: {
          scope: "hand",
          options: {
            sing: { when: "tick > 0", effects: "fun += likes" },
            sulk: { when: "tick > 0" },
            wake: { when: "tick == 0" },
          },
        },
      },
      players: { hand: { goal: "fun" } },
    }),
  );
  const told = found.options.map(({ player, id, share, loss, verdict }) =>
    [player, id, share, loss, verdict].join(" "),
  );
  expect(told).toEqual([
    "ann play.sing 0.75 3 always",
    "ann play.sulk 0 0 never",
    "ann play.wake 0.25 0 no choice",
    "bob play.sing 0 0 never",
    "bob play.sulk 0.75 3 always",
    "bob play.wake 0.25 0 no choice",
  ]);
});

test("a player keeps its own without, and a script that beats the search is the strongest", async () => {
  const options = {
    cheat: { score: 9, effects: "gold += 100" },
    grab: { effects: "gold += 1" },
    sow: { score: 1, effects: "seeds += 1" },
  };
  const extra = { run: { max_ticks: 3, runs: 5 }, vars: { seeds: 0 }, rules: { tick: "gold += 5 * seeds\nask move" } };
  const found = await ladder(solo(options, extra, { horizon: 1, without: "move.cheat" }));
  expect(goals(found).slice(1)).toEqual([15, 3]);
  expect(found.players[0].strongest.policy).toBe("best");
  expect(byId(found)["move.sow"].loss).toBe(12);
});

test("a deck's answers are options of the world", async () => {
  const found = await ladder(
    world({
      run: { max_ticks: 1, runs: 60 },
      vars: { gold: 0 },
      decks: { post: { every: 1, player: "world", answer: "random" } },
      cards: { gift: { deck: "post", options: { keep: { effects: "gold += 4" }, burn: {} } } },
      players: { world: { goal: "gold" } },
    }),
  );
  expect(byId(found)["gift.keep"]).toMatchObject({ share: 1, loss: 4, verdict: "always" });
});

test("newcomers choose and are offered, and their kind takes one seat", async () => {
  const hive = world({
    run: { max_ticks: 3, runs: 4 },
    vars: { honey: 0 },
    kinds: { bee: { capacity: 5, tick: "ask work" }, flower: { capacity: 5, vars: { nectar: "1 + tick" } } },
    choices: { work: { scope: "bee", options: { idle: {}, visit: { each: "flower", effects: "honey += nectar" } } } },
    rules: { start: "spawn bee\nspawn flower", late: "spawn bee\nspawn flower" },
    players: { bee: { goal: "honey" } },
  });
  const found = await ladder(hive);
  const searched = await run(hive, { set: { "players.bee.policy": "search" } });
  expect(searched.metrics.honey.mean).toBeGreaterThanOrEqual(6);
  expect(goals(found).slice(1)).toEqual([0, searched.metrics.honey.mean]);
  expect(byId(found, "bee")["work.visit"]).toMatchObject({ share: 1, verdict: "always" });
});

test("a failure is reported with the keys that lead to it, and a failing goal ends no run", async () => {
  const crash = await ladder(solo({ fine: { score: 1 }, crash: { effects: "gold = 1 / gold" } }));
  expect(crash.errors.find(({ inRollout }) => !inRollout)).toMatchObject({ set: ["players.world.policy=random"] });
  const aimless = await ladder(solo({ a: { effects: "gold = 1", score: 1 }, b: {} }, {}, { goal: "1 / gold" }));
  expect(aimless.errors.filter(({ inRollout }) => !inRollout)).toEqual([]);
  expect(aimless.warnings[0]).toMatch(/^the goal of world/);
});

test("a file's larger size is left aside, but not a setting's", async () => {
  const big = solo(BETS, { run: { max_ticks: 1, runs: 5000 } });
  expect((await ladder(big)).runs).toBe(300);
  expect((await ladder(big, { set: { "run.runs": 400 } })).runs).toBe(400);
});

test.for([
  [world({}), {}, /nobody in this scenario has a choice/],
  [solo(BETS, { players: {} }), {}, /set players.world.goal/],
  [pig(), { players: "frist" }, /players: unknown player "frist"; did you mean "first"/],
  [pig(), { options: "hold" }, /name its choice too, as in "throw.hold"/],
  [pig(), { rollouts: 0 }, /rollouts: expected a whole number/],
  [pig(), { runs: 2_000_000 }, /limit is 1,000,000 runs/],
])("it refuses what it cannot measure: %#", async ([source, options, message]) => {
  await expect(ladder(source, options)).rejects.toThrow(message);
});

test("perfect play is a rung when it is asked for, or is the player's own", async () => {
  const asked = await ladder(solo(BETS), { perfect: true });
  expect(asked.players[0].strongest).toEqual({ policy: "perfect", rollouts: null });
  expect(byId(asked)["move.large"]).toMatchObject({ share: 1, verdict: "always" });
  expect(goals(await ladder(solo(BETS, {}, { policy: "perfect" })))).toEqual(goals(asked));
});

test("an option that luck seldom opens gets no verdict of never or always", async () => {
  const found = await ladder(solo(BETS, { rules: { tick: "ask move if chance(0.04)" } }));
  const { "move.large": large, "move.small": small } = byId(found);
  expect(small.contested).toBeGreaterThan(0);
  expect([large.verdict, small.verdict]).toEqual(["needed", "rare"]);
  expect(found.findings.join()).not.toMatch(/Never|Always/);
});
