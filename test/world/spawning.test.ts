import fc from "fast-check";
import { expect, test } from "vitest";
import { Game } from "../../src/play/game.ts";
import { relay, throughJson } from "../play/support.ts";
import { expectMean, expectRate, mean } from "../support/fit.ts";
import { columns, journey, lab, loaded, refusal, replay, run, world } from "../support/lab.ts";

/** `ant` is spread over the kind, and `rest` over the scenario. */
function nest(tick, ant = {}, rest = {}) {
  return world({
    run: { max_ticks: 3 },
    vars: { x: 0, target: { of: "ant", start: "none" } },
    params: { pace: 1 },
    kinds: { ant: { capacity: 5, params: { speed: 1 }, vars: { hp: 10, age: 0 }, ...ant }, ...rest.others },
    entities: { queen: { kind: "ant", vars: { hp: 50 } } },
    rules: { tick },
    ...rest,
    others: undefined,
  });
}

const outcomeOf = async (source) => {
  const { metrics, error } = await replay(source);
  return error?.message ?? metrics.value;
};

test("a branching process has its known mean and chance of dying out", async () => {
  const tick = "if chance(0.6)\nspawn ant\nelse\nremove\nend";
  const rest = { run: { max_ticks: 6 }, metrics: { ants: "count(ant)", gone: "count(ant) == 0" } };
  const { metrics } = await run(nest("", { capacity: 64, tick }, rest), { runs: 20_000 });
  let gone = 0;
  for (let generation = 0; generation < 6; generation++) gone = 0.4 + 0.6 * gone ** 2;
  expectMean(metrics.ants, 1.2 ** 6);
  expectMean(metrics.gone, gone);
});

test.each([
  ["a newcomer first runs in the next tick", "spawn ant", "age += 1", "total(ant, age)", 3 + 2 + 1],
  ["it starts as its kind says", "spawn ant as a\na.hp += tick", "", "total(ant, hp)", 50 + 33],
  ["a running each does not cover it", "each ant if_early\nspawn ant\nend", "", "count(ant)", 4],
  ["remove waits for the end of the list", "", "remove\nx = count(ant) + hp", "x + count(ant)", 51],
  [
    "a named one goes at once, and keeps its values",
    "each ant as a\nremove a\nx = count(ant) + a.hp\nend",
    "",
    "x",
    50,
  ],
  [
    "an index is used again from the next tick",
    "remove ant[target]\nspawn ant as a\ntarget = a\nx = 10 * x + a",
    "",
    "x",
    121,
  ],
  [
    "nothing covers one that is gone",
    "remove entities.queen",
    "",
    "pick(ant, 1) + highest(ant, hp) + average(ant, hp)",
    -2,
  ],
  ["a var with of forgets it", "target = 0 if tick == 0\nremove entities.queen\nspawn ant", "", "target", -1],
  ["its id forgets it too", "remove entities.queen\nspawn ant", "", "entities.queen.index", -1],
  ["a full kind can be renewed in one tick", "each ant\nremove\nend\nrepeat 5\nspawn ant\nend", "", "count(ant)", 5],
  [
    "each by skips one that went meanwhile",
    "spawn ant if tick == 0\neach ant by hp\nx += hp\nremove entities.queen\nend",
    "",
    "x",
    30,
  ],
  ["a spawn past the capacity fails", "spawn ant\nspawn ant", "", "0", /capacity/],
  ["so does reading a vacant index", "x = ant[1].hp", "", "0", /named no entity/],
  ["or an id that is gone", "remove entities.queen\nspawn ant", "", "entities.queen.hp", /named no entity/],
])("%s", async (_, tick, own, value, expected) => {
  const found = await outcomeOf(
    nest(tick.replace("if_early", "where tick < 2"), { tick: own }, { metrics: { value } }),
  );
  expect(found).toEqual(expected instanceof RegExp ? expect.stringMatching(expected) : expected);
});

test("a kind without a capacity can lose entities, whose metrics are then missing", async () => {
  const entities = { a: { kind: "ant", vars: { hp: 2 } }, b: { kind: "ant" } };
  const ant = { capacity: undefined, tick: "hp -= 1\nremove if hp == 0" };
  const { metrics, frames } = await replay(nest("", ant, { entities, metrics: { own: { each: "ant", value: "hp" } } }));
  expect(metrics).toMatchObject({ "entities.a.hp": null, "entities.b.hp": 7, "own.a": null, "own.b": 7 });
  expect(frames.map((frame) => [frame["count(ant)"], frame["entities.a.hp"]])).toEqual([
    [2, 1],
    [1, NaN],
    [1, NaN],
  ]);
});

