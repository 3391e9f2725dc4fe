import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nearestLegal } from "../../src/scenario/steps.ts";
import { columns, lab, loaded, refusal, replay, run, world } from "../support/lab.ts";

const ONCE = "run = { runs = 1, max_ticks = 1 }";
const HEROES = `
[kinds.hero]
params = { life = { value = 5, min = 1, max = 9, step = 1 }, side = { value = "foe", of = ["party", "foe"] } }
[entities]
knight = { kind = "hero", params = { life = 9, side = "party" } }
rogue = { kind = "hero" }`;
const means = async (source, options) =>
  Object.fromEntries(Object.entries((await run(source, options)).metrics).map(([name, stats]) => [name, stats?.mean]));

describe("a param with a type", () => {
  const source = world(`${ONCE}
[params]
attacks = { value = 1, min = 0, max = 4, step = 1 }
left = { value = "rogue", of = "hero" }
mood = { value = "calm", of = ["foe", "calm", "party"] }
[metrics]
a = "attacks"
life = "hero[left].life"
party = "count(hero, side == 'party')"
angry = "'foe' == mood"
by_name = 'hero["knight"].life'${HEROES}`);

  test("reads as its number, and each quoted name belongs to the list beside it", async () => {
    expect(await means(source)).toMatchObject({ a: 1, life: 5, party: 1, angry: 0, by_name: 9 });
  });

  test("takes a bare value or a name laid over it, and keeps its type", async () => {
    const set = {
      "params.attacks": 3,
      "params.left": "knight",
      "params.mood": "foe",
      "kinds.hero.params.side": "party",
    };
    expect(await means(source, { set })).toMatchObject({ a: 3, life: 9, party: 2, angry: 1 });
  });

  test.for([
    ["params.attacks", 5, "5 is above the max of 4"],
    ["params.attacks", 1.5, "1.5 falls between steps of 1 from 0; write 1 or 2"],
    ["params.left", "knigth", 'unknown hero "knigth"; did you mean "knight"?'],
    ["params.mood", 3, 'no name has the place 3; write the name itself, such as "foe"'],
    ["entities.rogue.params.side", "ally", 'unknown name "ally"; expected one of: party, foe'],
    ["entities.rogue.params.life", 0, "0 is below the min of 1"],
  ])("refuses %s = %s", async ([path, value, message]) => {
    const [line] = await refusal(source, { set: { [path]: value } });
    expect(line).toMatch(new RegExp(`^set ${path}: `));
    expect(line).toContain(message);
  });

  test("passes its list through a let, a function and a formula of a kind", async () => {
    const { metrics } = await replay(
      world(`${ONCE}
params.mood = { value = "foe", of = ["foe", "calm", "party"] }
functions.is_foe = { args = ["s"], value = "s == 'foe'" }
functions.copy = { do = ["let m = mood", "return m == 'foe'"] }
metrics = { a = "is_foe(mood) + count(hero, is_foe(side))", b = "copy()", c = "count(hero, own == 'party')" }
${HEROES.replace("[entities]", 'formulas.own = "side"\n[entities]')}`),
    );
    expect(metrics).toMatchObject({ a: 2, b: 1, c: 1 });
  });

  test("gives the runs of its bare number", async () => {
    const game = (p) => world(`params.p = ${p}\nvars.x = 0\nrun.max_ticks = 9\nrules.tick = ["x += chance(p)"]`);
    const [bare, typed] = await Promise.all(
      ["0.3", "{ value = 0.3, min = 0, max = 1, step = 0.1 }"].map((p) => run(game(p))),
    );
    expect(typed.digest).toBe(bare.digest);
  });

  test("holds a statement's write to its bounds", async () => {
    const game = world(`${ONCE}\nparams.p = { value = 1, max = 4 }\nrules.tick = ["p += 9"]\nmetrics.m = "p"`);
    expect((await means(game)).m).toBe(4);
  });
});

