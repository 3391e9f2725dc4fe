import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MODELS } from "../../src/models/index.ts";
import { cli, cliJson, folder } from "../support/cli.ts";
import { download, eventually, expectAccessible, expectShown, openFiles, useWorkbench } from "./page.ts";
import { enter, goTo, notices, press } from "./shell.ts";

/** The run is won if `a + 2b` and a draw from 0 to 1 reach 2, so the chance is `a + 2b - 1`. `idle` does nothing. */
const TOSS = `format = 1
model = "world"
name = "Toss"
run = { runs = 400, max_ticks = 2 }
params = { a = 0.5, b = 0.4, idle = 3 }
vars.score = 0
rules.tick = ["score = a + 2 * b + uniform(0, 1) if tick == 1"]
endings.won.when = "ticks == 2 and score >= 2"
endings.lost.when = "ticks == 2 and score < 2"
gates.fair = { value = "rate(ended(won))", min = 0.6, max = 0.8 }
tune = { "params.a" = [0, 1] }`;

const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
const card = (page, name) => page.getByRole("region", { name, exact: typeof name === "string" });
const study = (page) => page.locator(".study:visible");
const untilState = (page, state) => eventually(() => study(page).getAttribute("data-state")).toBe(state);
const untilText = (page, text) => eventually(() => study(page).innerText()).toContain(text);
const saved = (page, name) => download(page, study(page).getByRole("button", { name, exact: true }));
const labelsIn = (region) =>
  region.locator(".targets rect").evaluateAll((parts) => parts.map((part) => part.getAttribute("aria-label")));

/** The finished study's JSON comes to be this. */
async function expectFigures(page, pending) {
  const expected = await pending;
  await untilState(page, "done");
  await eventually(async () => JSON.parse(await saved(page, "JSON"))).toEqual(expected);
}

/** Opens the text as a file, and gives a way to go to an address of it. */
async function openIn(page, text) {
  await page.locator(".results:visible").waitFor();
  const before = page.url();
  await openFiles(page, { "toss.toml": text });
  await eventually(() => page.url()).not.toBe(before);
  await page.getByRole("heading", { name: "Toss" }).waitFor();
  const { hash } = new URL(page.url());
  return (question) => goTo(page, `${hash}&${question}`);
}

