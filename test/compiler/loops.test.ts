import fc from "fast-check";
import { expect, test } from "vitest";
import { expectCounts, mean } from "../support/fit.ts";
import { columns, loaded, run, world } from "../support/lab.ts";
import { lines, outcomes, scripted } from "./support.ts";

test.each([
  ["while x < 7; x += 2; end", 8],
  ["while 0; x = 1; end", 0],
  ["y = 2.5; repeat y; x += 1; y += 1; end", 3],
  ["repeat y - 4; x += 1; end", 0],
  ["repeat y + 9 while x < 4; x += 1; end", 4],
  ["repeat 5000; x += 1; end", 5000],
  ["while x < 1000; x += 1; end", 1000],
  ["repeat y + 1e12; x += 1; break if x == 3; end", 3],
  ["repeat 3; while 1; x += 1; if x % 2 == 0; break; end; end; x += 10; end", 36],
  ["each hero; with hero[0]; break if x == 2; end; x += 1; end", 2],
  ["each hero by hp; x = 10 * x + index + 1; end", 213],
  ["each hero by -hp; x = 10 * x + index + 1; hero[2].hp = 0; end", 132],
  ["each hero where hp > 2; x += 1; hero[2].hp = 0; end", 1],
  ["each hero as h where h.hp < 9 by -h.index; x = 10 * x + h.index + 1; break if hp == 2; end", 32],
  ["each hero as a; each hero as b where b.hp < a.hp; x += a.hp - b.hp; end; end", 6],
  ["with hero[1] as t; each hero; t.hp += 1; end; x = t.hp + 10 * t.index; end", 15],
  ["each hero as a; each hero as b where a != b; with a; x += hp; end; end; end", 24],
  ["with hero[none] as t; x = t.hp; end", 0],
])("%s", async (script, x) => {
  expect(await outcomes(script)).toMatchObject({ x: [x], ending: ["timeout"] });
});

test("by sorts any number of entities, and ties keep their order", async () => {
  const check = async (count, modulus) => {
    const { x } = await outcomes("each hero by (index * 7919) % m; x = (x * 31 + index) % 1000003; end", {
      params: { m: modulus },
      entities: { h: { kind: "hero", count } },
    });
    const order = Array.from({ length: count }, (_, index) => index);
    order.sort((a, b) => ((a * 7919) % modulus) - ((b * 7919) % modulus));
    expect(x).toEqual([order.reduce((hash, index) => (hash * 31 + index) % 1000003, 0)]);
  };
  await fc.assert(fc.asyncProperty(fc.nat(400), fc.integer({ min: 1, max: 50 }), check), { seed: 1, numRuns: 15 });
});

test.each(["while x < 1001; x += 1; end", "repeat y + 1001; x += 1; end"])("%s passes the limit", async (script) => {
  const { errors } = await run(scripted(lines(script)), { runs: 1 });
  expect(errors).toMatchObject([{ key: "rules.tick.0", message: expect.stringContaining("run.max_passes") }]);
  expect((await outcomes(script, { run: { max_passes: 1001 } })).x).toEqual([1001]);
});

const NESTED = "while chance(0.8); repeat poisson(3); while chance(0.7); x += dice(2, 6); end; end; end";

test("the limit on passes moves no draw, and passes never made take no memory", async () => {
  const [usual, most] = [1000, 1_000_000].map((max_passes) => ({ run: { max_passes, max_ticks: 3 } }));
  expect(await outcomes(NESTED, most, 50)).toEqual(await outcomes(NESTED, usual, 50));
  const ends = [usual, most].map(async (rest) => (await loaded(scripted(lines(NESTED), rest))).compiled.placement.end);
  expect(await ends[1]).toBe(await ends[0]);
});

test("nested loops of unknown length have their known mean", async () => {
  const { x } = await outcomes(NESTED, {}, 20_000);
  expect(Math.abs(mean(x) / (4 * 3 * (7 / 3) * 7) - 1)).toBeLessThan(0.035);
});

test.each([
  ["repeat y + 70; repeat y + 70; D; end; end", 4900],
  ["repeat 3; repeat y + 10; each hero; repeat y + 10; repeat 3; D; end; end; end; end; end", 2700],
  [`${"repeat y + 2; ".repeat(11)}D${"; end".repeat(11)}`, 2048],
])("every pass of %s draws afresh, in every tick", async (script, passes) => {
  // The sum of n independent draws of ±1 has a mean square of n.
  const { x } = await outcomes(script.replace("D", "x += 2 * chance(0.5) - 1"), { run: { max_ticks: 2 } }, 400);
  expect(Math.abs(mean(x.map((sum) => sum * sum)) / (2 * passes) - 1)).toBeLessThan(0.28);
});

test("the length of a loop is geometric, well past its first passes", async () => {
  const { x } = await outcomes("while chance(0.95); x += 1; end", {}, 20_000);
  const bins = Array.from({ length: 101 }, (_, length) => length);
  expectCounts(
    bins.map((bin) => x.filter((length) => Math.min(length, 100) === bin).length),
    bins.map((bin) => 0.95 ** bin * (bin < 100 ? 0.05 : 1)),
  );
});

test("a longer inner loop, a break and an order move no other draw", async () => {
  const last = (inner) =>
    outcomes(`repeat y + 12; repeat y + ${inner}; let u = uniform(0, 1); x = u; break; end; end`, {}, 9);
  expect(await last(30)).toEqual(await last(1));
  const drawn = (header) => outcomes(`${header}; if chance(0.5); hp += uniform(0, 1); end; end`, {}, 9);
  expect(await drawn("each hero by -index; break if 0")).toEqual(await drawn("each hero"));
  const guarded = (first) => outcomes(`if chance(0.5); ${first}x = 1; end`.replace(/.*/, "repeat 1; $&; end"), {}, 30);
  expect(await guarded("if 0; break; end; ")).toEqual(await guarded(""));
});

test("the new words are still names", async () => {
  const names = ["break", "as", "by", "where", "say", "return", "move", "from", "first"];
  const tick = [
    ...names.map((name, index) => `${name} += ${index + 1}`),
    "each hero as by where where by as",
    "x += 1",
    "end",
  ];
  const all = await columns(scripted(tick, { vars: Object.fromEntries(names.map((name) => [name, 0])) }), { runs: 1 });
  expect([...names, "x"].map((name) => all[name][0])).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 3]);
  const kind = world(
    'run.max_ticks = 1\nkinds.break.vars.n = 0\nentities.a.kind = "break"\nrules.tick = "break[0].n = 4"',
  );
  expect((await columns(kind, { runs: 1 }))["entities.a.n"]).toEqual([4]);
});
