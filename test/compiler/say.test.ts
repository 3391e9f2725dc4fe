import { expect, test } from "vitest";
import { replayReport } from "../../src/analysis/replay/report.ts";
import { plain } from "../analysis/support.ts";
import { loaded, replay, run } from "../support/lab.ts";
import { expectScriptRefusedAt, lines, scripted } from "./support.ts";

async function said(script, rest) {
  const { events, ending } = await replay(scripted(lines(script), rest));
  expect(ending).toBe("timeout");
  return events.filter(({ type }) => type === "say").map(({ text }) => text);
}

test.each([
  ['say "It\'s #1, {{really}}."', ["It's #1, {really}."]],
  ["x = 2 / 3; say '\"{x}\" {1e6 + x} {3 * x}{x > 0}'", ['"0.6667" 1000000.7 21']],
  [
    'each hero as h where hp > 2; say "{h} is {h.index}, {hero}, with {hp}"; end',
    ["ann is 0, ann, with 5", "cy is 2, cy, with 5"],
  ],
  ['say "{hero[1]} {lowest(hero, hp)} {entities.cy} {lowest(hero, hp, 0)}"', ["bob bob cy none"]],
  ["say \"{side} {side == 'foe'}\"", ["foe 1"]],
  ['say "no" if x; say "yes" if not x', ["yes"]],
  ['say "{1 / x} {hero[9].hp} {5}"; say "no" if 1 / x', ["? ? 5"]],
])("%s", async (script, texts) => {
  expect(await said(script, { params: { side: { value: "foe", of: ["party", "foe"] } } })).toEqual(texts);
});

test("a say changes no run, and adds no code to a batch", async () => {
  const script =
    "S; if chance(0.5); S; x += 1d6; end; each hero by 1d6; S; while chance(0.5); S; hp += 1; end; end; y = 1 / x";
  const [silent, telling] = ["", 'say "{total(hero, hp) / x}" if y > 0'].map((say) =>
    scripted(lines(script.replaceAll("S", say))),
  );
  const [a, b] = await Promise.all([silent, telling].map((source) => run(source, { runs: 200 })));
  expect(b.digest).toBe(a.digest);
  const sizes = [silent, telling].map(async (source) => (await loaded(source)).compiled.formulas.length);
  expect(await sizes[1]).toBe(await sizes[0]);
  const failed = await replay(telling, { run: b.errors[0].run });
  expect([failed.error.formula, b.errors[0].formula]).toEqual(["y = 1 / x", "y = 1 / x"]);
});

test("a block that only says something lends no name to the one around it", async () => {
  const digest = async (first) =>
    (await run(scripted(lines(`if chance(0.5); ${first}; x = 1; end`)), { runs: 50 })).digest;
  expect(await digest('if y; say "a"; else; say "b"; end')).toBe(await digest(""));
});

test("an option says nothing while it is only weighed", async () => {
  const options = { rich: { effects: 'x += 1d6\nsay "rich"' }, poor: { effects: 'say "poor"\nx -= f()' } };
  const rest = {
    functions: { f: { do: 'say "inside"\nreturn 1' } },
    decks: { d: { every: 1, answer: "best", values: { x: 1 } } },
    cards: { c: { deck: "d", options } },
  };
  expect(await said("", rest)).toEqual(["rich"]);
});

test.each([
  ["say ¦hello", "text in quotes"],
  ['say¦("hello")', "with no brackets"],
  ['say ¦"hello', "is never closed"],
  ['say "gold: " ¦+ x', "values in braces"],
  ['say "you have ¦{x"', "has no partner"],
  ['say "you have ¦{}"', "put a formula in the braces"],
  ['say "you have {x¦:.1f}"', "round(x)"],
  ['say "you have {x + ¦z}"', 'unknown name "z"'],
  ['say "you roll {¦1d6}"', "draw into a let first"],
  ['say "lucky" if ¦chance(0.1)', "draw into a let first"],
  ['¦print "hello"', "write say"],
])("%s", expectScriptRefusedAt);

test("a var with record = false stays out of the story and the turning points, but not out of --why", async () => {
  const source = scripted(lines('y = 1d1000; x += y > 500; say "Rolled."'), {
    vars: { y: { record: false } },
    run: { max_ticks: 3 },
    endings: { won: { when: "x == 2 and y > 0" } },
  });
  const told = async (options) =>
    replayReport(await replay(source, options), { paint: plain, tickName: "tick", ...options });
  const story = await told({ odds: true, forks: 200 });
  expect(story).toMatch(/Rolled\..*x 0 -> 1/s);
  expect(story).toMatch(/turning point/i);
  expect(story).not.toMatch(/\by \d+ (->|to|→)/);
  expect(await told({ why: "y" })).toMatch(/y 0 -> \d+/);
});
