import { expect, test } from "vitest";
import { ledgerOf } from "../../web/workbench/replay/data/ledger.ts";
import { record } from "../../web/workbench/replay/data/recording.ts";
import { activeCounts, incidentLanes, isActive } from "../../web/workbench/replay/data/spans.ts";
import { leadingMeasures, measuresOf, seriesOf } from "../../web/workbench/replay/data/values.ts";
import { highlightsOf, sharedMark } from "../../web/workbench/replay/marks.ts";
import { loadView } from "../../web/workbench/replay/views.ts";
import { world } from "../support/lab.ts";
import { recordingOf } from "./support.ts";

// Nothing here is random. Each mine yields its depth every tick, and floods for two ticks when the tick is its depth.
const MINES = world(`
run.max_ticks = 5
vars = { age = 0, gold = 10, idle = 7, secret = { start = 1, record = false } }
rules.tick = ["age += 1", "gold -= 1", "secret *= 2 if tick >= 2"]
endings.broke.when = "gold < 0"

[kinds.mine]
params.depth = 1
vars.dug = 0
tick = ["gold += depth", "dug += depth"]

[entities]
west = { kind = "mine", order = 1, params.depth = 3 }
east = { kind = "mine", order = 2 }

[incidents]
flood = { scope = "mine", when = "tick == depth", chance = 1, duration = 2 }
tax = { when = "tick == 4", chance = 1, on_start = ["gold -= 6"] }
`);
const TICKS = [-1, 0, 1, 2, 3, 4];

test("a value is read from the frames, or else rebuilt from its changes", async () => {
  const recording = await recordingOf(MINES);
  expect(TICKS.map(seriesOf(recording, "gold").at)).toEqual([10, 13, 16, 19, 22, 19]);
  expect(TICKS.map(seriesOf(recording, "secret").at)).toEqual([1, 1, 1, 2, 4, 8]);
});

test("an unrecorded value is unknown from the tick where the changes were cut", async () => {
  const { loaded, trace } = await recordingOf(MINES);
  const events = trace.events.filter(({ type, tick }) => type !== "change" || tick <= 3);
  const recording = record(loaded, "1", 0, { ...trace, events, omittedChanges: 8 });
  expect(TICKS.map(seriesOf(recording, "secret").at)).toEqual([1, 1, 1, 2, Number.NaN, Number.NaN]);
  expect(seriesOf(recording, "gold").at(4)).toBe(19);
});

test("a kind's entities share a chart, and what decides an ending leads", async () => {
  const recording = await recordingOf(MINES);
  const measures = measuresOf(recording);
  expect(measures).toContainEqual({ label: "mine.dug", names: ["entities.west.dug", "entities.east.dug"] });
  const labels = leadingMeasures(recording, measures, 9).map(({ label }) => label);
  expect(labels).toEqual(["gold", "age", "mine.dug", "idle"]);
  expect(measures.map(({ label }) => label)).toContain("secret");
});

test("incidents have a lane for each scope, the world's first", async () => {
  const lanes = incidentLanes(await recordingOf(MINES));
  expect(lanes).toEqual([
    { scope: "world", id: "tax", spans: [{ tick: 4, end: Infinity }] },
    { scope: "west", id: "flood", spans: [{ tick: 3, end: Infinity }] },
    { scope: "east", id: "flood", spans: [{ tick: 1, end: 3 }] },
  ]);
  expect(TICKS.filter((tick) => isActive(lanes[2].spans, tick))).toEqual([1, 2]);
  const floods = activeCounts(lanes, 4).find(({ name }) => name === "flood");
  expect(TICKS.map(floods.at)).toEqual([0, 0, 1, 1, 1, 1]);
});

test("a ledger ranks the causes so far, and splits by entity while there is room, then by statement, then gathers the rest", async () => {
  const changes = (await recordingOf(MINES)).changesByName.get("gold");
  const balances = (most, tick) => ledgerOf(changes, most)(tick).map(({ cause, total }) => [cause, total]);
  expect(balances(4, 1)).toEqual([
    ["kinds.mine.tick (west): gold += depth", 6],
    ["rules.tick: gold -= 1", -2],
    ["kinds.mine.tick (east): gold += depth", 2],
  ]);
  expect(balances(4, 4)[1]).toEqual(["incident tax: gold -= 6", -6]);
  expect(balances(2, 4)).toEqual([
    ["kinds.mine.tick: gold += depth", 20],
    ["2 other causes", -11],
  ]);
});

test.each(["world/resort", "world/boss-fight", "journey/deep-balanced"])(
  "in %s, every recorded value's ledger adds up to its frames",
  async (preset) => {
    const { trace, changesByName, lastTick } = await recordingOf(preset);
    const recorded = [...changesByName].filter(([name]) => name in trace.start);
    expect(recorded.length).toBeGreaterThan(3);
    for (const [name, changes] of recorded) {
      for (const tick of [0, lastTick >> 1, lastTick]) {
        const sum = ledgerOf(changes, 3)(tick).reduce((all, { total }) => all + total, 0);
        expect(changes[0].from + sum).toBeCloseTo(trace.frames[tick][name], 6);
      }
    }
  },
);

test("the starts of incidents and the ending are highlights", async () => {
  const highlights = highlightsOf((await recordingOf(MINES)).story, sharedMark);
  expect(highlights.map(({ tick, event }) => `${tick} ${event.id}`)).toEqual([
    "1 flood",
    "3 flood",
    "4 tax",
    "4 timeout",
  ]);
});

test("a model without a view of its own gets the world's", async () => {
  expect(await loadView("unheard_of")).toBe(await loadView("world"));
  expect(await loadView("journey")).not.toBe(await loadView("world"));
});
