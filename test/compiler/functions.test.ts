import fc from "fast-check";
import { expect, test } from "vitest";
import { advance, finish, play, throughJson } from "../play/support.ts";
import { mean } from "../support/fit.ts";
import { refusal, replay, run } from "../support/lab.ts";
import { expectRefusedAt, lines, outcomes, scripted, TOML } from "./support.ts";

const does = (script, ...args) => ({ args, do: lines(script) });
const gives = (value, ...args) => ({ args, value });

const functions = {
  twice: gives("n + n", "n"),
  max: gives("100"),
  own_hp: gives("hp + bonus"),
  sign: does("return -1 if n < 0; return if (n == 0) and 1; return if(n > 9, 2, 1)", "n"),
  first_below: does("each hero; repeat 2; return index if hp < n; end; end; return none", "n"),
  triangle: does("let sum = 0; while n > 0; sum += n; n -= 1; end; return sum", "n"),
  earn: does("return if n == 0; x += n; return x", "n"),
  hurt: does("who.hp -= n", "who", "n"),
  hp_of: gives("if(who.index == none, 0, who.hp)", "who"),
  pass_on: does("hurt(who, 1)", "who"),
  count_up: does("tally += 1"),
  say: does("x += n", "n"),
};

test.each([
  ["x = twice(twice(3))", 12],
  ["x = max()", 100],
  ["let bonus = 10; with hero[1]; x = own_hp(); end", 12],
  ["x = 100 * sign(20) + 10 * sign(3) + sign(0) + sign(-4)", 209],
  ["x = first_below(3) + 10 * first_below(1)", -9],
  ["let n = 4; x = triangle(n) + n", 14],
  ["repeat 3; x += first_below(3); end", 3],
  ["earn(2); earn(0); earn(5) if x == 2; earn(9) if x == 2", 7],
  ["let got = earn(3); let got = earn(got); x += got", 12],
  ["each hero as h; hurt(h, 1); end; x = total(hero, hp)", 9],
  ["hurt(hero[1], 2); hurt(hero[none], 9); hurt(entities.cy, 1); x = total(hero, hp)", 9],
  ["pass_on(hero[none]); pass_on(hero[0]); x = hp_of(hero[0]) + hp_of(hero[none])", 4],
  ["let tally = 0; count_up(); count_up(); x = tally", 2],
  ["say(4)", 4],
])("%s", async (script, x) => {
  expect(await outcomes(script, { functions })).toMatchObject({ x: [x], ending: ["timeout"] });
});

test("a function serves starts, bounds, endings, metrics and gates", async () => {
  const source = scripted("x = 99", {
    functions,
    vars: { x: { max: "twice(4)" }, y: "triangle(3)" },
    endings: { won: { when: "sign(x)" } },
    metrics: { n: "twice(y)" },
    gates: { g: { value: "twice(mean(twice(x)))", min: 0 } },
  });
  const { metrics, gates, endings } = await run(source, { runs: 1 });
  expect([metrics.n.mean, gates[0].value, endings.won.count]).toEqual([12, 32, 1]);
});

test("an argument is drawn once, and each place and pass draws afresh", async () => {
  const own = { ...functions, u: gives("uniform(0, 1)"), v: does("return u()"), same: gives("n == n", "n") };
  const script =
    "x = same(u()); repeat 2; repeat x + 1; each hero; hp = u() + v(); y = u() - u(); y = v(); end; end; end";
  const { events } = await replay(scripted(lines(script), { functions: own, run: { max_ticks: 3 } }));
  const values = events.filter(({ type }) => type === "change").map(({ to }) => to);
  expect([values[0], new Set(values).size]).toEqual([1, 1 + 3 * 2 * 2 * 3 * 3]);
});

test("a call, a return and another function move no draw", async () => {
  const drawn = (script, body) => outcomes(script, { functions: { ...functions, f: does(body) } }, 20);
  const plain = await drawn("x = 1d1000; f()", "if chance(0.5); y = 1d1000; end");
  expect(
    await drawn("x = 0 * twice(1) + 1d1000; hurt(hero[0], 0); f()", "if chance(0.5); return if 0; y = 1d1000; end"),
  ).toEqual(plain);
});

