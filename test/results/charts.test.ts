// Charts as drawn, on a stand-in document.
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { targetText } from "../../src/report/charts/chart.ts";
import { traceFans } from "../../src/report/charts/data/fans.ts";
import { endingsChart } from "../../src/report/charts/endings.ts";
import { fanChart } from "../../src/report/charts/fan.ts";
import { frequenciesChart } from "../../src/report/charts/frequencies.ts";
import { gatesChart } from "../../src/report/charts/gates.ts";
import { lengthsChart } from "../../src/report/charts/lengths.ts";
import { measureChart, measuresOf } from "../../src/report/charts/measure.ts";
import { world } from "../support/lab.ts";
import { host, survey } from "./support.ts";

const { document } = parseHTML("<!doctype html><html></html>");
const draw = (chart, width = 540) => chart.draw({ width, document });
const said = (chart) => draw(chart).targets.map(targetText);

const coin = (ending, when, more = "") =>
  world(
    `run = { runs = 100, max_ticks = 5 }\nvars.x = 0\nrules.tick = ["x += 2"]\nendings.${ending}.when = "${when}"\n${more}`,
  );

const AWKWARD = world(`
  run.max_ticks = 40
  vars = { roll = 0, flat = 3.5, idle = 1, nothing = 0 }
  rules.tick = ["roll = dice(1, 200)", "idle *= lognormal(10, 3)", "nothing = 1 / nothing if chance(0.001)"]
  ${Array.from({ length: 30 }, (_, i) => `endings.${"long_".repeat(i % 20)}${"e"}${i}.when = "roll == ${i + 1}"`).join("\n")}
  metrics = { never = { value = "1", when = "roll < 0" }, tiny = "roll * 1e-200", below = "-idle", vast = "1e308 + roll * 3e305" }
  gates.none = { value = "mean(never)", max = 1 }
  gates.point = { value = "mean(flat)", min = 3.5, max = 3.5 }
  incidents.absent.chance = 0`);

test.for([1, 300])("with %i runs, awkward figures draw alone and against an unrelated batch", async (runs) => {
  const [awkward, other] = [await survey(AWKWARD, { runs }), await survey("world/resort", { runs: 20 })];
  const fans = await traceFans(host, awkward, ["flat", "idle", "nothing"]);
  const subjects = [{ survey: awkward }, { survey: awkward, pinned: other }, { survey: other, pinned: awkward }];
  const charts = subjects.flatMap((subject) => [
    endingsChart(subject, Infinity),
    lengthsChart(subject, Infinity),
    gatesChart(subject),
    ...["incident", "card"].map((type) => frequenciesChart(subject, type, { most: 99, withAnswers: true })),
    ...measuresOf({ survey: awkward }).map((measure) => measureChart(subject, measure, 100)),
  ]);
  charts.push(...fans.map((fan) => fanChart({ fan, pinned: fans[0], ended: "dropped", tickName: "tick" }, 100)));

  const drawable = charts.filter((chart) => chart?.draw);
  expect(drawable.length).toBeGreaterThan(30);
  for (const chart of drawable) {
    const { svg, targets } = draw(chart, 326);
    expect(`${chart.note} ${svg.outerHTML} ${targets.map(targetText)}`).not.toMatch(/NaN|undefined|Infinity|⚠/);
    expect(svg.querySelectorAll(".targets rect").length).toBe(targets.length);
  }
});

test("bars are as long as their rates", async () => {
  const batch = await survey(coin("heads", "tick == 0 and chance(0.25)"));
  const { heads, timeout } = batch.result.endings;
  const { svg } = draw(endingsChart({ survey: batch }, 10));
  const [long, short] = [...svg.querySelectorAll("g:not(.targets) > [rx]")].map((bar) => +bar.getAttribute("width"));
  expect(short / long).toBeCloseTo(heads.count / timeout.count, 9);
});

test("against a pinned batch, charts state what is new, gone and changed", async () => {
  const subject = {
    survey: await survey(coin("late", "x == 8", `gates.g = { value = "mean(x)", max = 5 }\nmetrics.extra = "1"`)),
    pinned: await survey(coin("early", "x == 4", `gates.g = { value = "mean(x)", max = 5 }`)),
  };
  const always = "100.0%, 100 of 100 runs (95% interval 96.3–100.0%)";
  expect(said(endingsChart(subject, 10))).toEqual([
    `late: ${always}; pinned: not in the scenario`,
    `early: not in the scenario; pinned: ${always}`,
  ]);
  expect(said(lengthsChart(subject, 10))).toEqual([
    "late after 4 ticks: 100 runs (100.0%); pinned: 0 runs (0.0%)",
    "early after 2 ticks: 0 runs (0.0%); pinned: 100 runs (100.0%)",
  ]);
  expect(said(gatesChart(subject))).toEqual([
    "g: fails: 8 (95% interval 8 to 8), expected ≤ 5; pinned: holds: 4 (95% interval 4 to 4), expected ≤ 5; change +4; mean(x)",
  ]);
  const noteOf = (name) => measureChart(subject, { group: "metrics", name }, 100).note;
  expect(noteOf("x")).toBe("Always 8. Pinned mean 4; change +4 (+4 to +4).");
  expect(noteOf("extra")).toBe("Always 1. The pinned result has no value of it.");
});
