import { expect, test } from "vitest";
import { presetsUnder } from "../../web/workbench/draft/catalogue.ts";
import { presetDraft, presetText } from "../../web/workbench/draft/draft.ts";
import { featuredIn, parametersOf, trackOf, withParameter } from "../../web/workbench/draft/parameters.ts";
import { drawnKnobsIn } from "../../web/workbench/study/suggestions.ts";
import { FIRST, fileDraft, loadDraft } from "./support.ts";

async function move(draft, key, value) {
  return withParameter(draft, parametersOf(await loadDraft(draft)).get(key), value);
}

test("a slider edits the text that has the last word, and moving it back leaves no edit", async () => {
  const draft = await move(presetDraft("journey/deep-balanced"), "travel.mpd_base", 15);
  const deep = await presetText("journey/deep");
  expect(draft.edits).toEqual({ "journey/deep": deep.replace("mpd_base = 15.4", "mpd_base = 15") });
  expect((await move(draft, "travel.mpd_base", 15.4)).edits).toEqual({});
});

test("a number left to its default joins the main text", async () => {
  const draft = await move(presetDraft(FIRST), "route.milestone_day", 99);
  expect(draft.edits).toEqual({ [FIRST]: `${await presetText(FIRST)}\n[route]\nmilestone_day = 99\n` });
});

test("a bare number laid over a var's table is edited as a bare number", async () => {
  const base = 'format = 1\nmodel = "world"\nvars.hp = { start = 5, max = 9 }';
  const draft = fileDraft({ "top.toml": 'extends = ["./base.toml"]\nvars.hp = 6', "base.toml": base });
  expect((await move(draft, "vars.hp.start", 7)).edits).toEqual({
    "top.toml": 'extends = ["./base.toml"]\nvars.hp = 7',
  });
});

test.for([
  ["normal(5, 1)", "normal(5, 1) + 2", "normal(5, 1) - 0.5"],
  ["dice(1, 6) > 3", "(dice(1, 6) > 3) + 2", "(dice(1, 6) > 3) - 0.5"],
])("the slider of an input drawn as %s shifts the draw", async ([formula, up, down]) => {
  const draft = fileDraft({
    "a.toml": `format = 1\nmodel = "world"\nparams.a = 5\nuncertain."params.a" = "${formula}"`,
  });
  const raised = await move(draft, "params.a", 2);
  expect((await loadDraft(raised)).document.uncertain).toEqual({ "params.a": up });
  expect((await loadDraft(await move(raised, "params.a", -0.5))).document.uncertain).toEqual({ "params.a": down });
});

const ANY = { low: -Infinity, high: Infinity, whole: false };

test.for([
  [{ value: 14.2, tuned: [13, 16] }, [13, 16, 0.1]],
  [{ value: 20, tuned: [13, 16] }, [13, 20, 0.1]],
  [{ value: 0.005 }, [0, 0.01, 0.0001]],
  [{ value: 0.8, legal: { low: 0, high: 1 } }, [0, 1, 0.01]],
  [{ value: 0, legal: { low: 0, high: 1 } }, [0, 1, 0.01]],
  [{ value: -3.5 }, [-7, 0, 0.1]],
  [{ value: 4, name: "params.rooms" }, [0, 8, 1]],
  [{ value: 1, legal: { low: 1, high: 64, whole: true } }, [1, 2, 1]],
])("the track for %j", ([parameter, [low, high, step]]) => {
  expect(trackOf({ name: "a.b", legal: ANY, ...parameter })).toEqual({ low, high, step });
});

test("the sliders leave out what is 0, overridden, unread or no part of a run", async () => {
  const game = `format = 1
    model = "world"
    params = { spare = 7, bonus = 0 }
    vars = { kills = 0, gold = { start = 30, min = 0 } }
    kinds.orc = { params = { bite = 3, size = 9, rage = 2 }, tick = ["gold -= bite * rage + bonus"] }
    entities.ug = { kind = "orc", order = 2, params = { bite = 4 } }
    entities.og = { kind = "orc", count = 2, params = { bite = 5 } }
    incidents.rain = { chance = 0.3, enabled = false }
    endings.broke = { when = "gold == 0", priority = 2 }`;
  const loaded = await loadDraft(fileDraft({ "game.toml": game }));
  expect(featuredIn(loaded, parametersOf(loaded))).toEqual([
    "params.bonus",
    "vars.gold.start",
    "kinds.orc.params.rage",
    "entities.ug.params.bite",
    "entities.og.params.bite",
  ]);
});

test.for([
  ["normal(14, 1) + 6", 18, 22],
  ["a * uniform(0.9, 1.1)", 90, 110],
  ["dice(3, 6)", 5, 16],
  ["uniform(-8, -4)", -8, -4],
  ["chance(0.01)", 0, 1],
])("the range to sweep for a draw of %s is about %d to %d", async ([formula, low, high]) => {
  const game = `format = 1\nmodel = "world"\nparams.a = 100\nuncertain."params.a" = "${formula}"`;
  const [knob] = await drawnKnobsIn(await loadDraft(fileDraft({ "game.toml": game })));
  expect(Math.max(Math.abs(knob.low - low), Math.abs(knob.high - high))).toBeLessThanOrEqual((high - low) / 10);
});

test("every bundled scenario features some sliders, each with its value on its track", async () => {
  for (const { layer } of (await presetsUnder("")).filter(({ title }) => title)) {
    const loaded = await loadDraft(presetDraft(layer.name));
    const parameters = parametersOf(loaded);
    expect(featuredIn(loaded, parameters).length, layer.name).toBeGreaterThan(0);
    const astray = [...parameters.values()].filter((one) => {
      const { low, high } = trackOf(one);
      return !(low <= one.value && one.value <= high && low < high);
    });
    expect(astray, layer.name).toEqual([]);
  }
});

test("a param with a type has its own track, or its names, and an edit keeps the type", async () => {
  const head = 'format = 1\nmodel = "world"\nmetrics.m = "p + side"\n';
  const text = (p, side) =>
    `${head}params.p = { value = ${p}, min = 1, max = 10, step = 2 }\nparams.side = { value = "${side}", of = ["a", "b"] }`;
  const draft = fileDraft({ "top.toml": text(3, "a") });
  const loaded = await loadDraft(draft);
  const parameters = parametersOf(loaded);
  expect(featuredIn(loaded, parameters)).toEqual(["params.p", "params.side"]);
  expect(trackOf(parameters.get("params.p"))).toEqual({ low: 1, high: 9, step: 2 });
  expect(parameters.get("params.side")).toMatchObject({ name: "params.side", value: 0, names: ["a", "b"] });
  expect((await move(await move(draft, "params.p", 7), "params.side", 1)).edits).toEqual({ "top.toml": text(7, "b") });
});
