import { describe, expect, test } from "vitest";
import { lab, refusal, world } from "../support/lab.ts";

const COIN = `run = { max_ticks = 1, runs = 400 }
params = { p = 0.5, prize = 10 }
vars.gold = "prize * chance(p)"
gates.pays = { value = "mean(gold)", min = 4, max = 6 }
tune = { "params.p" = [0, 1], "params.prize" = [1, 40] }
`;
const game = (variants, rest = "") => world(`${COIN}${rest}\n${variants}`);
const LEAN = "[variants.lean]\nparams.p = 0.25\n";
const load = (source, options) => lab.loadScenario(source, options);
const chanceIn = async (source, options) => (await load(source, options)).document.params.p;

test("a variant lies over the overlays and under the settings, and is the scenario that they would make", async () => {
  const overlay = { name: "o.toml", text: "params.p = 0.9" };
  expect(await chanceIn(game(LEAN), { with: [overlay] })).toBe(0.9);
  expect(await chanceIn(game(LEAN), { with: [overlay], variant: "lean" })).toBe(0.25);
  expect(await chanceIn(game(LEAN), { variant: "lean", set: { "params.p": 0.1 } })).toBe(0.1);
  expect(await chanceIn(game(LEAN), { variant: "lean", set: { "variants.lean.params.p": 0.2 } })).toBe(0.2);
  expect((await load(game(LEAN))).hash).toBe((await load(game(""))).hash);
  expect((await load(game(LEAN), { variant: "lean" })).hash).toBe(
    (await load(game(""), { set: { "params.p": 0.25 } })).hash,
  );
});

test("a variant may extend a file, read a sheet, and draw by a path without quotes", async () => {
  const files = { "more.toml": "params.prize = 20", "wolves.csv": "Name,hp\nGrey,3\nWhite,4\n" };
  const source = game(
    '[variants.wild]\nextends = "./more.toml"\nkinds.wolf.from = "./wolves.csv"\nuncertain.params.p = "uniform(0, 1)"',
    "kinds.wolf.vars.hp = 1",
  );
  const { document } = await load(source, { variant: "wild", readFile: async (name) => files[name] });
  expect(document).toMatchObject({ params: { prize: 20 }, uncertain: { "params.p": "uniform(0, 1)" } });
  expect(Object.keys(document.entities)).toEqual(["grey", "white"]);
});

test.each([
  [LEAN, "leen", 'test.toml: variants: unknown variant "leen"; did you mean "lean"?'],
  ["", "hard", "the scenario has none; add a table such as [variants.hard]"],
  ["[variants.base]\nparams.p = 1", undefined, "test.toml:9:11: variants.base: base means the scenario itself"],
  ["[variants]\nhard = 3", undefined, "test.toml:10:8: variants.hard: expected a table"],
  ["[variants.a.variants.b]", undefined, "variants.a.variants: a variant has no variants of its own"],
  ['[variants.a]\nvars.gold = "1 + prise"', "a", 'test.toml:10:18: variants.a.vars.gold.start: unknown name "prise"'],
  ["[variants.a]\nparams.prise = 3", "a", "test.toml:10:8: variants.a.params.prise: nothing reads this param"],
  ['[variants.a]\nextends = "./gone.toml"', undefined, "test.toml:10:11: variants.a.extends: cannot read gone.toml"],
])("%j with the variant %s is refused at its place", async (variants, variant, message) => {
  expect((await refusal(game(variants), { variant })).join("\n")).toContain(message);
});

test("check takes the scenario and each variant, unless one is chosen", async () => {
  const all = await lab.check(await load(game(LEAN)));
  expect(all.gates.map(({ scenario, passed }) => [scenario, passed])).toEqual([
    ["test.toml", true],
    ["test.toml (lean)", false],
  ]);
  expect(all.scenarios[1]).toMatchObject({ source: "test.toml (lean)", variant: "lean" });
  expect(await lab.check(await load(game(LEAN), { variant: "base" }))).toMatchObject({ passed: true, scenarios: [{}] });
  expect(await lab.check(await load(game(LEAN), { variant: "lean" }))).toMatchObject({
    passed: false,
    scenarios: [{}],
  });
});

test("compare can give B a variant", async () => {
  const { metrics } = await lab.compare(await load(game("[variants.rich]\nparams.prize = 20")), {
    change: ["variant=rich"],
  });
  expect(metrics.gold.b).toBe(2 * metrics.gold.a);
});

describe("tune", () => {
  async function tuned(source, options) {
    const result = await lab.tune(await load(source, options));
    const again = await lab.check(await load(source, { ...options, with: [{ name: "o.toml", text: result.overlay }] }));
    expect([result.passed, again.passed]).toEqual([true, true]);
    for (const { path, beyond } of result.changes)
      expect(beyond, path).toEqual({ "params.p": [1], "variants.lean.params.p": [0] }[path]);
    return Object.fromEntries(result.changes.map(({ path, to }) => [path, to]));
  }

  test("leaves a variant the number that it sets, and meets both with the others", async () => {
    // prize / 4 and prize × p must both be near 5.
    const changes = await tuned(game(LEAN), { set: { "run.seed": 3 } });
    expect(Object.keys(changes)).toEqual(["params.p", "params.prize"]);
    expect(changes["params.prize"]).toBeGreaterThan(16);
  });

  test("moves a variant's own number by the variant's own range", async () => {
    const source = game(`${LEAN}tune."params.p" = [0, 1]`);
    const changes = await tuned({ ...source, text: source.text.replace(/^tune = .*/m, "") });
    expect(Object.keys(changes)).toEqual(["variants.lean.params.p"]);
    expect(changes["variants.lean.params.p"]).toBeCloseTo(0.5, 0);
  });

  test("finds an entity's count, and passes over one that a formula rules out", async () => {
    const pack = world(`run = { max_ticks = 1, runs = 100 }
      kinds.wolf.vars.bite = "1d6"
      entities.wolf = { kind = "wolf", count = 12 }
      metrics = { harm = "total(wolf, bite)", third = "entities.wolf_2.bite" }
      gates.fair = { value = "mean(harm)", min = 16, max = 19 }
      tune."entities.wolf.count" = [0, 20]`);
    expect(await tuned(pack)).toEqual({ "entities.wolf.count": 5 });
  });
});