describe("a var with of", () => {
  const turns = (tick, start = '"rogue"') =>
    world(
      `run = { runs = 1, max_ticks = 3 }\nvars.turn = { start = ${start}, of = "hero" }\nrules.tick = ["${tick}"]${HEROES}`,
    );

  test("is a number in statistics, and a name in a replay", async () => {
    expect((await means(turns("turn = 1 - turn"))).turn).toBe(0);
    const { start, frames, events } = await replay(turns("turn = if(ticks == 2, none, 1 - turn)"));
    expect([start, ...frames].map(({ turn }) => turn)).toEqual(["rogue", "knight", "rogue", "none"]);
    expect(events[0]).toMatchObject({ from: 1, to: 0, names: ["rogue", "knight"], text: "turn rogue -> knight" });
  });

  test("may start from a formula", async () => {
    expect((await replay(turns("turn = turn", '"highest(hero, life)"'))).start.turn).toBe("knight");
  });

  test.for([["turn += 1"], ["turn = 0.5"], ["turn = -2"], ["turn = turn", '"1 + 1"']])(
    "ends the run in error on %s",
    async ([tick, start]) => {
      expect((await run(turns(tick, start))).errors[0].message).toContain("neither in its list nor none");
    },
  );

  test("takes a name in a what-if", async () => {
    const source = world(
      `vars.turn = { start = "rogue", of = "hero" }\nendings.k.when = "turn == 'knight'"\nrun.max_ticks = 3${HEROES}`,
    );
    const { whatIf } = await replay(source, { change: { turn: "knight" }, at: 1, forks: 4 });
    expect([whatIf.change, whatIf.endings.k.a, whatIf.endings.k.b]).toEqual([{ turn: "knight" }, 0, 1]);
  });
});

test.for([
  ["metrics.m = \"count(hero, side == 'fo')\"", '3:34: metrics.m: unknown name "fo"; did you mean "foe"?'],
  ['metrics.m = "count(hero, side == foe)"', "3:34: metrics.m: a name from a list goes in quotes; write 'foe'"],
  [
    'params.mood = "calm"',
    '3:15: params.mood: expected a number, found the text "calm"; for a name, give params.mood a list',
  ],
  ["vars.x = 0\nmetrics.m = \"x == 'calm'\"", '4:19: metrics.m: no list has the name "calm"; give the var'],
  ['vars.t = { start = "rouge", of = "hero" }', "3:21: vars.t.start: unknown name \"rouge\"; did you mean 'rogue'?"],
  ['vars.t = { of = "heroes" }', '3:17: vars.t.of: unknown kind "heroes"; did you mean "hero"?'],
  ['vars.t = { of = "a, b" }', 'a list of names goes in brackets, as in ["a", "b"]'],
  ['vars.t = { of = ["a", "a"] }', '3:23: vars.t.of.1: "a" is listed twice'],
  ['vars.t = { of = ["a"], max = 1 }', "of already says which values are allowed; take out max"],
  ["params.p = { default = 1, value = 1 }", "params.p.default: unknown key; write value"],
  ["params.p = { value = 1, step = 0 }", "a step must be above 0"],
  ['vars.t.of = "hero"\nmetrics.m = "t.life"', '"t" holds which hero it is; write hero[t].life'],
  ['vars.t.of = "hero"\nrules.tick = ["t += 1 over 3"]', '"t" holds a name, which changes all at once'],
  ['vars.t.of = ["foe"]\nvars.x = "\'foe\'"', 'several lists have "foe"'],
])("%j is refused", async ([text, message]) => {
  expect((await refusal(world(text + HEROES))).join("\n")).toContain(message);
});

test("comparing names from two lists is warned of", async () => {
  const { warnings } = await loaded(world(`vars.t.of = "hero"\nmetrics.m = "count(hero, side == t)"${HEROES}`));
  expect(warnings[0].message).toContain("by their places alone");
});

