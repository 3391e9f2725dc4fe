import fc from "fast-check";
import { expect, test } from "vitest";
import { showReport } from "../../src/report/show.ts";
import { plain } from "../analysis/support.ts";
import { loaded, replay, run } from "../support/lab.ts";
import { expectRefusedAt, expectScriptRefusedAt, scripted, TOML } from "./support.ts";

const simple = fc.constantFrom(
  "x += dice(1, 6)",
  "y = uniform(0, x + 1)",
  "x -= 1 if chance(0.3)",
  "hero[pick(hero, 1)].hp += normal(0, 1)",
  "x += 3 over dice(1, 3)",
);
const opener = fc.constantFrom(
  "if chance(0.5)",
  "repeat 2",
  "repeat dice(1, 3)",
  "while chance(0.4)",
  "each hero by hp",
);
const { list } = fc.letrec((tie) => ({
  list: fc
    .array(fc.oneof({ maxDepth: 3 }, simple, tie("block")), { minLength: 1, maxLength: 3 })
    .map((all) => all.flat()),
  block: fc.tuple(opener, tie("list")).map(([first, body]) => [first, ...body, "end"]),
}));
const between = fc.infiniteStream(fc.constantFrom("\n", "\r\n", "\n\n\t", " # it's \"x = 1\n", "\n  # end\n  "));

test("a script equals its list, to the digest and in the story", async () => {
  const check = async (statements, gaps) => {
    const script = statements.map((statement) => gaps.next().value + statement).join("");
    const [asList, asScript] = [statements, script].map((tick) => scripted(tick, { run: { max_ticks: 3 } }));
    expect((await run(asScript, { runs: 20 })).digest).toBe((await run(asList, { runs: 20 })).digest);
    expect((await replay(asScript)).events).toEqual((await replay(asList)).events);
  };
  await fc.assert(fc.asyncProperty(list, between, check), { seed: 1, numRuns: 15 });
});

const LISTS = /^(start|tick|late|on_\w+|while_active|effects|answer)$/;
const asScripts = (data, key) =>
  Array.isArray(data)
    ? LISTS.test(key)
      ? data.join("\n")
      : data
    : typeof data === "object"
      ? Object.fromEntries(Object.entries(data).map(([name, value]) => [name, asScripts(value, name)]))
      : data;

test.each(["world/resort", "journey/deep", "conflict/insurgency", "nation/starter"])(
  "%s runs as scripts",
  async (name) => {
    const text = JSON.stringify(asScripts((await loaded(name)).document));
    expect((await run({ name: "scripts.json", text }, { runs: 4 })).digest).toBe((await run(name, { runs: 4 })).digest);
  },
);

test("a setting reaches one statement of a script, as it does one of a list", async () => {
  const { metrics } = await run(scripted("x += 1\n\n# two\nx += 2"), { runs: 1, set: { "rules.tick.1": "x += 10" } });
  expect(metrics.x.mean).toBe(11);
});

const YAML = "format: 1\nmodel: world\nvars: { x: 0 }\nrules:\n";
const JSON_ = '{"format": 1, "model": "world", "vars": {"x": 0},\n"rules": {"tick": ';

test.each([
  ["a.toml", `${TOML}rules.tick = '''\nx += 1 # z\n\n  x += ¦z\n'''`],
  ["a.toml", `${TOML}rules.tick = """\n# "z"\n\tx += \\\n   1\nx += \\u0031 + ¦z"""`],
  ["a.toml", `${TOML}rules.tick = "x += 1\\n\\tx += ¦z"`],
  ["a.toml", `${TOML}rules.tick = ["x += 1", "x +=\\t\\u0031 + ¦z"]`],
  ["a.yaml", `${YAML}  tick: | # z\n    x += 1\n\n    # z\n    if x\n      x += ¦z\n    end\n`],
  ["a.yaml", `${YAML}  tick: &rule |-\n    x += 1\n    x += ¦z`],
  ["a.yaml", `${YAML}  tick: 'x += 1 # it''s\n\n    x += ¦z'`],
  ["a.yaml", `${YAML}  tick: x += ¦z`],
  ["a.json", `${JSON_}"x += 4 \\/ 2 # \\"é\\"\\r\\n  x += ¦z"}}`],
])("an error is placed within the script of %s: %j", (name, text) => expectRefusedAt(text, 'unknown name "z"', name));

test("a folded YAML script is told to use |", () =>
  expectRefusedAt(`${YAML}  tick: >\n    x += 1\n    ¦x += 2\n`, "start a script with |", "a.yaml"));

test("a fault is placed at its line of the script", async () => {
  const { errors } = await run(
    { name: "a.toml", text: `${TOML}rules.tick = '''\n# first\nx = 1\n\n  y = 1 / y # oops\n'''` },
    { runs: 1 },
  );
  expect(errors).toMatchObject([{ line: 9, column: 3, key: "rules.tick.1", formula: "y = 1 / y" }]);
});

test.each([
  ["¦while x < 3; x += 1", 'needs a line that says "end"'],
  ["x += 1 +¦", "expected a value, found the end"],
  ["if x ¦then; x = 1; end", 'leave out "then"'],
  ["while x < 3¦:; x += 1; end", "closes with end"],
  ["if x; x = 1; ¦elif y; x = 2; end", "write else if"],
  ["if x; x = 1; ¦endif", "closes with end alone"],
  ["while x; x = 0; end ¦while", "closes with end alone"],
  ["¦// a note", "a comment starts with #"],
  ["x = 1 ¦y = 2", "a line of its own"],
  ["¦for h in hero; x += h.hp; end", "each KIND as NAME"],
  ["repeat 3 ¦times; x += 1; end", 'leave out "times"'],
  ["repeat ¦2.5; end", "a whole number"],
  ["¦repeat while x; end", "write while alone"],
  ["¦break", "this is in none"],
  ["¦braek if x", 'did you mean "break"'],
  ["repeat 2; ¦continue; end", "give each a where"],
  ["repeat 2; break ¦2; end", "the innermost loop"],
  ["each h ¦in hero; x += h.hp; end", "each hero as h"],
  ["each hero ¦if hp > 0; end", "write where"],
  ["each hero by hp ¦desc; end", "by -x"],
  ["each hero ¦order by hp; end", "by ORDER"],
  ["each hero as ¦self; end", "reserved"],
  ["each hero as h; end; x = ¦h.hp", "a name lasts for the block"],
  ["each hero as h; ¦h = 1; end", "as in h.NAME"],
  ["each hero as h; x = h.¦hq; end", 'did you mean "hp"'],
  ["let h = lowest(hero, hp); ¦h.hp = 1", "with KIND[h] as NAME"],
  ["with ¦hero as h; end", "with hero[0]"],
])("%s", expectScriptRefusedAt);

test("show prints a script as its lines, in TOML that loads to the same scenario", async () => {
  const rules = { start: "x = 1\nx = 2 # '''", tick: "if x\n\tx += 1 # it's\nend\n", late: "x = 1\n# \u001b[2J" };
  const first = await loaded(scripted("", { rules }));
  const text = await showReport(first, plain);
  expect(text).toContain("rules.tick = '''\nif x\n\tx += 1 # it's\nend\n'''");
  expect(text).not.toContain("\u001b");
  expect((await loaded({ name: "shown.toml", text })).hash).toBe(first.hash);
});
