// The editors' schema, judged by a validator that shares no code with it.
import Ajv from "ajv";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { MODELS } from "../../src/models/index.ts";
import { jsonSchema } from "../../src/models/json-schema.ts";
import { PRESETS } from "../../src/presets.ts";
import { loaded, run, world } from "../support/lab.ts";

const schema = await jsonSchema();
const check = new Ajv({ allowUnionTypes: true, code: { optimize: false } }).compile(schema);
const faults = (data) => (check(data) ? [] : check.errors.map(({ instancePath }) => instancePath));

test("it accepts every preset and overlay", async () => {
  for (const [name, read] of PRESETS) expect(faults(parse(await read())), name).toEqual([]);
});

test.each([...MODELS.keys()])("it accepts what show prints for a %s", async (model) => {
  expect(faults((await loaded(`${model}/starter`)).document)).toEqual([]);
});

test.each([
  "[gates.inherited]\nenabled = false",
  '[uncertain]\ntravel.mpd_base = "normal(14, 1)"\n[tune]\ntravel.mpd_base = [1, 2]',
  '[variants.hard]\nextends = "./hard.toml"\nparams.hp = 3',
  'extends = "world/resort"\nvars."santé" = 1',
])("it accepts the layer %j", (text) => {
  expect(faults(parse(text))).toEqual([]);
});

test.each([
  ["travel.mpd_bsae = 1", "/travel"],
  ["breakdown.base = 7", "/breakdown/base"],
  ['model = "wrold"', "/model"],
  ['model = "world"\ntravel.mpd_base = 1', ""],
  ['gates.g.level = "fatal"', "/gates/g/level"],
  ["variants.hard.breakdown.base = 7", "/variants/hard/breakdown/base"],
  ["variants.base.params.hp = 1", "/variants"],
  ["vars.big-storm = 1", "/vars"],
])("it refuses %j", (text, place) => {
  expect(faults(parse(text))).toContain(place);
});

test("each key at the top has a description", () => {
  expect(Object.keys(schema.properties).filter((key) => !schema.properties[key].description)).toEqual([]);
});

test("a JSON scenario may name its schema", async () => {
  const [plain, named] = await Promise.all([{}, { $schema: "./schema.json" }].map((body) => run(world(body))));
  expect(named.scenario.hash).toBe(plain.scenario.hash);
});