describe("steps", () => {
  const priced = (rest) =>
    world(
      `run = { runs = 400, max_ticks = 1 }\nparams.p = { value = 0.1, min = 0.1, max = 1, step = 0.2 }\nmetrics.m = "p"\n${rest}`,
    );

  test("the nearest legal value is in range, on a step, and no more than half a step away", () => {
    const tenths = (min, max) => fc.integer({ min, max });
    fc.assert(
      fc.property(
        tenths(-50, 50),
        tenths(1, 30),
        tenths(1, 20),
        fc.double({ min: 0, max: 1, noNaN: true }),
        (low, step, steps, share) => {
          const range = { low: low / 10, high: (low + step * steps) / 10, step: step / 10, whole: false };
          const value = range.low + share * (range.high - range.low);
          const legal = Array.from({ length: steps + 1 }, (_, n) => (low + n * step) / 10);
          expect(legal).toContain(nearestLegal(range, value));
          expect(Math.abs(nearestLegal(range, value) - value)).toBeLessThan(step / 20 + 1e-9);
        },
      ),
      { seed: 1 },
    );
  });

  test("a draw keeps to them and to a list", async () => {
    const drawn = await columns(
      priced(
        `[uncertain]\n"params.p" = "uniform(-1, 2)"\n"kinds.hero.params.side" = "if(chance(0.5), 'foe', 7)"${HEROES}`,
      ),
    );
    expect([...new Set(drawn.m)].sort()).toEqual([0.1, 0.3, 0.5, 0.7, 0.9]);
    expect([...new Set(drawn["kinds.hero.params.side"])]).toEqual([1]);
  });

  test("a sweep keeps to them", async () => {
    const { axes } = await lab.sweep(await lab.loadScenario(priced("")), { vary: ["params.p=0.2:1:20"], runs: 1 });
    expect(axes[0].values).toEqual([0.3, 0.5, 0.7, 0.9]);
  });

  test("tuning keeps to them, and writes a name as its name", async () => {
    const gate = `gates.g = { value = "mean(p + 10 * count(hero, side == 'party'))", min = 20.55, max = 20.85 }`;
    const source = priced(`${gate}\n[tune]\n"params.p" = [0.1, 1]\n"kinds.hero.params.side" = [0, 1]${HEROES}`);
    const { changes, overlay } = await lab.tune(await lab.loadScenario(source), { runs: 4 });
    expect(changes.map(({ to }) => to)).toEqual([0, 0.7]);
    expect(overlay).toContain('side = "party"');
  });
});

describe("a save", () => {
  const game = (vars, tick, extra = "") =>
    lab.loadScenario(world(`run.max_ticks = 5\n${vars}\nrules.tick = ${JSON.stringify(tick)}${HEROES}\n${extra}`));
  const ARCHER = 'archer = { kind = "hero" }';
  async function saved(vars, tick) {
    const played = await lab.play(await game(vars, tick));
    played.step(1);
    return JSON.parse(JSON.stringify(played.save()));
  }

  test.for([
    ['vars.t.of = "hero"', ["t = 1 - t"]],
    ["vars.t = 0", ["t = lowest(hero, life)"]],
    [
      "vars = { t = -1, u = 'none' }",
      ["let weakest = lowest(hero, life)", "u = weakest", "t = if(ticks > 3, none, u)"],
    ],
  ])("keeps %s on its entity when another sorts first", async ([vars, tick]) => {
    const save = await saved(vars, tick);
    expect(save.values.t).toBe("rogue");
    const restored = await lab.play(await game(vars, tick, ARCHER), { save });
    expect([restored.read("t"), restored.repairs]).toEqual([2, []]);
  });

  test.for([[["t = 1"]], [["t = lowest(hero, life)", "t += 0"]], [["t = hero[1].life / 5"]]])(
    "holds the number after %j",
    async ([tick]) => {
      expect((await saved("vars.t = 0", tick)).values.t).toBe(1);
    },
  );

  test("opens when a var gains its names, or loses them", async () => {
    const gained = await lab.play(await game('vars.t.of = "hero"', []), { save: await saved("vars.t = 0", ["t = 1"]) });
    expect(gained.state().t).toBe("rogue");
    const lost = await lab.play(await game("vars.t = 0", ["t += 1"], ARCHER), {
      save: await saved('vars.t.of = "hero"', ["t = 1"]),
    });
    expect(lost.read("t")).toBe(2);
  });
});
