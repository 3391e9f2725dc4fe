// Every parameter has an effect, and a case shows its direction. The cases are in effects/, by phase.
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { conflictSchema } from "../../src/models/conflict/schema.ts";
import { rulesSchema } from "../../src/rules/schema.ts";
import { attrition } from "./effects/attrition.ts";
import { combat } from "./effects/combat.ts";
import { decisions } from "./effects/decisions.ts";
import { intelligence } from "./effects/intelligence.ts";
import { kinds } from "./effects/kinds.ts";
import { movement } from "./effects/movement.ts";
import { politics } from "./effects/politics.ts";
import { technology } from "./effects/technology.ts";
import { batch } from "./support.ts";

const PHASES = { decisions, movement, combat, attrition, politics, intelligence, technology, kinds };

const DISPLAY_ONLY = {
  "regions.bridge.position": [3, 4],
  "terrain.mud.name": "Mud",
  "force_types.foot.name": "Foot",
  "technology.rail.name": "Railways",
};

/** Live state, whose path in a file means its start; and what a statement knows by another name. */
const NOT_A_PARAMETER = /\.(strength|morale|equipment|resources|loyalty|status|tension)$|\.(vars|params)\./;

const settingsOf = (change) =>
  change.split("; ").map((line) => [line.split(" = ")[0], parse(`value = ${line.split(" = ")[1]}`).value]);

const drawn = (settings) => settings.map(([path, value]) => `uncertain."${path}" = "uniform(${value}, ${value})"`);

function modified(settings) {
  const modifiers = JSON.stringify(settings.map(([path, value]) => `${path} += ${value} - ${path}`));
  return `incidents.change = { chance = 1, once = true, duration = 1000, while_active = ${modifiers} }`;
}

describe.each(Object.entries(PHASES))("%s", (_, cases) => {
  for (const { layers, measure, before, changes } of cases) {
    test(`${measure.label} is ${before} to begin with`, () => measure.check(layers, {}, before));

    for (const [change, expected] of Object.entries(changes)) {
      const settings = settingsOf(change);
      test(`${change} makes it ${expected}`, async () => {
        expect(expected).not.toEqual(before);
        await measure.check(layers, { set: Object.fromEntries(settings) }, expected);
      });
      if (settings.some(([, value]) => typeof value !== "number")) continue;
      const isState = settings.some(([path]) => NOT_A_PARAMETER.test(path));
      test(`${change} does so as ${isState ? "an uncertain input" : "a modifier"}`, () =>
        measure.check([layers, isState ? drawn(settings) : modified(settings)], {}, expected));
    }
  }
});

test("a key that is only for display changes no run", async () => {
  const war = 'extends = ["conflict/skirmish"]\nterrain.mud = {}\nforce_types.foot = {}\ntechnology.rail = {}';
  const plain = await batch(50, [war], { runs: 20 });
  expect((await batch(50, [war], { runs: 20, set: DISPLAY_ONLY })).digest).toBe(plain.digest);
});

/** Each key of a JSON schema, with * for an id or a place in a list. Display text, a var and a param are one key each. */
function keysOf(schema, path) {
  if (/\.name$|\.(vars|params)\.\*$/.test(path)) return [path];
  if (schema.anyOf) return schema.anyOf.flatMap((option) => keysOf(option, path));
  const entry = schema.items?.properties ? schema.items : schema.additionalProperties;
  const inner = schema.properties ?? (entry && { "*": entry });
  return inner ? Object.entries(inner).flatMap(([key, value]) => keysOf(value, `${path}.${key}`)) : [path];
}

test("every key of the schema has a case", () => {
  const tables = Object.entries(z.toJSONSchema(conflictSchema, { io: "input", unrepresentable: "any" }).properties);
  const keys = tables.flatMap(([name, schema]) => (name in rulesSchema.shape ? [] : keysOf(schema, name)));
  const changed = Object.values(PHASES)
    .flat()
    .flatMap(({ changes }) => Object.keys(changes).flatMap(settingsOf))
    .map(([path]) => path);
  const covered = [...changed, ...Object.keys(DISPLAY_ONLY)];
  const hasCase = (key) => covered.some((path) => new RegExp(`^${key.replaceAll("*", "\\w+")}$`).test(path));

  expect(keys).toEqual(expect.arrayContaining(["combat.noise", "factions.*.forces.*.reinforcements.*.to"]));
  expect(keys.filter((key) => !hasCase(key))).toEqual([]);
});
