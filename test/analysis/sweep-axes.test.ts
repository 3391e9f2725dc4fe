import { csvParse } from "d3-dsv";
import { describe, expect, test } from "vitest";
import { page } from "../../src/analysis/sweep/html.ts";
import { sweepCsv, sweepReport } from "../../src/analysis/sweep/report.ts";
import { studyHtml } from "../../src/report/html/study.ts";
import { equilibrium } from "../../src/stats/zero-sum.ts";
import { lab, loaded, world } from "../support/lab.ts";
import { plain, sweep } from "./support.ts";

const PACK = world(`
  run = { max_ticks = 1, runs = 64 }
  params = { bonus = { value = 0, min = 0, max = 6, step = 2 }, side = { value = "foe", of = ["party", "foe"] } }
  kinds.wolf.vars.bite = "1d6 + bonus + (side == 'foe')"
  entities.wolf = { kind = "wolf", count = 2 }
  vars = { coin = 0, die = "1d4" }
  rules.tick = ["ask call"]
  choices.call.options = { heads = { effects = "coin = 1", score = 1 }, tails = { effects = "coin = 2" } }
  players.world.goal = "coin"
  metrics.harm = "total(wolf, bite)"
  endings.mauled.when = "total(wolf, bite) > 9"
  [variants.fierce]
  params.bonus = 4
  endings.fled = { when = "chance(0.5)", priority = 1 }
  metrics.double = "2 * coin"
  gates.any = { value = "mean(coin)", min = 1 }
`);
const report = (result) => sweepReport(result, { paint: plain, isChosen: true });

test.each([
  [["variant"], ["base", "fierce"]],
  [["params.side"], ["party", "foe"]],
  [["params.side=0:1:2"], ["party", "foe"]],
  [["params.side=[foe, 'party']"], ["foe", "party"]],
  [
    ["params.bonus=[6, 0, 2]", "variant"],
    [6, 0, 2],
  ],
  [
    ["entities.wolf.count=1:3", "params.side"],
    [1, 2, 3],
  ],
  [
    ["players.world.policy=[random, search]", "players.world.rollouts=[1, 8]"],
    ["random", "search"],
  ],
  [["vars.die=[dice(2, 6), 3]"], ["dice(2, 6)", 3]],
  [[{ path: "endings.mauled.enabled" }], [false, true]],
])("each point of %j is what run gives there", async (vary, values) => {
  const { axes, points } = await sweep(PACK, { vary });
  expect(axes[0].values).toEqual(values);
  for (const {
    at: { variant, ...set },
    digest,
    metrics,
  } of points) {
    const alone = await lab.run(await lab.loadScenario(PACK, { variant, set }));
    expect(digest).toBe(alone.digest);
    expect(metrics).toMatchObject(alone.metrics);
  }
});

test("every point lists the endings, metrics and gates of all, and is paired with the first", async () => {
  const result = await sweep(PACK, { vary: ["variant"], metrics: ["harm", "double", "fled"] });
  const [base, fierce] = result.points;
  expect([base.endings.fled.count, base.metrics.double, fierce.metrics.double.mean]).toEqual([0, null, 2]);
  expect(fierce.changes.metrics.harm).toEqual({ difference: 8, low: 8, high: 8 });
  expect(csvParse(sweepCsv(result)).map((row) => [row.variant, row["gates.any"]])).toEqual([
    ["base", ""],
    ["fierce", "1"],
  ]);
});

test.each([
  ["params.bonus", "has no list of names to go through; write params.bonus=low:high:steps"],
  ["params.bonus=[0, 3]", "3 falls between steps of 2"],
  ["params.bonus=[2, 2]", "2 is listed twice"],
  ["params.bonus=[2]", "at least 2 values"],
  ["params.bonus=[2,", "in a shell, put quotes around it"],
  ["params.bonus=0,2", "or path=[1, 3, 6]"],
  ["params.side=[foe, prty]", 'did you mean "party"?'],
  ["players.world.policy=1:3", "this takes no number; give players.world.policy alone"],
  ["players.world.rolouts=[1, 2]", 'did you mean "players.world.rollouts"?'],
  ["players.wrld.rollouts=[1, 2]", '"world"'],
  ["entities.wolv.count=[1, 2]", "wolf"],
  ["variant=[base, firce]", 'did you mean "fierce"?'],
  ["variants", "variant"],
  ["variant=0:1", "variants have names"],
])("%s is refused", async (vary, message) => {
  await expect(sweep(PACK, { vary: [vary] })).rejects.toThrow(message);
});