test("a newcomer's var may start as none, or as an entity that has gone", async () => {
  const vars = { prey: { of: "ant", start: "none" }, mother: { of: "ant", start: "queen" } };
  const metrics = { value: "10 * count(ant, prey == none) + count(ant, mother == none)" };
  const rest = { entities: { queen: { kind: "ant" } }, metrics };
  expect(await outcomeOf(nest("spawn ant", { vars }, rest))).toBe(40);
  expect(await outcomeOf(nest("remove entities.queen\nspawn ant", { vars }, rest))).toBe(33);
});

test("a removal clears the vars of those who exist, and tells of no others", async () => {
  const vars = { mother: { of: "ant", start: "queen" } };
  const source = nest("spawn ant\nremove entities.queen", { vars }, { entities: { queen: { kind: "ant" } } });
  const changed = (await replay(source)).events.filter(({ type }) => type === "change").map(({ name }) => name);
  expect(changed).toEqual(["entities.queen.mother", "entities.ant_0.mother"]);
});

test("a param may name a newcomer, until that is removed, through saves too", async () => {
  const params = { idol: { value: "queen", of: "ant" } };
  const tick = "spawn ant as born\nidol = born if tick == 1\nremove ant[idol] if tick == 3\nx = 10 * x + idol + 1";
  const source = nest(tick, { capacity: 9 }, { run: { max_ticks: 6 }, params, metrics: { value: "x" } });
  expect(await outcomeOf(source)).toBe(133_000);
  const scenario = await lab.loadScenario(source);
  let game = await lab.play(scenario);
  while (game.ending === null) {
    game.step(1);
    game = await lab.play(scenario, { save: JSON.parse(JSON.stringify(game.save())) });
    expect(game.repairs).toEqual([]);
  }
  expect(game.metrics.value).toBe(133_000);
});

// One is born in each tick with 10 hp, and lives for three more. Indexes are used again from tick 4.
test.each([
  ["peak(count(ant))", 3],
  ["total(ant, peak(hp))", 30],
  ["total(ant, trough(hp))", 10 + 9 + 8],
  ["total(ant, first(hp == 10))", 7 + 8 + 9],
  ["first(target != none and ant[target].hp == 8)", 3],
  ["at(5, target)", -1],
])("%s follows each newcomer from its birth", async (value, expected) => {
  const rest = { run: { max_ticks: 9 }, entities: {}, metrics: { value } };
  const tick = "spawn ant as born\ntarget = born if tick == 0";
  expect(await outcomeOf(nest(tick, { tick: "hp -= 1\nremove if hp == 7" }, rest))).toBe(expected);
});

test("no two share luck, though they share an index", async () => {
  const ant = { vars: { hp: "chance(0.5)" }, tick: "x = 4 * x + 2 * hp + chance(0.5)\nremove" };
  const tick = "spawn ant if tick % 2 == 0";
  const { x } = await columns(nest(tick, ant, { entities: {}, run: { max_ticks: 4 } }), { runs: 4000 });
  for (let outcome = 0; outcome < 16; outcome++) expectRate(x.filter((one) => one === outcome).length, 4000, 1 / 16);
});

test("raising the capacity moves no draw", async () => {
  const source = nest("spawn ant", { tick: "x += dice(1, 100)" });
  const [small, large] = [5, 50].map((capacity) =>
    columns(source, { runs: 20, set: { "kinds.ant.capacity": capacity } }),
  );
  expect((await small).x).toEqual((await large).x);
});

test("a newcomer takes over nothing with its index", async () => {
  const doom = "speed *= 3 for 9\nhp += 90 over 9\nstart rage\nstart rot in 3\nstart rally\nage = 99";
  const incidents = {
    rage: {
      scope: "ant",
      duration: 9,
      once: true,
      while_active: "pace += 5",
      on_tick: "x += 1",
      on_resolve: "x += 1000",
    },
    rot: { scope: "ant", on_start: "x += 100" },
    rally: { duration: 4, while_active: "ant[0].speed += 7" },
  };
  const tick = `if tick == 0\nwith ant[0]\n${doom}\nend\nend\nremove entities.queen if tick == 1\nspawn ant if tick == 2`;
  const metrics = { value: "ant[0].hp + ant[0].speed / 10 + ant[0].score", top: "total(ant, peak(age))" };
  const entities = { queen: { kind: "ant", formulas: { score: "7000" } } };
  const rest = { run: { max_ticks: 12 }, incidents, metrics, entities };
  expect((await replay(nest(tick, { formulas: { score: "0" } }, rest))).metrics).toMatchObject({
    value: 10.1,
    x: 0,
    top: 0,
  });
  const paces = await replay(nest(tick, { formulas: { score: "0" } }, rest), { why: "pace" });
  expect(paces.events.filter(({ type }) => type === "change").map(({ tick, to }) => [tick, to])).toEqual([
    [0, 6],
    [1, 1],
  ]);
});

