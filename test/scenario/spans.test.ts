// Where a key stands in a TOML file, against a full parser's syntax tree.
import fc from "fast-check";
import { stringify } from "smol-toml";
import { parseTOML } from "toml-eslint-parser";
import { expect, test } from "vitest";
import { PRESETS } from "../../src/presets.ts";
import { placesIn } from "../../src/scenario/syntax.ts";
import { parse, visit } from "../../src/scenario/syntaxes/toml.ts";

/** The key, value and end of every pair and list item, by path. */
function spansByTree(text) {
  const spans = new Map();
  function visitValue(node, path, key) {
    spans.set(JSON.stringify(path), { key, value: node.range[0], end: node.range[1] });
    for (const pair of node.body ?? []) visitPair(pair, path);
    for (const [index, item] of (node.elements ?? []).entries()) visitValue(item, [...path, index], item.range[0]);
  }
  function visitPair({ key: { keys }, value }, table) {
    visitValue(value, [...table, ...keys.map((part) => part.name ?? part.value)], keys.at(-1).range[0]);
  }
  for (const node of parseTOML(text, { tomlVersion: "1.1" }).body[0].body)
    for (const pair of node.body ?? [node]) visitPair(pair, node.resolvedKey ?? []);
  return spans;
}

function expectSameSpans(text) {
  parse(text);
  const found = new Map();
  visit(text, (path, span) => found.set(JSON.stringify(path), span));
  const expected = [...spansByTree(text)];
  expect(expected.map(([path]) => [path, found.get(path)])).toEqual(expected);
}

test("every way to write a key or a value is placed", () => {
  expectSameSpans(String.raw`# a = "comment' [x]
    a . "b.c" . 'd\' = 1_000 # ] } "
    "\u00e9\"" = -1.5e+3
    "" = +inf
    3.14 = 1979-05-27 07:32:00Z
    basic = """
      ends with "" quotes # \""" \
      """""
    literal = '''it's [not] a = table'''''
    empty = ["", '', """""", '''''', [], {}]
    list = [ # [
      [1, 2,], { x.y = "}", z = [true], },
      07:32:00 , # ,
    ]
    inline = {
      # TOML 1.1
      k = "\\"
    }
    [ t . "u v" ]
    [[rows]]
    [[rows.cells]]
    n = 1
    [[rows]]
    [[rows.cells]]
    [[rows.cells]]
    n = 2
    [rows.more]
    n = 3 # no line break follows`);
});

test("so are those of random documents, and of the presets", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a1.\"'#\\[]{},= \n\té") });
  const { table } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.double(), fc.boolean(), text, fc.array(tie("value")), tie("table")),
    table: fc.dictionary(text, tie("value"), { maxKeys: 4 }),
  }));
  fc.assert(
    fc.property(table, (data) => expectSameSpans(stringify(data))),
    { seed: 1 },
  );
  for (const [name, read] of PRESETS) if (!name.includes("/cards/")) expectSameSpans(await read());
});

test("an offset is placed by line and column", () => {
  const places = [0, 2, 3, 4, 6].map(placesIn("ab\n\ncd"));
  expect(places.map(({ line, column }) => `${line}:${column}`)).toEqual(["1:1", "1:3", "2:1", "3:1", "3:3"]);
});