describe("the workbench's analyses", () => {
  const open = useWorkbench();

  async function openToss(text = TOSS) {
    const page = await open("#scenario=world/starter&runs=1&analysis=tune");
    return { page, file: join(folder({ "toss.toml": text }), "toss.toml"), ask: await openIn(page, text) };
  }

  test("every model has an answer to each blank question, which fits 390 px and is written to the address", async () => {
    const page = await open("#scenario=world/starter&runs=1&analysis=tune");
    await page.setViewportSize({ width: 390, height: 800 });
    for (const model of MODELS.keys()) {
      await goTo(page, `#scenario=${model}/starter&runs=8`);
      await page.locator("[data-state=done] #digest:visible").waitFor();
      for (const [name, key] of Object.entries({ Sensitivity: "metric", Compare: "change", Sweep: "vary" })) {
        await tab(page, name);
        await eventually(() => page.url()).toContain(`&${key}=`);
        await untilState(page, "done");
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      }
    }
  });

  test("sensitivity ranks as the command does, and says when there is nothing to rank", async () => {
    const { page, file, ask } = await openToss();
    const flags = ["sensitivity", file, "--metric", "score", "--vary-all", "50%", "--only", "params"];
    await ask("analysis=sensitivity&metric=score&vary-all=50%25&only=params");
    await expectFigures(page, cliJson(flags));
    const rows = await labelsIn(card(page, "What drives score"));
    expect(rows.map((row) => row.split(":")[0])).toEqual(["params.b", "params.a", "params.idle"]);
    expect(rows[2]).toContain("within noise");
    expect(await card(page, "params.b").locator("circle").count()).toBeGreaterThan(400);
    expect(await saved(page, "Save as SVG: What drives score")).toContain("3 numbers varied by ±50%");

    await page.getByLabel("Method").selectOption("sobol");
    await expectFigures(page, cliJson([...flags, "--method", "sobol"]));

    // By the keyboard alone: narrow the suggestions, and take the first.
    await page.getByLabel("Ending, metric or formula").fill("tick");
    await page.keyboard.press("ArrowDown");
    await expectAccessible(page, ".study");
    await page.keyboard.press("Enter");
    await untilText(page, "No variation. ticks is 2 in every run");
    await enter(page, "Ending, metric or formula", "scor");
    await untilText(page, 'did you mean "score"');
    await ask("analysis=sensitivity&metric=score&vary-all=50%25&only=params.idle");
    await untilText(page, "Within noise.");
  });

  test("a comparison gives paired differences, and replays a flipped run on both sides", async () => {
    const { page, file, ask } = await openToss();
    await ask("analysis=compare&change=params.a=0.75");
    const result = await cliJson(["compare", file, "--change", "params.a=0.75"]);
    await expectFigures(page, result);

    await card(page, "Runs that flipped")
      .getByRole("button", { name: /^lost → won/ })
      .click();
    await press(page, `Run ${result.flips[0].runs[0]}`);
    await page.getByRole("button", { name: "tick 1" }).click();
    expect(await card(page, "Side A").innerText()).toContain("Ends in lost");
    expect(await card(page, "Side B").innerText()).toContain("Ends in won");
    const [a, b] = await card(page, "Values that differ")
      .locator("data")
      .evaluateAll((all) => all.map((one) => +one.value));
    expect(b - a).toBeCloseTo(0.25, 12);
    await expectAccessible(page, ".study");

    await press(page, "Share");
    await eventually(() => page.locator("dialog input").inputValue()).toContain("pair=");
    const other = await open(new URL(await page.locator("dialog input").inputValue()).hash);
    await eventually(() => card(other, "Side B").innerText()).toContain("Ends in won");
    await press(other, "Close replay");
    await press(other, "Remove change 1");
    await untilText(other, "every difference is exactly zero");
    await enter(other, "In B, change", "params.idel");
    await untilText(other, 'did you mean "params.idle"');
  });

  test("a comparison starts from the edits made so far, and follows the next", async () => {
    const page = await open("#scenario=journey/classic-balanced&runs=64");
    await enter(page, "Value of travel.mpd_base", "15");
    await eventually(() => page.url()).toContain("draft=");
    await tab(page, "Compare");
    await untilText(page, "→ 15");
    await enter(page, "Value of travel.mpd_base", "15.5");
    await expectFigures(
      page,
      cliJson(["compare", "journey/classic-balanced", "--runs", "64", "--change", "travel.mpd_base=15.5"]),
    );
  });

  test("a sweep is a line or a heat map, a point of it can be taken, and a cancel keeps those so far", async () => {
    const { page, file, ask } = await openToss();
    await ask("analysis=sweep&vary=params.a=0:1:5");
    const csv = join(folder({}), "sweep.csv");
    await cli(["sweep", file, "--vary", "params.a=0:1:5", "--csv", csv]);
    expect(await saved(page, "CSV")).toBe(readFileSync(csv, "utf8"));
    expect((await labelsIn(card(page, /^How runs end, by/)))[0]).toContain("won 0.0%");

    await enter(page, "And vary", "params.b=0:1:3");
    await enter(page, "Ending, metric or formula", "won");
    await eventually(async () => (await labelsIn(card(page, "Runs that end in won"))).length).toBe(15);
    await expectAccessible(page, ".study");
    await card(page, "Runs that end in won")
      .getByRole("button", { name: "params.a = 1, params.b = 1: won 100.0%" })
      .click();
    await press(page, "Set in the scenario");
    await tab(page, "Results");
    await expectShown(page, await cliJson(["run", file, "--set", "params.a=1", "--set", "params.b=1"]));

    await ask("analysis=sweep&vary=params.a=1:0:5");
    await untilText(page, "the range from 1 to 0 is empty");

    await ask("runs=100000&analysis=sweep&vary=params.a=0:1:2000");
    await page.locator(".study[data-state=running][data-stale=false]").waitFor();
    expect(await page.getByRole("progressbar").evaluate((bar) => bar.value / bar.max)).toBeGreaterThan(0);
    await press(page, "Cancel");
    await untilText(page, "cancelled. On show is what it had found");
    expect(await study(page).getByRole("button", { name: "JSON" }).count()).toBe(0);
  });

  test("tuning waits to be told, gives an overlay to save or apply, and names a gate that it cannot meet", async () => {
    const { page, file } = await openToss();
    await tab(page, "Tune");
    await untilState(page, "idle");
    await press(page, "Start tuning");
    await untilText(page, "Every gate is met.");
    await expectAccessible(page, ".study");
    const overlay = await saved(page, "Download overlay");
    // The middle half of the band is a chance from 0.65 to 0.75.
    expect(Math.abs(Number(/^a = ([\d.]+)/m.exec(overlay)[1]) - 0.9)).toBeLessThan(0.06);

    await press(page, "Apply");
    await press(page, "See the results");
    await expectShown(
      page,
      await cliJson(["run", file, "--with", join(folder({ "tuned.toml": overlay }), "tuned.toml")]),
    );
    await card(page, "Gates: 1 of 1 hold").waitFor();

    const ask = await openIn(page, `${TOSS}\ngates.long = { value = "mean(ticks)", min = 5 }`);
    await ask("runs=50&analysis=tune&start=1");
    await untilText(page, "Could not meet long.");
    expect((await labelsIn(card(page, "Gates: 1 of 2 hold")))[0]).toMatch(/^long: fail/);
  });

  test("tuning maximizes a formula as the command does", async () => {
    const { page, file } = await openToss();
    await tab(page, "Tune");
    await page.getByLabel("Aim", { exact: true }).selectOption("maximize");
    await enter(page, "Formula", "rate(ended(won))");
    await eventually(() => page.url()).toContain("maximize=rate");
    await press(page, "Start tuning");
    await untilText(page, "Maximized rate(ended(won)): ");
    await expectFigures(page, cliJson(["tune", "toss.toml", "--maximize", "rate(ended(won))"], join(file, "..")));
    await expectAccessible(page, ".study");
  });

  test("the odds along a replay have their turning point in the log, and answer to a change", async () => {
    const { page, file, ask } = await openToss();
    await ask("run=0");
    await press(page, "Show odds");
    // Nothing is decided until the draw of tick 1.
    await eventually(() => page.getByLabel("Turning points").innerText()).toMatch(
      /^Tick 1 (won|lost) [\d.]+% → 100.0%/,
    );
    await eventually(() => card(page, "Log").innerText()).toContain("Turning point:");
    await card(page, "Odds")
      .getByRole("button", { name: /^After tick 0/ })
      .click();

    await enter(page, "Change", "params.a=1.2");
    await eventually(async () => (await labelsIn(card(page, "What if, from tick 1")))[0]).toMatch(
      /^won: (2[5-9]|3[0-4])\.\d% as played, 100.0% with the change/,
    );
    expect(page.url()).toContain("&run=0&odds=500&what-if=params.a=1.2&at=1");
    const figures = JSON.parse(await download(page, card(page, "Odds").getByRole("button", { name: "JSON" })));
    expect(figures).toEqual(await cliJson(["replay", file, "--odds", "--change", "params.a=1.2", "--at", "1"]));
    await expectAccessible(page, ".odds");

    await press(page, "Hide odds");
    await eventually(() => card(page, "Log").innerText()).not.toContain("Turning point:");
  });

  test("a batch runs to a precision, and marks a gate that is within noise", async () => {
    const { page, file, ask } = await openToss(TOSS.replace("min = 0.6", "min = 0.3"));
    await enter(page, "Precision", "3%");
    await expectShown(page, await cliJson(["run", file, "--precision", "0.03"]));
    expect(await page.locator(".results").innerText()).toContain("Precision reached after");
    await eventually(() => labelsIn(card(page, /^Gates/))).toEqual([expect.stringContaining("within noise")]);

    await enter(page, "Runs", "100");
    await eventually(() => page.locator(".results").innerText()).toContain("stopped by the cap of 100 runs");
    await ask("method=sobol");
    await eventually(() => notices(page)).toContain("this needs analysis=sensitivity");
  });
});