test("a function equals its inlined text in distribution", async () => {
  const term = fc.constantFrom("1d6", "n * chance(0.3)", "uniform(0, n)", "2d6kh1 - n", "1d4!", "total(hero, 1d3)");
  const statement = fc
    .tuple(fc.constantFrom("x += T", "x += 2 if T > 2", "repeat T; x += 1d2; end"), term)
    .map(([form, one]) => form.replace("T", one));
  const check = async (statements, loop) => {
    const body = statements.join("; ");
    const called = await outcomes(`${loop}; f(1d4); f(2); end`, { functions: { f: does(body, "n") } }, 3000);
    const inlined = await outcomes(`${loop}; let n = 1d4; ${body}; n = 2; ${body}; end`, {}, 3000);
    // Kolmogorov and Smirnov's test for two samples, at 1 in 10,000.
    const [a, b] = [called.x, inlined.x].map((values) => Float64Array.from(values).sort());
    const share = (values, level) => (values.findLastIndex((value) => value <= level) + 1) / values.length;
    const gaps = a.filter((_, rank) => rank % 30 === 0).map((level) => Math.abs(share(a, level) - share(b, level)));
    expect(Math.max(...gaps) * Math.sqrt(1500)).toBeLessThan(2.23);
    expect(mean(called.x)).not.toBe(0);
  };
  const loop = fc.constantFrom("repeat 3", "while chance(0.6)", "each hero");
  await fc.assert(fc.asyncProperty(fc.array(statement, { minLength: 1, maxLength: 3 }), loop, check), {
    seed: 1,
    numRuns: 10,
  });
});

test("a change is put down to the function's line, and to the card that called it", async () => {
  const { events } = await replay(
    scripted([], { functions, decks: { d: { every: 1 } }, cards: { gift: { deck: "d", effects: "earn(2)" } } }),
  );
  expect(events[1].cause).toEqual({ type: "card", id: "gift", key: "functions.earn.do.1", statement: "x += n" });
});

test("functions that double at each level, or nest too deep, are refused", async () => {
  const chain = (length, form) =>
    Object.fromEntries(
      Array.from({ length }, (_, n) => [`f${n}`, gives(n === 0 ? "1" : form.replaceAll("F", `f${n - 1}()`))]),
    );
  expect(await refusal(scripted("x = f59()", { functions: chain(60, "F + F") }))).toEqual([
    expect.stringContaining("operations"),
  ]);
  expect(await refusal(scripted("x = f899()", { functions: chain(900, "F") }))).toEqual([
    expect.stringContaining("64 deep"),
  ]);
  expect(await refusal(scripted("x = f59()", { functions: chain(60, `F${" + 1".repeat(300)}`) }))).toEqual([
    expect.stringContaining("400 operators"),
  ]);
});

test.each([
  ['f.value = "1 + ¦f()"', "", "(f -> f)"],
  ['f.do = "g()"\ng.do = "¦f()"', "f()", "(f -> g -> f)"],
  ['f.do = "x += 1\\nreturn x"', "y = 1 + ¦f()", 'f changes "x", so it cannot stand inside a formula'],
  ['f.do = "n += 1\\nreturn n"', "let n = 0; y = ¦f()", "or as let x = f()"],
  ['f = { args = ["a", "b"], value = "a" }', "x = ¦f(1)", "expected f(a, b), found 1 argument"],
  ['f.value = "1"', "x = ¦f", "call it with brackets"],
  ['f.do = "x = 1"', "f¦", "write f()"],
  ['f.value = "1"', "¦f()", "only gives a value"],
  ['f.do = "x = 1"', "let a = ¦f()", "gives no value"],
  ['heal.do = "x = 1"', "¦heel()", 'did you mean "heal"'],
  ['f.value = "¦hp"', "x = f(); y = f()", "(as used in rules.tick.0)"],
  ['f.do = "¦break"', "repeat 2; f(); end", "this is in none"],
  ["", "¦return", "the do of a function"],
  ['f.value = "return ¦1"', "", "leave out return"],
  ['f.value = "x ¦+= 1"', "", "only a statement can change"],
  ['¦f = { value = "1", do = "x = 1" }', "x = f()", "either value"],
  ['f = { args = ["a", ¦"a"], value = "a" }', "", "given twice"],
  ['f = { args = ["who"], value = "¦who.hp" }', "x = f(0)", "is a number, not an entity"],
])("%j with %j", (declared, script, message) =>
  expectRefusedAt(`${TOML}rules.tick = '''\n${lines(script)}\n'''\n[functions]\n${declared}`, message),
);

test("a game saved between calls goes on exactly, and its shares keep their causes", async () => {
  const source = scripted("while chance(0.9)\n  y += 1d6!\nend", {
    run: { max_ticks: 6 },
    functions: { pay: does('x += 4d6kh3 over 3; say "Paid, at {x}."') },
    decks: { d: { every: 2 } },
    cards: { gift: { deck: "d", effects: "pay()" } },
  });
  const game = await play(source);
  while (game.ticks < 3) advance(game);
  const restored = await play(source, { save: throughJson(game.save()) });
  const events = finish(game);
  expect(finish(restored)).toEqual(events);
  expect(events.find(({ cause }) => cause?.timing === "share").cause).toMatchObject({ type: "card", id: "gift" });
});
