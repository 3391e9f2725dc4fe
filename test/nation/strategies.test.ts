// The republic's balance, on the release core: every strategy at 1,000 terms.
import { beforeAll, expect, test } from "vitest";
import { PRESETS } from "../../src/presets.ts";
import { cliJson } from "../support/cli.ts";

const FOLDER = "nation/strategies/";
const STRATEGIES = [...PRESETS.keys()]
  .filter((name) => name.startsWith(FOLDER))
  .map((name) => name.slice(FOLDER.length));
const results = {};

beforeAll(async () => {
  for (const name of STRATEGIES) {
    results[name] = await cliJson(["run", "nation/republic", "--with", FOLDER + name, "--runs", "1000"]);
  }
}, 180_000);

test.each(STRATEGIES)("%s holds the gates that it carries", (name) => {
  const { gates, errors } = results[name];
  expect(gates.length).toBeGreaterThan(0);
  expect([...errors, ...gates.filter((gate) => !gate.passed)]).toEqual([]);
});

test.each([
  ["passive", 0.7, 0.88],
  ["planner", 0.97, 1],
  ["bold", 0.9, 1],
  ["spendthrift", 0.2, 0.5],
  ["reckless", 0, 0.03],
  ["tyrant", 0, 0.03],
  ["starve", 0, 0.03],
  ["ruin", 0, 0.03],
])("%s finishes between %d and %d of its terms", (name, low, high) => {
  const { rate } = results[name].endings.term_complete;
  expect(rate).toBeGreaterThanOrEqual(low);
  expect(rate).toBeLessThanOrEqual(high);
});

test("the planner scores about 61, and bold earns more top grades", () => {
  const topGrades = (name) => results[name].gates.find((gate) => gate.id === "top_grades").value;
  expect(Math.abs(results.planner.metrics.score.mean - 61)).toBeLessThanOrEqual(4);
  expect(topGrades("bold")).toBeGreaterThan(topGrades("planner"));
});

test("each fall is the commonest ending of some strategy", () => {
  const commonest = ({ endings }) => Object.keys(endings).sort((a, b) => endings[b].count - endings[a].count)[0];
  expect(new Set(Object.values(results).map(commonest))).toEqual(
    new Set(["term_complete", "revolution", "coup", "default", "impeachment"]),
  );
});

test("between them, the strategies meet at least 97% of the cards", () => {
  const ids = Object.keys(results.passive.cards);
  const met = ids.filter((id) => Object.values(results).some(({ cards }) => cards[id].runs > 0));
  expect(met.length / ids.length).toBeGreaterThanOrEqual(0.97);
});
