import { expect, test } from "vitest";
import { withValue } from "../../src/scenario/edit.ts";

const TOML = `# About it.
name = "x"

[party] # who goes
cash = 240 # coins

# The next table.
[pace]
heated = { speed = 1.2 }
blitz = {}
steady.speed = 1

[tables]
loot = [[1, 38], [4, 14]]
`;

test.for([
  ["party.cash", "cash = 240 #", "cash = 7 #"],
  ["pace.heated.speed", "speed = 1.2", "speed = 7"],
  ["tables.loot.1.0", "[4, 14]", "[7, 14]"],
  ["party.spares", "# who goes\n", "# who goes\nspares = 7\n"],
  ["pace.heated.wear", "{ speed", "{ wear = 7, speed"],
  ["pace.blitz.wear", "{}", "{ wear = 7 }"],
  ["pace.steady.wear", "[pace]\n", "[pace]\nsteady.wear = 7\n"],
  ["diet.hearty.sanity", "14]]\n", "14]]\n\n[diet.hearty]\nsanity = 7\n"],
])("setting %s in TOML changes nothing else", async ([path, before, after]) => {
  expect(await withValue("a.toml", TOML, path.split("."), 7)).toBe(TOML.replace(before, after));
});

test("a table begun by dotted keys is continued by one, and a key with dots stays one key", async () => {
  expect(await withValue("a.toml", "party.cash = 1\n", ["party", "spares"], 2)).toBe(
    "party.spares = 2\nparty.cash = 1\n",
  );
  expect(await withValue("a.toml", '[uncertain]\nparams.a = "1" # x', ["uncertain", "params.a"], "dice(1, 6)")).toBe(
    '[uncertain]\nparams.a = "dice(1, 6)" # x',
  );
});

test("JSON and YAML keep their comments too", async () => {
  const json = '{\n  // Coins.\n  "party": {\n    "cash": 240\n  }\n}';
  expect(await withValue("a.json", json, ["party", "cash"], 7)).toBe(json.replace("240", "7"));
  expect(await withValue("a.json", json, ["party", "spares"], 7)).toBe(json.replace("240", '240,\n    "spares": 7'));

  const yaml = "# Coins.\nparty:\n  cash: 240 # few\nextends:\n- a\n";
  expect(await withValue("a.yml", yaml, ["party", "cash"], 7)).toBe(yaml.replace("240", "7"));
  expect(await withValue("a.yml", yaml, ["party", "spares"], 7)).toContain(
    "# Coins.\nparty:\n  cash: 240 # few\n  spares: 7\n",
  );
  expect(await withValue("a.yml", yaml, ["extends"], ["b"])).toMatch(/# few\nextends:\s+- b\n$/);
});

test("what an alias brings in is refused, and so is a text that cannot be read", async () => {
  await expect(withValue("a.yaml", "a: &one { x: 1 }\nb: *one\n", ["b", "x"], 2)).rejects.toThrow(
    "a.yaml: b.x: this can be changed only in the text",
  );
  await expect(withValue("a.toml", "a = \n", ["a"], 2)).rejects.toThrow("a.toml:1:");
});
