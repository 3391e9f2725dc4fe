import { expect, test } from "vitest";
import { syntaxNameOf } from "../../src/scenario/syntax.ts";
import { presetDraft } from "../../web/workbench/draft/draft.ts";
import { cursorAfter } from "../../web/workbench/editor/cursor.ts";
import { helpFor } from "../../web/workbench/editor/knowledge.ts";
import { presentOf } from "../../web/workbench/editor/present.ts";
import { tokensOf } from "../../web/workbench/editor/script.ts";
import { suggestionsAt } from "../../web/workbench/editor/suggestions.ts";
import { FIRST, fileDraft, loadDraft } from "./support.ts";

const loaded = await loadDraft(presetDraft(FIRST));
const { schema } = loaded.model;

test.for([
  ["toml", "[weather.cl", "header weather"],
  ["toml", "[party] # [x]\ncash = 1\nsp", "key party"],
  ["toml", "[pace]\nheated = { speed = 1.2, w", "key pace.heated"],
  ["toml", "[pace]\nheated = { speed = 1.2 }\nblitz.", "key pace.blitz"],
  ["toml", '[rules]\ntick = [\n  "a = [1]", # ]\n  "b', "value rules.tick.1"],
  ["toml", 'text = """\n[not]\n"""\n', "key "],
  ["toml", '[gates."a b"]\nlevel = ', "value gates.a b.level"],
  ["json", '{\n  "party": { "cash": 1 },\n  // "x": {\n  "pace": {\n "', "key pace"],
  ["json", '{ "extends": ["a", "', "value extends.1"],
  ["yaml", "pace:\n  heated:\n    speed: 1\n  b", "key pace"],
  ["yaml", "pace:\n  heated: { speed: 1, ", "key pace.heated"],
  ["yaml", "party:\n  cash: 1\nrules:\n  tick:\n  - a += 1\n  - b", "value rules.tick.0"],
  ["yaml", "rules:\n  tick: | # a\n    a = [1]\n\n    b: ", "value rules.tick"],
  ["yaml", "rules:\n  tick: |\n    a = [1\n  l", "key rules"],
  ["toml", "rules.tick = '''\nif side == '", "value rules.tick"],
  ["yaml", "party:\n  cash: 1\n\n# x\nm", "key "],
])("in %s, after %j", ([syntax, before, expected]) => {
  const { role, path } = cursorAfter(before, syntax);
  expect(`${role} ${path.join(".")}`).toBe(expected);
});

test("a comment and a finished string ask for nothing", () => {
  expect([cursorAfter("a = 1 # b", "toml"), cursorAfter('a = "b"', "toml")]).toEqual([undefined, undefined]);
});

/** The text as each suggestion would leave it. */
function completions(before, file = "a.toml") {
  const cursor = cursorAfter(before, syntaxNameOf(file));
  const { from, options } = suggestionsAt(cursor, before, { file, files: ["b.toml"], schema, loaded });
  return options.map(({ label, apply = label }) => before.slice(0, from) + apply);
}

test.for([
  ["[trav", "[travel"],
  ["[weather.", "[weather.storm"],
  ["[travel]\nmpd", "[travel]\nmpd_base"],
  ["ext", "extends"],
  ["model = ", 'model = "world"'],
  ['extends = ["journey/d', 'extends = ["journey/deep'],
  ["extends = [", 'extends = ["./b.toml"'],
  ["crossings.a.permit = t", "crossings.a.permit = true"],
  ['[tune]\n"trav', '[tune]\n"travel.jitter'],
  ["[uncertain]\ntrav", '[uncertain]\n"travel.jitter"'],
  ['rules.tick = ["cash += di', 'rules.tick = ["cash += dice'],
  ['endings.a.when = "1 < travel.m', 'endings.a.when = "1 < travel.mpd_base'],
  ["rules.tick = '''\ncash += 1\n  whi", "rules.tick = '''\ncash += 1\n  while"],
  ['rules.tick = "let roll = 1d6\\nro', 'rules.tick = "let roll = 1d6\\nroll'],
  ["rules.tick = 'each unit as u wh", "rules.tick = 'each unit as u where"],
  ["rules.tick = 'say \"Left: {ca", "rules.tick = 'say \"Left: {cash"],
  ['gates.a.value = "ra', 'gates.a.value = "rate'],
  ['gates.a.value = "rate(ended(bo', 'gates.a.value = "rate(ended(boss_win'],
])("%j completes to %j", ([before, after]) => {
  expect(completions(before)).toContain(after);
});

