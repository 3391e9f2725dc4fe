import { describe, expect, test } from "vitest";
import { expectWithin } from "../journey/support.ts";
import { journey, lab, run } from "../support/lab.ts";
import { noisyToy, offTarget, toy, tune } from "./support.ts";

/** Tunes, and holds the check to a plain run of each scenario with the overlay's text. */
async function tuneAndApply(sources, options) {
  const result = await tune(sources, options);
  for (const [index, source] of [sources].flat().entries()) {
    const { checkSeed: seed, runs, digest } = result.scenarios[index];
    const applied = await run(source, { with: [{ text: result.overlay }], seed, runs });
    expect(applied.digest).toBe(digest);
    expect(applied.gates.filter(({ passed }) => !passed)).toEqual([]);
  }
  expect(offTarget(result)).toEqual([]);
  return result;
}

const named = (name, source) => ({ ...source, name });

describe("the overlay", () => {
  test("says what each number was", async () => {
    const { overlay } = await tuneAndApply(noisyToy({ p: [0.1, 0, 1] }, { g: ["rate(u < p)", 0.4, 0.6] }));
    expect(overlay).toMatch(/^\[params\]\np = 0\.4\d{0,3} # was 0\.1, range 0\.\.1\n$/m);
  });

  test("loads when it changes nothing, and a gate's name cannot break out of its comment", async () => {
    const { overlay } = await tuneAndApply(toy({ a: [1, 0, 2] }, { "g\nmodel = 1\u001b": ["mean(a)", 0, 2] }));
    expect(overlay.split("\n").filter((line) => line && !line.startsWith("#"))).toEqual(["format = 1"]);
  });

  test("keeps a var's bounds, a list's other items and their draws", async () => {
    const source = toy(
      {},
      { hp: ["mean(hp)", 60, 70], loot: ["mean(first)", 8, 12], drawn: ["mean(second)", 100, 300] },
      {
        vars: { hp: { start: 10, max: 80 } },
        tables: {
          loot: [
            [1, 2],
            [2, 3],
          ],
        },
        metrics: { first: "lookup(loot, 1, 0)", second: "lookup(loot, 2, 0)" },
        uncertain: { "tables.loot.1.1": "uniform(199, 201)" },
        tune: { "vars.hp": [0, 80], "tables.loot.0.1": [0, 20] },
      },
    );
    expect((await tuneAndApply(source)).changes.map(({ path }) => path)).toEqual(["tables.loot.0.1", "vars.hp"]);
  });

  test("fixes a drawn number only if it must move", async () => {
    const uncertain = { "params.a": "uniform(0.9, 1.1)", "params.b": "uniform(0.9, 1.1)" };
    const source = toy({ a: [1, 0, 10], b: [1, 0, 10] }, { a: ["mean(a)", 4, 8], b: ["mean(b)", 0, 2] }, { uncertain });
    expect((await tuneAndApply(source)).changes).toMatchObject([{ path: "params.a", from: [null] }]);
  });

  test("gives a value to a key that was left out", async () => {
    const source = toy(
      {},
      { g: ["rate(storms > 0)", 0.4, 0.6] },
      {
        run: { runs: 200, max_ticks: 1 },
        vars: { storms: 0 },
        incidents: { storm: { on_start: ["storms += 1"] } },
        tune: { "incidents.storm.chance": [0, 1] },
      },
    );
    expectWithin((await tuneAndApply(source)).to.chance, 0.44, 0.56);
  });

  test("stands in for settings of the tunable numbers, which would otherwise override it", async () => {
    const source = toy({ a: [1, 0, 10], b: [1, 0, 10] }, { a: ["mean(a)", 4, 8], b: ["mean(b)", 6, 8] });
    const { to } = await tuneAndApply(source, { set: { "params.a": 2, "params.b": 7 } });
    expect(Object.keys(to)).toEqual(["a"]);
  });
});

describe("several scenarios", () => {
  test("get one value that suits them all, within the range that they share", async () => {
    const easy = named("easy.json", toy({ a: [1, 0, 8] }, { g: ["mean(a)", 2, 10] }));
    const hard = named("hard.json", toy({ a: [1, 0.5, 10] }, { g: ["mean(a / 2)", 2, 6] }));
    const { changes, gates, to } = await tuneAndApply([easy, hard]);
    expect(changes).toMatchObject([{ from: [1, 1], low: 0.5, high: 8 }]);
    expectWithin(to.a, 6, 6.1);
    expect(gates.map(({ scenario }) => scenario)).toEqual(["easy.json", "hard.json"]);
  });

  test("keep their own values of a number that need not move", async () => {
    const scenario = (own) =>
      toy({ a: [1, 0, 10], b: [own, 0, 10] }, { a: ["mean(a)", 4, 8], b: ["mean(b)", own - 1, own + 1] });
    expect(Object.keys((await tuneAndApply([scenario(2), scenario(7)])).to)).toEqual(["a"]);
  });

  test("are warned of a number whose ranges only touch", async () => {
    const scenario = (b) => toy({ a: [1, 0, 10], b }, { a: ["mean(a)", 4, 8] });
    const { warnings } = await tuneAndApply([scenario([1, 0, 2]), scenario([3, 2, 4])]);
    expect(warnings).toEqual(["params.b is left alone, because its ranges share only the value 2"]);
  });
});

const gate = { g: ["mean(ticks)", 0, 2] };
const tiny = (tune) => journey({ route: { miles: 9 }, gates: { g: { value: "mean(ticks)", min: 1 } }, tune });

test.each([
  ["no gates", toy({ a: [1, 0, 2] }, {}), "there are no gates to meet"],
  ["no ranges", toy({}, gate, { params: { price: 1 } }), /nothing to tune; add a \[tune\] table.*"params.price"/],
  ["a range of one value", toy({ a: [1, 2, 2] }, gate), /test.json:1:\d+: tune.params.a: this range is empty/],
  ["a backward range", toy({ a: [1, 3, 2] }, gate), "must not be above"],
  ["no whole number", tiny({ "party.cash": [1.2, 1.8] }), "takes whole numbers, and none lies in it"],
  ["an unknown path", tiny({ "party.csh": [1, 8] }), 'did you mean "party.cash"'],
  ["ranges apart", [toy({ a: [1, 0, 2] }, gate), toy({ a: [1, 3, 4] }, gate)], "lies wholly above [0, 2]"],
  ["a path that one lacks", [tiny({ "party.cash": [1, 8] }), toy({}, gate)], 'unknown path "party.cash"'],
  ["no scenario", [], "at least one scenario"],
])("%s is refused", async (_, sources, message) => {
  const error = await tune(sources).catch((thrown) => thrown);
  expect(error.name).toBe("InputError");
  expect(error.message).toMatch(message);
});

test("progress rises to its end with the best so far, and a signal stops it", async () => {
  const scenario = await lab.loadScenario(noisyToy({ p: [0.1, 0, 1] }, { g: ["rate(u < p)", 0.4, 0.6] }));
  const seen = [];
  const result = await lab.tune(scenario, { onProgress: (progress) => seen.push(progress) });
  expect([...new Set(seen.map(({ stage }) => stage))]).toEqual(["measuring", "searching", "settling", "checking"]);
  expect(seen.filter(({ done, runs }, index) => done > runs || done <= seen[index - 1]?.done)).toEqual([]);
  expect(seen.find(({ best }) => best).best).toMatchObject({ changes: [], shortfall: expect.closeTo(7, 0) });
  const { runsPlayed, changes } = result;
  expect(seen.at(-1)).toMatchObject({ done: runsPlayed, runs: runsPlayed, best: { changes, shortfall: 0 } });

  const stop = new AbortController();
  const onProgress = ({ stage }) => stage === "searching" && stop.abort(new Error("enough"));
  await expect(lab.tune(scenario, { signal: stop.signal, onProgress })).rejects.toThrow("enough");
});