test("a rate has its interval and no percentiles, and its best point is marked", async () => {
  const hill = world('run.max_ticks = 1\nparams.x = 0\nvars.won = "chance(0.9 - abs(x - 2) / 4)"');
  const text = report(await sweep(hill, { vary: ["params.x=0:4:5"], metrics: ["won"] }));
  expect(text).toMatch(/^ +2 +(89|90|91)\.\d+% .*◀ highest$/m);
  expect(text).toContain("No other point is within noise of it.");
  expect(text).not.toContain("p10");
});

describe("match-ups", () => {
  /** Each row is a pick's chances against the others. */
  const duel = (table) =>
    world({
      run: { max_ticks: 1, runs: 4000 },
      params: Object.fromEntries(["a", "b"].map((side) => [side, { value: 0, of: Object.keys(table) }])),
      tables: {
        odds: Object.values(table)
          .flat()
          .map((odds, cell) => [cell, odds]),
      },
      vars: { won: `chance(lookup(odds, ${Object.keys(table).length} * a + b))`, score: "3 * won" },
    });
  const asked = { vary: ["params.a", "params.b"], metrics: ["won"], matchups: true };
  const CYCLE = duel({
    "<ram>": [0.5, 0.6, 0.3, 0.8],
    fox: [0.4, 0.5, 0.8, 0.8],
    owl: [0.7, 0.2, 0.5, 0.8],
    hen: [0.2, 0.2, 0.2, 0.5],
  });

  test("give the dominated row and the equilibrium, in JSON, text and a page", async () => {
    const result = await sweep(CYCLE, asked);
    const { dominated, mix, value, low, high } = result.matchups;
    expect([dominated, mix.hen]).toEqual([["hen"], 0]);
    // No wider than the interval of one even coin.
    expect([low < value, value < high, high - low < 1.96 / Math.sqrt(4000)]).toEqual([true, true, true]);
    // In a cycle of three, each share is in proportion to the margin between the other two.
    for (const [found, truth] of [
      [mix["<ram>"], 1 / 2],
      [mix.fox, 1 / 3],
      [mix.owl, 1 / 6],
      [value, 0.5],
    ])
      expect(Math.abs(found - truth)).toBeLessThan(0.04);
    expect(report(result)).toMatch(/params\.a +<ram> +fox +owl +hen\n.*Dominated: hen \(by (fox|<ram>)\)/s);
    const html = studyHtml(page({ result, loaded: await loaded(CYCLE) }, asked), []);
    expect(html).toContain("hen · ✕");
    expect(html).not.toContain("<ram>");
  });

  test("see a small edge on shared luck, and none in a tie or in too few runs", async () => {
    const close = duel({ a: [0.51, 0.51], b: [0.5, 0.5] });
    const dominated = async (source, runs) => (await sweep(source, { ...asked, runs })).matchups.dominated;
    expect([await dominated(close, 4000), await dominated(close, 100)]).toEqual([["b"], []]);
    expect(await dominated(duel({ a: [0.5, 0.9], b: [0.5, 0.1] }), 1000)).toEqual([]);
    expect(await dominated(duel({ a: [1, 1], b: [0, 0] }), 100)).toEqual(["b"]);
  });

  test.each([
    [{ vary: ["params.a"] }, "needs vary twice"],
    [{ metrics: undefined }, "needs one metrics"],
    [{ metrics: ["score"] }, '"score" is 3 in one run'],
    [{ vary: ["params.a", "params.b=[fox, owl]"] }, "params.a has <ram> and params.b does not"],
  ])("refuse %j", async (change, message) => {
    await expect(sweep(CYCLE, { ...asked, ...change })).rejects.toThrow(message);
  });

  test("the equilibria of the two sides secure the same value, even among many ties", () => {
    let state = 1;
    const next = (below) => {
      state = (state * 48271) % 2147483647;
      return state % below;
    };
    for (let trial = 0; trial < 200; trial++) {
      const [size, levels] = [2 + next(trial < 195 ? 8 : 60), trial % 2 ? 2 : 1000];
      const game = Array.from({ length: size }, () => Array.from({ length: size }, () => next(levels + 1) / levels));
      const secured = (table) => {
        const { mix, value } = equilibrium(table);
        const worst = Math.min(
          ...table.map((_, column) => table.reduce((sum, row, at) => sum + mix[at] * row[column], 0)),
        );
        expect(worst).toBeCloseTo(value, 7);
        return worst;
      };
      expect(secured(game) + secured(game.map((_, column) => game.map((row) => 1 - row[column])))).toBeCloseTo(1, 7);
    }
  });
});
