// A number that is written into its slot, against the same edit compiled from nothing.
import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { load } from "../../src/engine/load.ts";
import { renumbered } from "../../src/engine/renumber.ts";
import { sources } from "../../src/node/files.ts";
import { OFFERED } from "../../src/presets.ts";
import { valueAt } from "../../src/scenario/data.ts";
import { settingLayer } from "../../src/scenario/layer.ts";
import { merge, shortPath } from "../../src/scenario/merge.ts";
import { world } from "../support/lab.ts";

function bytesOf({ formulas, placement }) {
  return [formulas, ...placement.segments.map(({ bytes }) => bytes)].map((bytes) => hash("sha1", bytes));
}

/** All that a run, a result or a message depends on. */
function outcomeOf({ document, hash, warnings, compiled }) {
  const { labels, gates, endings, recipe } = compiled;
  return JSON.stringify({ document, hash, warnings, bytes: bytesOf(compiled), labels, gates, endings, recipe });
}

/** "slot" or "compiler", whichever served the edit, once both have been seen to agree. */
async function edit(source, earlier) {
  const [quick, plain] = await Promise.all(
    [earlier, undefined].map((one) => load(source, sources, { earlier: one }).catch((error) => error)),
  );
  if (plain instanceof Error) expect(quick.problems).toEqual(plain.problems);
  else expect(outcomeOf(quick)).toBe(outcomeOf(plain));
  return quick.compiled?.formulas === earlier.compiled.formulas ? "slot" : "compiler";
}

/** Makes as many of these moves as need no compiler. */
function withMoves(stages, moves) {
  const moved = renumbered(stages, merge([{ name: "", data: stages.merged }, ...moves]));
  if (moved || moves.length === 1) return moved ?? stages;
  const half = moves.length >> 1;
  return withMoves(withMoves(stages, moves.slice(0, half)), moves.slice(half));
}

const PRESETS = [
  ...OFFERED.filter((name) => /^world\/|^(conflict|journey)\/starter$/.test(name)),
  "journey/classic-balanced",
  "conflict/frontier",
  "nation/country",
];

test.for(PRESETS)("in %s, every number that can move without the compiler gives what it gives", async (name) => {
  const { model, document, compiled } = await load(name, sources);
  const stated = [...compiled.slots.keys()]
    .flatMap((key) => [...new Set([key, shortPath(key), `${key}.value`])])
    .map((path) => [path, valueAt(document, path.split("."))])
    .filter(([, value]) => typeof value === "number");
  const first = { model, document, merged: document, findings: [], compiled };
  const documents = [];
  for (const change of [(value) => +!value, (value) => (Number.isInteger(value) ? value + 1 : value / 2)]) {
    const moved = withMoves(
      first,
      stated.map(([path, value]) => settingLayer(path, change(value), "edit")),
    );
    const fresh = await load({ name: "moved.json", text: JSON.stringify(moved.document) }, sources);
    expect(bytesOf(moved.compiled)).toEqual(bytesOf(fresh.compiled));
    documents.push(moved.document);
  }
  if (stated.length > 0) expect(documents).not.toEqual([document, document]);
});

const GAME = `
run.max_ticks = 3
params = { price = { value = 2, min = 0, max = 9, step = 0.5 }, fee = 3 }
vars.gold = { start = 5, max = 10 }
tables.levels = [[1, 10], [2, 20]]
kinds.unit.vars = { hp = 6, mp = 11 }
entities.orc.kind = "unit"
uncertain."entities.orc.vars.mp" = "entities.orc.vars.mp + dice(1, 2)"
decks.day.every = 1
cards.luck = { deck = "day", once = true, copies = 1, weight = 4, effects = ["gold += price * fee"] }
tune."vars.gold.max" = [8, 12]
gates.rich = { value = "mean(gold)", min = 7 }`;

test.for([
  ["value = 2,", "value = 2.5,", "slot"],
  ["fee = 3", "fee = -1e9", "slot"],
  ["hp = 6", "hp = 0", "slot"],
  ["weight = 4", "weight = 0", "slot"],
  ["[2, 20]", "[2, 25]", "slot"],
  ["run.max_ticks", "# A comment.\nrun.max_ticks", "slot"],
  ["value = 2,", "value = 2.2,", "compiler"],
  ["value = 2,", "value = 10,", "compiler"],
  ["max = 9", "max = 1", "compiler"],
  ["fee = 3", "fee = nan", "compiler"],
  ["fee = 3", "fee = inf", "compiler"],
  ["weight = 4", "weight = -4", "compiler"],
  ["start = 5", "start = 11", "compiler"],
  ["start = 5", "start = 9", "compiler"],
  ["[2, 20]", "[1, 20]", "compiler"],
  ["mp = 11", "mp = 12", "compiler"],
  ["copies = 1", "copies = 2", "compiler"],
  ["every = 1", "every = 2", "compiler"],
  ["min = 7", "min = 8", "compiler"],
  ["max_ticks = 3", "max_ticks = 4", "compiler"],
  ["hp = 6, mp = 11", "mp = 11, hp = 6", "compiler"],
  ["price * fee", "price + fee", "compiler"],
  [", weight = 4", "", "compiler"],
])("%s to %j needs the %s", async ([before, after, by]) => {
  const earlier = await load(world(GAME), sources);
  expect(await edit(world(GAME.replace(before, after)), earlier)).toBe(by);
});

test("moves add up, and leave the earlier scenario as it was", async () => {
  const first = await load(world(GAME), sources);
  const before = outcomeOf(first);
  const text = GAME.replace("fee = 3", "fee = 4");
  const second = await load(world(text), sources, { earlier: first });
  expect(await edit(world(text.replace("hp = 6", "hp = 7")), second)).toBe("slot");
  expect(outcomeOf(first)).toBe(before);
});
