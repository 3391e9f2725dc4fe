import { expect, test } from "vitest";
import { lab, refusal, world } from "../support/lab.ts";

const SETTING = `params = { price = 2 }
vars = { gold = 0 }
kinds.hero.vars.hp = 5
entities.tank.kind = "hero"
incidents.storm.chance = 0.1
`;
const LINE = 8;
const OPENING = 'rules.tick = ["';

// Each statement has a ¦ where the error must point.
test.each([
  ["¦gld += 1", 'unknown name "gld"; did you mean "gold"?'],
  ["gold += ¦Price", 'did you mean "price"?'],
  ["gold += ¦params.prize", 'did you mean "params.price"?'],
  ["gold += ¦flor(1)", 'did you mean "floor"?'],
  ["gold += ¦min(1)", "expected min(a, b, ...), found 1 argument"],
  ["gold += (1 + 2¦", 'expected ")", found the end'],
  ["gold += 1 +¦", "expected a value"],
  ["gold += 0¦,5", "write decimals with a point"],
  ["gold += min(gold, 1¦,000)", "the comma in 1,000"],
  ["gold += max(0¦,5 * gold, 1)", "the comma in 0,5"],
  ["gold += min(gold,1¦,000)", "the comma in 1,000"],
  ["gold += pick(1, 2¦,500)", "the comma in 2,500"],
  ["gold += uniform(1¦,000)", "the comma in 1,000"],
  ["gold += lowest(hero, hp * 0¦,5)", "the comma in 0,5"],
  ["gold += poisson(¦1e16)", "the mean must be at most 9,007,199,254,740,991"],
  ["gold += binomial(¦1e16, 0.5)", "at most"],
  ["gold += dice(gold, ¦1e16)", "at most"],
  ["gold += ¦dice(1e8, 1e8)", "may add up to at most"],
  ["gold += lognormal(¦50_000, 1)", "mu, a logarithm, must be at most 709"],
  ["gold += uniform(¦-1e308, 1e308)", "too large"],
  ["gold += 5%¦", "write 5% as 0.05"],
  ["gold += 2 ¦d6", "write 2d6"],
  ["gold += 1 if gold ¦= 3", "to compare, write =="],
  ["gold += 1 if gold ¦&& price", "write and"],
  ["gold ¦/= 2", "x = x / y"],
  ["gold += chance(¦7)", "a probability must be from 0 to 1, not 7"],
  ["gold += triangular(1, 5, ¦3)", "low, mode, high"],
  ["gold += ¦1e999", "too large"],
  ["gold += ¦hp", "write total(hero, hp)"],
  ["gold += hero[0].¦hq", 'did you mean "hp"?'],
  ["gold += entities.¦tnk.hp", 'did you mean "tank"?'],
  ["gold += total(¦heroes, 1)", 'did you mean "hero"?'],
  ["gold += ¦storm", "write active(storm)"],
  ["gold += ¦ended(timeout)", "only in metrics and gates"],
  ["start ¦strom", 'unknown incident "strom"; did you mean "storm"?'],
  ["deal ¦nothing in 3", 'unknown card "nothing"'],
  ["¦tick = 3", "cannot be changed"],
  ["¦gold *= 2 for 3", "only a parameter takes a modifier"],
  ["¦price = 2 for 3", "a modifier adds or multiplies"],
  ["gold *= 2 ¦over 3", "takes += or -="],
  ["let ¦tick = 1", "reserved word"],
  ["let a = 1 ¦if gold", "a let cannot end in a condition"],
  ["¦if gold > 1", 'needs a line that says "end"'],
  ["¦end", "closes no block"],
  ["¦else", "follows no if"],
])("%s", async (marked, cause) => {
  const problems = await refusal(world(`${SETTING}${OPENING}${marked.replace("¦", "")}"]`));
  expect(problems).toEqual([expect.stringContaining(cause)]);
  expect(problems[0]).toContain(`test.toml:${LINE}:${OPENING.length + marked.indexOf("¦") + 1}: rules.tick.0: `);
});

test("a broken let or block header gives one message, not one for each line that depends on it", async () => {
  const tick = ["let roll = dice(", "repeat 2.5", "gold += roll", "end"];
  expect(await refusal(world(`${SETTING}rules.tick = ${JSON.stringify(tick)}`))).toEqual([
    expect.stringContaining("rules.tick.0"),
    expect.stringContaining("repeat takes a whole number"),
  ]);
});

test.each([
  ["brackets", [`gold = ${"(".repeat(4000)}1${")".repeat(4000)}`], "operators deep"],
  ["a long sum", [`gold = 1${"+1".repeat(4000)}`], "operators deep"],
  ["length", [`gold = ${"1".repeat(20_000)}`], "10,000 characters"],
  ["blocks", [...Array(5000).fill("if 1"), ...Array(5000).fill("end")], "nest 64 deep"],
  ["repeats", ["repeat 1000000", "repeat 1000000", "gold += 1", "end", "end"], "steps"],
  ["operations", Array(30_000).fill("gold += 1"), "operations"],
])("a list past the limit on %s is refused by name", async (_, tick, limit) => {
  expect(await refusal(world({ vars: { gold: 0 }, rules: { tick } }))).toEqual([expect.stringContaining(limit)]);
});

test("a formula just inside the limits runs", async () => {
  const scenario = await lab.loadScenario(
    world({ metrics: { sum: `1${"+1".repeat(399)}`, signs: `${"abs(".repeat(399)}1${")".repeat(399)}` } }),
  );
  expect((await lab.replay(scenario)).metrics).toMatchObject({ sum: 400, signs: 1 });
});

test("a chained comparison is legal, with a warning", async () => {
  const { warnings } = await lab.loadScenario(world({ metrics: { inside: "1 < ticks < 3" } }));
  expect(warnings).toMatchObject([{ key: "metrics.inside", message: expect.stringContaining("a < b and b < c") }]);
});

const warningsIn = async (statement) => {
  const kinds = { u: { vars: { side: "index", foes: 0 }, tick: statement.split("; ") } };
  return (await lab.loadScenario(world({ kinds, entities: { u: { kind: "u", count: 2 } } }))).warnings;
};

test.each([
  ["foes = count(u, side != u.side)", "never holds; here both sides mean the innermost u, so write self.NAME"],
  ["foes = lowest(u, side, index == u.index)", "always holds; here both"],
  ["each u; foes += 1 if abs(side - 1) > abs(u.side - 1); end", "never holds; here both"],
  ["foes = self.side >= side", "always holds"],
  ["foes = u[0].side < u[0].side", "never holds"],
])("%s compares a value with itself", async (statement, message) => {
  expect(await warningsIn(statement)).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test.each([
  "foes = count(u, side != self.side)",
  "let mine = side; let other = side; foes = count(u, side != mine and mine == other)",
  "foes = dice(1, 6) == dice(1, 6)",
  "foes = u[0].side == u[1].side or side + 1 == side - 1",
  "foes = 1 == 1 or entities.u_0.index == 0",
])("%s compares two values", async (statement) => {
  expect(await warningsIn(statement)).toEqual([]);
});
