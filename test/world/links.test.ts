import fc from "fast-check";
import { expect, test } from "vitest";
import { loadWith, refusalWith } from "../sheets/support.ts";
import { expectCounts, expectMean } from "../support/fit.ts";
import { columns, lab, refusal, replay, run, world } from "../support/lab.ts";

function towns(count, road, metrics = {}, rest = {}) {
  return world({
    run: { max_ticks: 1 },
    kinds: { town: { vars: { x: 0 } } },
    entities: { t: { kind: "town", count } },
    links: { road: { of: "town", ...road } },
    metrics,
    ...rest,
  });
}

const named = (pairs) => pairs.map((pair) => pair.map((end) => `t_${end}`));
const only = async (source) => (await replay(source)).metrics;

test("a grid lies in rows, with four neighbours", async () => {
  const metrics = {
    degrees: "total(town, count(road))",
    around: "total(town[5].road, 2 ^ index)",
    edge: "total(entities.t_3.road, 2 ^ index)",
    across: "distance(road, 3, 8)",
    nowhere: "distance(road, none, 2)",
  };
  const expected = { degrees: 34, around: 2 + 16 + 64 + 512, edge: 4 + 128, across: 5, nowhere: -1 };
  expect(await only(towns(12, { grid: [4, 3] }, metrics))).toMatchObject(expected);
});

test("distances are Floyd and Warshall's, and neighbours are one step away", async () => {
  const SIZE = 7;
  const pair = fc.tuple(fc.nat(SIZE - 1), fc.nat(SIZE - 1)).filter(([a, b]) => a !== b);
  const places = [...Array(SIZE).keys()];
  const metrics = Object.fromEntries(
    places.flatMap((a) => [
      [`n${a}`, `total(town[${a}].road, 2 ^ index)`],
      ...places.map((b) => [`d${a}${b}`, `distance(road, ${a}, ${b})`]),
    ]),
  );
  const property = fc.asyncProperty(fc.array(pair, { maxLength: 12 }), fc.boolean(), async (pairs, directed) => {
    const steps = places.map((a) => places.map((b) => (a === b ? 0 : Infinity)));
    for (const [a, b] of directed ? pairs : [...pairs, ...pairs.map(([a, b]) => [b, a])]) steps[a][b] = 1;
    for (const k of places)
      for (const a of places) for (const b of places) steps[a][b] = Math.min(steps[a][b], steps[a][k] + steps[k][b]);
    const found = await only(towns(SIZE, { pairs: named(pairs), directed }, metrics));
    for (const a of places) {
      expect(places.map((b) => found[`d${a}${b}`])).toEqual(steps[a].map((one) => (one === Infinity ? -1 : one)));
      expect(found[`n${a}`]).toBe(places.reduce((bits, b) => bits + (steps[a][b] === 1 ? 2 ** b : 0), 0));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test("a map too large to cache whole has the same distances", async () => {
  const pairs = named(Array.from({ length: 2999 }, (_, a) => [a, a + 1]));
  const metrics = { from: "total(town, distance(road, 0, index))", to: "total(town, distance(road, index, 2999))" };
  expect(await only(towns(3000, { pairs }, metrics))).toMatchObject({ from: 2999 * 1500, to: 2999 * 1500 });
});

test("each road has its own luck: a ring of four is infected in 88/27 days", async () => {
  const tick = "each town where sick\neach road\nx = 1 if chance(0.5)\nend\nend\neach town where x\nsick = 1\nend";
  const pairs = named([0, 1, 2, 3].map((a) => [a, (a + 1) % 4]));
  const rest = {
    run: {},
    kinds: { town: { vars: { x: 0, sick: "index == 0" } } },
    rules: { tick },
    endings: { all: { when: "count(town, sick) == 4" } },
  };
  expectMean((await run(towns(4, { pairs }, {}, rest), { runs: 5000 })).metrics.ticks, 88 / 27);
});

test("pick weighs the neighbours", async () => {
  const { next } = await columns(towns(9, { grid: [3, 3] }, { next: "pick(town[4].road, index)" }), { runs: 2000 });
  const neighbours = [1, 3, 5, 7];
  expectCounts(
    neighbours.map((index) => next.filter((one) => one === index).length),
    neighbours.map((index) => index / 16),
  );
});

const FROM_SHEET = `
[kinds.town]
[entities]
new_york = { kind = "town" }
paris = { kind = "town" }
rome = { kind = "town" }
[links.road]
of = "town"
from = "./roads.csv"
[metrics]
steps = "distance(road, entities.new_york, entities.rome.index)"
`;

test("pairs may come from a sheet", async () => {
  const scenario = await loadWith(FROM_SHEET, { "roads.csv": "From,To\nNew York,Paris\nRome,paris\n" });
  const { metrics, links } = await lab.replay(scenario);
  expect([metrics.steps, links[0].pairs.length]).toEqual([2, 2]);
  expect(await refusalWith(FROM_SHEET, { "roads.csv": "From,To\nParis,Rom\n" })).toEqual([
    expect.stringMatching(/roads\.csv:2:.*did you mean "rome"/),
  ]);
});

test.each([
  [{}, "", "a link needs pairs"],
  [{ grid: [2, 3] }, "", 'declare one entity with kind = "town" and count = 6'],
  [{ grid: [2, 2], directed: true }, "", "list them in pairs"],
  [{ grid: [2, 2], pairs: [] }, "", "one of pairs, from and grid"],
  [{ pairs: [["t", "t_1"]] }, "", '"t" has copies; name one'],
  [{ pairs: [["t_0", "t_1", "t_2"]] }, "", "a pair of ids"],
  [{ pairs: [["t_1", "t_1"]] }, "", "to itself"],
  [{ pairs: [] }, "count(road)", "say which, as in town[0].road"],
  [{ pairs: [] }, "total(town, road)", "write count(road, condition)"],
  [{ pairs: [] }, "total(town, road[0].x)", "town[pick(road, 1)]"],
  [{ pairs: [] }, "distance(0, 1, road)", "the link comes first"],
  [{ pairs: [] }, "distance(0, 1)", "expected distance(link, i, j)"],
])("the link %j with %j is explained", async (road, value, advice) => {
  expect(await refusal(towns(4, road, value ? { value } : {}))).toEqual([expect.stringContaining(advice)]);
});