test("incidents roll for newcomers, and each sees the removals before it", async () => {
  const incidents = { die: { scope: "ant", chance: 1, on_start: "remove if count(ant) > 2" } };
  const rest = { incidents, run: { max_ticks: 1 }, metrics: { value: "count(ant) * 10 + times(die)" } };
  expect(await outcomeOf(nest("repeat 4\nspawn ant\nend", {}, rest))).toBe(25);

  const rare = { incidents: { die: { scope: "ant", chance: 0.02, on_start: "x += 1" } }, entities: {} };
  const { x } = await columns(nest("spawn ant if tick == 1", {}, { ...rare, run: { max_ticks: 11 } }), { runs: 4000 });
  expectRate(mean(x) * 4000, 40_000, 0.02);
});

const HILLS = {
  others: { hill: { capacity: 3 }, card: {} },
  entities: { hill: { kind: "hill", count: 2 }, queen: { kind: "ant", within: "hill_1" }, ace: { kind: "card" } },
};

test("a newcomer lies within the entity around it, and goes with that", async () => {
  const tick = "if tick == 0\nspawn hill\neach hill\nspawn ant\nend\nend\nremove entities.hill_1 if tick == 1";
  const metrics = { value: "total(hill, 10 ^ index * count(ant)) + total(ant, 1000 * hill.index + count(hand) / 10)" };
  const ant = { within: "hill", piles: { hand: { of: "card", start: 2 } } };
  expect(await outcomeOf(nest(tick, ant, { ...HILLS, metrics }))).toBeCloseTo(2101.4, 9);
});

test("links pass over the removed, and a newcomer has none", async () => {
  const rest = {
    entities: { a: { kind: "ant", count: 6 } },
    links: { near: { of: "ant", grid: [3, 2] } },
    metrics: {
      value: "distance(near, 0, 2) * 100 + count(ant[0].near) * 10 + count(ant[1].near) + distance(near, 0, 1)",
    },
  };
  expect(await outcomeOf(nest("remove entities.a_1\nspawn ant if tick == 1", { capacity: 6 }, rest))).toBe(409);
});

test("a replay names each newcomer by its order of birth", async () => {
  const tick = "spawn ant as a\ntarget = a\nsay '{a} hatches'";
  const source = nest(tick, { tick: "hp -= 1\nremove" }, { entities: { ant: { kind: "ant", count: 1 } } });
  const { events } = await replay(source);
  expect(events.filter(({ tick }) => tick === 1).map(({ text }) => text)).toEqual([
    "ant_2 appears.",
    "target ant_1 -> ant_2",
    "ant_2 hatches",
    "entities.ant_1.hp 10 -> 9",
    "ant_1 is removed.",
  ]);
  expect(events.find(({ id }) => id === "ant_2")).toMatchObject({ kind: "ant", index: 0, values: { hp: 10 } });
  const followed = (await replay(source, { why: "ant_2.hp" })).events.filter(({ type }) => type === "change");
  expect(followed).toMatchObject([{ tick: 2, cause: { entity: "ant_2" } }]);
});

const ACTS = [
  "spawn ant as a\na.hp += dice(1, 6)\ntarget = a",
  "remove",
  "remove ant[pick(ant, 1)]",
  "remove hill",
  "spawn hill as h if count(hill) < 3\nwith h\nspawn ant\nend",
  "speed *= 1.5 for 3",
  "hp += 7 over 4",
  "pace += 1 for 2",
  "start rage in 2",
  "start rally",
  "friend = pick(ant, hp)",
  "move 1 from hand to ant[pick(ant, 1)].hand",
  "x += hp * speed * pace + friend + target",
];
const BUSY = {
  ...HILLS,
  run: { max_ticks: 10 },
  incidents: {
    rage: { scope: "ant", chance: 0.03, duration: 3, cooldown: 4, while_active: "pace *= 2", on_tick: "hp -= 1" },
    rally: { duration: 3, while_active: "each ant\nspeed += 1\nend" },
  },
  decks: { news: { every: 2 } },
  cards: { flood: { deck: "news", options: { flee: { effects: "each hill\nspawn ant\nend" } } } },
  metrics: { top: "total(ant, peak(hp))" },
};
const busy = (acts) =>
  nest(
    "spawn hill if count(hill) == 0",
    {
      capacity: 60,
      within: "hill",
      vars: { hp: "dice(1, 20)", friend: -1 },
      piles: { hand: { of: "card", start: 2 } },
      tick: [ACTS[0], ...acts].map((act) => `if chance(0.4) and count(ant) < 9\n${act}\nend`).join("\n"),
    },
    BUSY,
  );

test("saves and forks are exact", { timeout: 60_000 }, async () => {
  const acts = fc.shuffledSubarray(ACTS, { minLength: 8 });
  const property = fc.asyncProperty(acts, async (chosen) => relay(await loaded(busy(chosen)), 0, [2, 5, 6, 9]));
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.HUNT ?? 1) * 6, endOnFailure: true });
});

