// The republic's balance, on the release core: every strategy at 1,000 terms, or at 400 where its gates are wide.
import { beforeAll, expect, test } from "vitest";
import { PRESETS } from "../../src/presets.ts";
import { cliJson } from "../support/cli.ts";

const FOLDER = "nation/strategies/";
/** A term takes it seconds, so it has a test of its own. */
const SEARCHING = `${FOLDER}lookahead`;
const STRATEGIES = [...PRESETS.keys()]
  .filter((name) => name.startsWith(FOLDER) && name !== SEARCHING)
  .map((name) => name.slice(FOLDER.length));
const WIDELY_GATED = ["expert", "one-budget", "rash", "splurge"];
const results = {};

beforeAll(async () => {
  for (const name of STRATEGIES) {
    const runs = WIDELY_GATED.includes(name) ? "400" : "1000";
    results[name] = await cliJson(["run", "nation/republic", "--with", FOLDER + name, "--runs", runs]);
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
  ["rash", 0.45, 0.8],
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

const topGrades = (name) => results[name].gates.find((gate) => gate.id === "top_grades").value;

test("the planner scores about 61 with 10 to 25% of top grades, and bold earns more", () => {
  expect(Math.abs(results.planner.metrics.score.mean - 61)).toBeLessThanOrEqual(4);
  expect(topGrades("planner")).toBeGreaterThanOrEqual(0.1);
  expect(topGrades("planner")).toBeLessThanOrEqual(0.25);
  expect(topGrades("bold")).toBeGreaterThan(topGrades("planner") + 0.05);
});

test("the best single budget scores at least 3 below the planner", () => {
  expect(results["one-budget"].metrics.score.mean).toBeLessThanOrEqual(results.planner.metrics.score.mean - 3);
});

test("a last year's splurge gets a top grade in at most 15% of terms", () => {
  expect(topGrades("splurge")).toBeLessThanOrEqual(0.15);
});

test.each(["splurge=0:0.1:3", "tax_cut=0:2:3"])(
  "each step of %s lowers the planner's score, over its last week, year or two years",
  async (steps) => {
    const { points } = await cliJson([
      ...["sweep", "nation/republic", "--with", `${FOLDER}splurge`, "--set", "params.splurge=0", "--runs", "32"],
      ...["--vary", "params.splurge_days=10:730:3", "--vary", `params.${steps}`],
    ]);
    const scores = points.map(({ metrics }) => metrics.score.mean);
    expect(scores).toHaveLength(9);
    for (const [index, score] of scores.entries()) if (index % 3 > 0) expect(score).toBeLessThan(scores[index - 1]);
  },
  30_000,
);

test("falls score under 35, each by its own record", () => {
  const scores = ["reckless", "austerity", "ruin"].map((name) => results[name].metrics.score);
  for (const { max, sd } of scores) expect([max <= 35, sd > 0.5]).toEqual([true, true]);
  expect(scores[0].mean).toBeGreaterThan(scores[2].mean + 5);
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

test("looking a year ahead beats the script that it starts from, on the same luck", async () => {
  const flags = ["--with", SEARCHING, "--change", "players.world.policy=best", "--metric", "score", "--runs", "2"];
  const { metrics, a } = await cliJson(["compare", "nation/republic", ...flags]);
  expect(a.errors).toEqual([]);
  expect(metrics.score.difference).toBeLessThan(-2);
}, 120_000);
