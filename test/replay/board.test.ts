import fc from "fast-check";
import { expect, test } from "vitest";
import { boardOf } from "../../web/workbench/replay/conflict/board.ts";
import { liveriesOf } from "../../web/workbench/replay/conflict/livery.ts";
import { layOut } from "../../web/workbench/replay/geometry/layout.ts";
import { distance } from "../../web/workbench/replay/geometry/plane.ts";

function placesOf(count, pairs, positions = []) {
  const bordersOf = (index) => pairs.flatMap(([a, b]) => (a === b ? [] : a === index ? [b] : b === index ? [a] : []));
  return Array.from({ length: count }, (_, index) => ({
    borders: [...new Set(bordersOf(index))],
    position: positions[index],
  }));
}

function grid(width, height) {
  const cells = [...Array(width * height).keys()];
  const across = cells.filter((cell) => cell % width > 0).map((cell) => [cell - 1, cell]);
  return placesOf(cells.length, [...across, ...cells.slice(width).map((cell) => [cell - width, cell])]);
}

test("positions are kept, whatever their units", () => {
  const corners = [
    [0, 0],
    [3000, 0],
    [0, 4000],
  ];
  const points = layOut(
    placesOf(
      3,
      [
        [0, 1],
        [0, 2],
      ],
      corners,
    ),
  );
  expect(points.flat()).toEqual([0, 0, 1, 0, 0, 4 / 3].map((value) => expect.closeTo(value)));
});

test("a region without a position lies between the two that it joins", () => {
  const [west, middle, east] = layOut(
    placesOf(
      3,
      [
        [0, 1],
        [1, 2],
      ],
      [[10, 50], undefined, [30, 50]],
    ),
  );
  expect(west[1]).toBe(east[1]);
  expect(distance(middle, [(west[0] + east[0]) / 2, west[1]])).toBeLessThan(0.2);
});

test("a bearing turns the map", () => {
  for (const side of [1, -1]) {
    const places = placesOf(3, [
      [0, 1],
      [1, 2],
    ]);
    places[0].bearing = [side, 0];
    const [first, , last] = layOut(places);
    expect(side * (first[0] - last[0])).toBeGreaterThan(1.8);
  }
});

test("a grid of 160 regions unfolds, wider than high, and always alike", () => {
  const board = boardOf(grid(10, 16));
  expect(board.routes).toEqual([]);
  expect(board.width).toBeGreaterThan(board.height);
  expect(boardOf(grid(10, 16))).toEqual(board);
});

test("regions with no way between them are islands", () => {
  const { cells } = boardOf(
    placesOf(5, [
      [0, 1],
      [2, 3],
    ]),
  );
  const touched = cells.map(({ edges }) => edges.filter(({ kind }) => kind === "border").map(({ beyond }) => beyond));
  expect(touched).toEqual([[1], [0], [3], [2], []]);
});

test("on any map, each region has land, and what looks like a border is one", () => {
  const maps = fc.integer({ min: 1, max: 12 }).chain((count) => {
    const index = fc.nat(count - 1);
    const position = fc.option(fc.tuple(fc.nat(4), fc.nat(4)), { nil: undefined, freq: 2 });
    return fc.tuple(
      fc.constant(count),
      fc.array(fc.tuple(index, index), { maxLength: 24 }),
      fc.array(position, { maxLength: count }),
    );
  });
  const isFaithful = (map) => {
    const places = placesOf(...map);
    const { cells, routes, width, height } = boardOf(places);
    for (const [index, { edges, centre }] of cells.entries()) {
      const byLand = edges.filter(({ kind }) => kind === "border").map(({ beyond }) => beyond);
      const byRoute = routes.filter((pair) => pair.includes(index)).map(([a, b]) => a + b - index);
      expect(new Set([...byLand, ...byRoute])).toEqual(new Set(places[index].borders));
      expect(edges.length).toBeGreaterThan(2);
      expect(centre[0] > 0 && centre[0] < width && centre[1] > 0 && centre[1] < height).toBe(true);
    }
  };
  fc.assert(fc.property(maps, isFaithful), { seed: 1, numRuns: 80 });
});

test("red is red, eight factions differ in both colour and emblem, and 64 in one or the other", () => {
  const ids = (count) => Array.from({ length: count }, (_, index) => (index === 3 ? "red" : `f${index}`));
  const eight = liveriesOf(ids(8));
  expect(eight[3].hue).toBe(6);
  for (const key of ["hue", "emblem"]) expect(new Set(eight.map((livery) => livery[key])).size).toBe(8);
  expect(new Set(liveriesOf(ids(64)).map(({ hue, emblem }) => `${hue} ${emblem}`)).size).toBe(64);
});
