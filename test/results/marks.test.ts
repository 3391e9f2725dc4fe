// Each mark against the same one drawn by Observable Plot, whose options they follow.
import * as Reference from "@observablehq/plot";
import fc from "fast-check";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import * as Plot from "../../src/report/plot/index.ts";

const { document } = parseHTML("<!doctype html><html></html>");
const WIDTH = 400;
const SHOWN = "x y width height rx x1 x2 y1 y2 cx cy r d transform fill fill-opacity stroke text-anchor".split(" ");

/** Each shape as it would be seen: its own attributes and those that it inherits, with numbers to two places. */
function shapesIn(group) {
  const rounded = (text) => text?.replace(/-?\d+(\.\d+)?(e-?\d+)?/g, (number) => `${+(+number).toFixed(2) + 0}`);
  const initial = { fill: "currentColor", stroke: "none", "text-anchor": "middle" };
  return [...group.querySelectorAll("rect, line, circle, path, text, tspan")].map((shape) => ({
    name: shape.localName,
    words: shape.textContent,
    ...Object.fromEntries(
      SHOWN.map((name) => [name, rounded(shape.getAttribute(name) ?? group.getAttribute(name) ?? initial[name])]),
    ),
  }));
}

const box = { x1: "a", x2: "b", y1: "c", y2: "d" };
const MARKS = {
  rect: (P, data) => P.rect(data, { ...box, inset: 0.5, rx: 1.5, fill: "colour", fillOpacity: 0.4 }),
  outline: (P, data) => P.rect(data, { ...box, insetLeft: 2, stroke: "red" }),
  ruleX: (P, data) => P.ruleX(data, { x: "a", y1: "c", y2: ({ d }) => d, stroke: "colour" }),
  ruleY: (P, data) => P.ruleY(data, { y: "c" }),
  dot: (P, data) => P.dot(data, { x: "a", y: "c", r: 3, fill: "colour" }),
  symbol: (P, data) => P.dot(data, { x: "a", y: "c", r: 3, symbol: "symbol" }),
  line: (P, data) => P.line(data, { x: "a", y: "c", stroke: "red" }),
  areaY: (P, data) => P.areaY(data, { x: "a", y1: "c", y2: "d", fill: "red" }),
  text: (P, data) => P.text(data, { x: "a", y: "c", text: "words", textAnchor: "end" }),
  gridX: (P) => P.gridX({ ticks: 5, stroke: "red" }),
  gridY: (P) => P.gridY({ ticks: [2, 50], stroke: "red" }),
};

const value = fc.oneof({ arbitrary: fc.integer({ min: 1, max: 99 }), weight: 8 }, fc.constantFrom(null, NaN));
const datum = fc.record({
  a: value,
  b: value,
  c: value,
  d: value,
  colour: fc.constantFrom("red", "var(--good)"),
  symbol: fc.constantFrom("circle", "square", "triangle", "diamond", "diamond2", "cross", "star", "wye", "hexagon"),
  words: fc.constantFrom("", "<b>one</b>", "two"),
});

test.for(Object.keys(MARKS))("%s lies where the reference puts it", (name) => {
  const check = (rest, type) => {
    const data = [{ a: 3, b: 9, c: 7, d: 20, colour: "red", symbol: "wye", words: "first" }, ...rest];
    const frame = { height: 200, marginTop: 10, marginBottom: 30, marginLeft: 25, marginRight: 4 };
    const [x, y] = [{ domain: [-7, 120] }, { type, domain: [1, 100] }];
    const expected = Reference.plot({
      ...frame,
      document,
      width: WIDTH,
      x: { ...x, axis: null },
      y: { ...y, axis: null },
      marks: [MARKS[name](Reference, data)],
    });
    const drawn = MARKS[name](Plot, data)(Plot.frameOf(document, WIDTH, { ...frame, x, y }));
    expect(shapesIn(drawn)).toEqual(shapesIn(expected.querySelector("g")));
  };
  fc.assert(fc.property(fc.array(datum), fc.constantFrom("linear", "log"), check), { seed: 1, numRuns: 10 });
});

test("a scale of one value puts points in the middle, and stretches a bar across", () => {
  const frame = Plot.frameOf(document, 100, {
    height: 50,
    marginTop: 0,
    marginBottom: 0,
    x: { domain: [4, 4] },
    y: {},
  });
  expect(shapesIn(Plot.dot([0], { x: 4, y: 1, r: 1 })(frame))).toMatchObject([{ cx: "50", cy: "0" }]);
  expect(shapesIn(Plot.rect([0], { x1: 4, x2: 4 })(frame))).toMatchObject([{ x: "0", width: "100", height: "50" }]);
});