test("a save keeps its newcomers by name through an edit", async () => {
  const tick = "spawn ant as a\na.hp = 20 + tick\ntarget = a\nremove entities.queen";
  const game = await Game.start(await loaded(nest(tick)), "1", 0);
  game.step(2);
  const set = { "entities.aunt.kind": "ant", "entities.aunt.vars.hp": 4, "kinds.ant.vars.luck": 7 };
  const restored = await Game.restore(await loaded(nest(tick), { set }), throughJson(game.save()));
  const names = ["count(ant)", "entities.ant_1.hp", "entities.ant_0.luck", "entities.aunt.hp", "entities.queen.hp"];
  expect(names.map((name) => restored.read(name))).toEqual([3, 21, 7, 4, NaN]);
  expect([restored.repairs, restored.state().target]).toEqual([[], "ant_1"]);
});

test.each([
  ["spawn ant", 3.5],
  ["spawn ant as a\nx += 6 if a.hp == 6", 4.5],
  ["remove entities.queen\nx += count(ant) + 3", -47],
  ["repeat 9\nspawn ant\nend", 14],
])("an option that does %j scores %d, and scoring it changes nothing", async (effects, score) => {
  const card = (deck, error) => ({ deck, options: { judged: { effects }, rival: { score: score + error } } });
  const deck = { every: 1, answer: "best", values: { x: 1, "ant.hp": 1 } };
  const rest = { decks: { a: deck, b: deck }, cards: { above: card("a", 1e-6), below: card("b", -1e-6) } };
  const { events } = await replay(nest("", { vars: { hp: "dice(1, 6)" } }, rest));
  expect(events.slice(0, 2).map(({ option }) => option)).toEqual(["rival", "judged"]);
  expect(["ant_0", "queen"]).toContain(events[2].id);
});

test("a newcomer chooses, and is chosen, under its own id", async () => {
  const groom = { each: "ant", when: "index != self.index", effects: "remove" };
  const rest = { choices: { act: { scope: "ant", options: { groom } } }, run: { max_ticks: 4 } };
  const scenario = await loaded(nest("spawn ant", { tick: "ask act" }, rest));
  const game = await Game.start(scenario, "1", 0);
  const asked = [];
  for (game.step(); game.waiting; game.step()) {
    const { player, options } = game.waiting;
    asked.push(`${player} ${options.map(({ id }) => id)}`);
    game.answer(options[0].id);
  }
  expect(asked).toEqual([0, 1, 2, 3].map((born) => `queen groom.ant_${born}`));
  await relay(scenario, 0, [0, 1, 2, 3]);
});

test("vars may be called spawn and remove", async () => {
  const rest = { vars: { spawn: 1, remove: 2 }, metrics: { value: "remove" } };
  expect(await outcomeOf(nest("spawn += 1\nremove = spawn * 2", {}, rest))).toBe(8);
});

test.each([
  ["spawn card", "give [kinds.card] a capacity"],
  ["spawn 3 hill", "put spawn hill between repeat 3 and end"],
  ["spawn queen", "write spawn ant as new"],
  ["spawn hill with x = 2", "as in spawn hill as new"],
  ["spawn ant", "as in with hill[0]"],
  ["spawn ant in hill", "put this inside a with"],
  ["remove", "this is inside no entity"],
  ["remove ant", "write remove ant[INDEX]"],
  ["remove target", "write remove ant[target]"],
  ["remove ant where hp < 1", "put it inside each KIND where"],
  ["remove 1 from hand", "write move COUNT"],
  ["each ant\nwith card[0]\nremove\nend\nend", "say which: remove ant, or remove card"],
  ["kill ant[0]", "write remove"],
])("%j is explained", async (tick, advice) => {
  expect(await refusal(nest(tick, { within: "hill" }, HILLS))).toEqual([expect.stringContaining(advice)]);
});

test("what cannot be spawned or removed is explained", async () => {
  const refused = (...scenario) => refusal(nest(...scenario)).then(([message]) => message);
  const deck = { others: { card: {} }, piles: { deck: { of: "card" } } };
  expect(await refused("", { capacity: 0 })).toContain("must be at least 1");
  expect(await refused("", { capacity: 100_000 }, { others: { bee: { capacity: 1 } } })).toContain("limit of 100,000");
  expect(await refused("", {}, { piles: { deck: { of: "ant" } } })).toContain("cannot be spawned or removed");
  expect(await refused("each deck\nremove\nend", {}, deck)).toContain("move it to a pile of its own");
  expect(await refusal(journey({ rules: { tick: "remove" } }))).toContainEqual(
    expect.stringContaining("only in the world"),
  );
});