test("only what fits is offered", () => {
  expect(completions('gates.a.level = "')).toEqual(['gates.a.level = "error', 'gates.a.level = "warn']);
  expect(completions('cards.a.deck = "')).toEqual(['cards.a.deck = "encounters']);
  expect(completions('cards.a.title = "The')).toEqual([]);
  expect(completions("rules.tick = '''\ncash += 1 # a c")).toEqual([]);
  expect(completions("rules.tick = '''\nsay \"The c")).toEqual([]);
  expect(completions("[")).not.toContain("[format");
  expect(completions('{ "run": { ', "a.json")).toContain('{ "run": { "seed"');
  expect(completions("gates:\n  a:\n    level: w", "a.yaml")).toContain("gates:\n  a:\n    level: warn");
});

test("while the text has errors, its own names are offered, and not those that it has dropped", async () => {
  const head = 'format = 1\nmodel = "world"\n';
  const old = await loadDraft(fileDraft({ "a.toml": `${head}vars.gold = 0\nendings.rich.when = "gold > 1"` }));
  const before = `${head}vars.silver = 0\nparams.x = = 1\nendings.poor.when = "`;
  const now = await presentOf(fileDraft({ "a.toml": before }));
  for (const lastGood of [old, undefined]) {
    const { options } = suggestionsAt(cursorAfter(before, "toml"), before, {
      file: "a.toml",
      loaded: lastGood,
      ...now,
    });
    expect(options.map(({ label }) => label).filter((label) => /^(gold|silver|rich)$/.test(label))).toEqual(["silver"]);
  }
});

test("help gives a key's meaning, range and default", () => {
  expect(helpFor(schema, ["travel", "partial_ratio"])).toEqual({
    description: "The share of a full day's miles that a partial day covers",
    expected: "a number from 0 to 1",
    fallback: "0.5",
  });
  expect(helpFor(schema, ["travel", "nonsense"])).toBeUndefined();
});

test("a script is offered its functions, their arguments, and the values of its named entities", async () => {
  const text =
    'format = 1\nmodel = "world"\nkinds.u.formulas.alive = "1"\nfunctions.hit = { args = ["victim"], do = "" }';
  const own = await loadDraft(fileDraft({ "a.toml": text }));
  const offered = (before) =>
    suggestionsAt(cursorAfter(before, "toml"), before, { file: "a.toml", schema: own.model.schema, loaded: own })
      .options;
  expect(offered('rules.tick = "h')).toContainEqual(expect.objectContaining({ label: "hit", detail: "(victim)" }));
  expect(offered('functions.hit.do = "victim.a').map(({ label }) => label)).toContain("victim.alive");
  expect(offered("rules.tick = '''\neach u as one\nx = one.").map(({ label }) => label)).toContain("one.alive");
});

test("a word is coloured as a keyword only where it is one", () => {
  const script = 'break = by + 4d6kh3 # if\neach u as by where by by as\\nsay "end #" if 1d6!=3';
  const coloured = [...tokensOf(script)].filter(({ type }) => type !== "name");
  expect(coloured.map(({ from, to, type }) => `${type[0]}:${script.slice(from, to)}`).join(" ")).toBe(
    'n:4d6kh3 c:# if k:each k:as k:where k:by k:say s:"end #" k:if n:1d6 n:3',
  );
});

test("piles and links are offered where they may stand", async () => {
  const text = `format = 1\nmodel = "world"\nkinds.card = {}\nentities.ace.kind = "card"\nlinks.road = { of = "card", pairs = [] }\n[piles.deck]\nof = "card"\n`;
  const own = await loadDraft(fileDraft({ "a.toml": text }));
  const offered = (typed) => {
    const knowledge = { file: "a.toml", files: [], schema: own.model.schema, loaded: own };
    return suggestionsAt(cursorAfter(text + typed, "toml"), text + typed, knowledge).options.map(({ label }) => label);
  };
  expect([offered("start = { "), offered('refill = "'), offered('[piles.hand]\nof = "')]).toEqual([
    ["ace"],
    ["deck"],
    ["card"],
  ]);
  expect(offered('[metrics]\nx = "count(')).toEqual(expect.arrayContaining(["deck", "road", "distance"]));
});

test("choices, players and options are offered where they are named", async () => {
  const own = await loadDraft(presetDraft("world/duel-deck"));
  const offered = (before) =>
    suggestionsAt(cursorAfter(before, "toml"), before, {
      file: "a.toml",
      files: [],
      schema: own.model.schema,
      loaded: own,
    })
      .options.map(({ label }) => label)
      .sort();
  expect(offered("rules.tick = '''\n  ask h")).toEqual(["hire", "orders"]);
  expect(offered("[players.")).toEqual(["blue", "captain", "red"]);
  expect(offered('players.red.without = ["')).toEqual(expect.arrayContaining(["orders.fire", "hire.take.cannon"]));
  expect(offered('players.red.policy = "')).toContain("search");
  expect(offered('choices.hire.scope = "')).toEqual(["captain", "card", "world"]);
  expect(offered('choices.hire.options.take.each = "')).toEqual(["captain", "card", "deck", "discard", "hand", "port"]);
  expect([...tokensOf("ask hire")].map(({ type }) => type)).toEqual(["keyword", "name"]);
});
