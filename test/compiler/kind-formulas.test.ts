import { expect, test } from "vitest";
import { decidingWords } from "../../src/engine/deciding.ts";
import { loaded, replay, run } from "../support/lab.ts";
import { expectRefusedAt, lines, outcomes, scripted, TOML } from "./support.ts";

const party = (formulas, own = {}) => ({
  kinds: { hero: { vars: { hp: "5 + index" }, formulas }, pet: { within: "hero" } },
  entities: { ann: { kind: "hero" }, bob: { kind: "hero", formulas: own }, cat: { kind: "pet", within: "bob" } },
});

test.each([
  ["x = hero[0].power + 10 * hero[1].power", 5 + 10 * 12],
  ["x = entities.bob.power; hero[1].hp = 1; x += entities.bob.power", 14],
  ["x = total(hero, power) + count(hero, strong)", 18],
  ["each hero as h; with hero[0]; x += h.power - power; end; end", 7],
  ["each pet; x = power + hero.power; end", 24],
  ["let hp = 100; each hero where strong; x = power; end", 12],
])("%s", async (script, x) => {
  const rest = party({ power: "hp", strong: "self.power > 9" }, { power: "2 * hp" });
  expect((await outcomes(script, rest)).x).toEqual([x]);
});

test("a start value waits for what its formula reads", async () => {
  const rest = { ...party({ power: "2 * hp" }), vars: { x: "total(hero, power)" } };
  expect((await outcomes("", rest)).x).toEqual([22]);
});

test("each read draws afresh, and an entity's own formula moves no other's draws", async () => {
  const script = "each hero; repeat 2; hp = luck; hp = luck + 2; end; end";
  const draws = async (own) => {
    const { events } = await replay(scripted(lines(script), party({ luck: "uniform(0, 1)" }, own)));
    return events.filter(({ type }) => type === "change").map(({ to }) => to % 1);
  };
  const plain = await draws({});
  expect(new Set(plain.map((value) => value.toFixed(9))).size).toBe(8);
  expect((await draws({ luck: "1d6 / 7 + 1d6" })).slice(0, 4)).toEqual(plain.slice(0, 4));
});

const FORMS = ["Nd6 + M", "M * index - N", "4dMkhN", "1dM! + uniform(N, 9)", "if(chance(0.N), M, hp)"];
const textOf = (row) => FORMS[row % 5].replace("N", `${1 + (row % 4)}`).replace("M", `${2 + row}`);

function army(rows, textFor = textOf) {
  const entity = (row) => [`u${row}`, { kind: "hero", order: row, formulas: { damage: textFor(row) } }];
  return {
    kinds: { hero: { vars: { hp: 5 }, formulas: { damage: 0 } } },
    entities: Object.fromEntries(Array.from({ length: rows }, (_, row) => entity(row))),
  };
}

test("rows that share a case draw what each would by itself", async () => {
  const script = "each hero; hp = damage; end";
  const all = await outcomes(script, army(40), 20);
  for (const first of [0, 15, 30]) {
    const isOwn = (row) => row >= first && row < first + 15;
    const few = await outcomes(
      script,
      army(40, (row) => (isOwn(row) ? textOf(row) : 0)),
      20,
    );
    for (let row = first; row < 40 && isOwn(row); row++)
      expect(few[`entities.u${row}.hp`]).toEqual(all[`entities.u${row}.hp`]);
  }
});

test("the code does not grow with the rows, and the streams only as fast", async () => {
  const [few, many] = await Promise.all(
    [200, 2000].map((rows) => loaded(scripted("x = total(hero, damage)", army(rows)))),
  );
  expect(many.compiled.formulas.length).toBeLessThan(few.compiled.formulas.length + 10);
  expect(many.compiled.labels.length).toBe(10 * few.compiled.labels.length);
});

test("a fault names the formula, and a conflict's kinds have formulas too", async () => {
  const { errors } = await run(scripted("x = hero[1].power", party({ power: 1 }, { power: "1 / y" })), { runs: 1 });
  expect(errors).toMatchObject([{ key: "entities.bob.formulas.power", formula: "1 / y" }]);
  const set = { "kinds.faction.formulas.worth": "index + 1", "metrics.worth": "total(faction, worth)" };
  expect((await run("conflict/starter", { set, runs: 1 })).metrics.worth.mean).toBe(3);
});

test.each([
  ['formulas.alive = "¦hq > 0"', "", 'did you mean "hp"'],
  ['formulas.alive = "hp > 0"', "each hero; ¦alive = 0; end", "it is a formula"],
  ['formulas.alive = "hp > 0"', "x = ¦alive", "each hero has its own"],
  ['formulas.alive = "hp > 0"', "x = count(hero, ¦alive())", "without brackets"],
  ['formulas = { a = "b", b = "¦a" }', "", "(a -> b -> a)"],
  ['formulas.¦hp = "1"', "", "both a formula and a var"],
  ['formulas.hit = "1"\nentities.a = { kind = "hero", formulas.¦hti = "2" }', "", 'did you mean "hit"'],
  ['formulas.hit = "1"\nentities.a = { kind = "hero", formulas.hit = "¦d8" }', "", "as in 1d8"],
  ['formulas.hit = "¦1d6"', 'each hero; say "{hit}"; end', "a say cannot draw"],
])("%j with %j", (declared, script, message) =>
  expectRefusedAt(`${TOML}rules.tick = '''\n${lines(script)}\n'''\nkinds.hero.${declared}`, message),
);

test("what an ending reads through a formula or a function counts as deciding it", async () => {
  const rest = { ...party({ alive: "hp > 0" }), functions: { left: { value: "count(hero, alive)" } } };
  const { document } = await loaded(scripted("", { ...rest, endings: { lost: { when: "left() == 0" } } }));
  expect(["hp", "x"].map((word) => decidingWords(document).has(word))).toEqual([true, false]);
});
