import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { cli, cliJson, folder } from "../support/cli.ts";
import { useBrowser } from "./chromium.ts";
import { download, eventually, expectAccessible, expectShown, openFiles, useWorkbench } from "./page.ts";
import { fromCli, SMALL_BATCH, smallWith } from "./shell.ts";

const JOURNEY = "journey/classic-balanced";
const address = (runs, seed = 7) => `#scenario=${JOURNEY}&runs=${runs}&seed=${seed}`;
const flags = (runs, seed = 7) => ["run", JOURNEY, "--runs", `${runs}`, "--seed", `${seed}`];

const MARKUP = `</title></svg><img src="x" onerror="document.title='run'"> & <b>bold</b>`;
const TROUBLED = `format = 1
model = "world"
name = ${JSON.stringify(MARKUP)}
run = { runs = 200, max_ticks = 9, seed = "<i>seed</i>" }
vars.x = 0
rules.tick = ["x += dice(1, 6)", "x = 1 / (x - x) if chance(0.01)"]
endings.home = { when = "x >= 32", winner = ${JSON.stringify(MARKUP)} }
gates.far = { value = "rate(x <x+1)", max = 0.5 }`;

const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
const card = (page, name) => page.getByRole("region", { name, exact: typeof name === "string" });
const state = (page) => page.locator(".results").getAttribute("data-state");
const allDrawn = (page) => eventually(() => page.locator(".results [aria-busy=true]").count()).toBe(0);
const runsShown = async (page) =>
  Number.parseInt((await page.locator(".results-identity p").innerText()).replaceAll(",", ""), 10);
const listed = (page) => page.locator(".results-runs li strong").allTextContents();

describe("in the workbench", () => {
  const open = useWorkbench();
  const finished = async (runs = 1000) => {
    const [page, result] = await Promise.all([open(address(runs)), fromCli(...flags(runs).slice(1))]);
    await expectShown(page, result);
    await allDrawn(page);
    return { page, result };
  };

  test("results stream in, and a cancel keeps exactly the runs played so far", async () => {
    const page = await open(address(100_000_000));
    const first = await runsShown(page);
    await eventually(() => runsShown(page)).toBeGreaterThan(first);
    expect(await page.getByRole("progressbar", { name: "Runs played" }).evaluate((bar) => bar.value)).toBeGreaterThan(
      first,
    );

    await button(page, "Cancel").click();
    expect(await state(page)).toBe("cancelled");
    const { digest } = await cliJson(flags(await runsShown(page)));
    expect(await page.locator("#digest").innerText()).toBe(digest.slice(0, 12));

    await button(page, "Run again").click();
    expect(await state(page)).toBe("running");
  });

  test("a worker that ends without a word gives a message too", async () => {
    const page = await open(address(100_000_000));
    await runsShown(page);
    await Promise.all(page.workers().map((worker) => worker.evaluate(() => close()).catch(() => {})));
    await eventually(() => state(page)).toBe("failed");
    await page.evaluate((hash) => location.assign(hash), address(500));
    await expectShown(page, await cliJson(flags(500)));
  });

  test("a crashed worker gives a message, and the next batch works", async () => {
    const page = await open(address(100_000_000));
    await runsShown(page);
    const crash = () =>
      setTimeout(() => {
        throw new Error("out of luck");
      });
    await Promise.all(page.workers().map((worker) => worker.evaluate(crash).catch(() => {})));
    await eventually(() => state(page)).toBe("failed");
    expect(await page.getByRole("alert").allInnerTexts()).toContainEqual(
      expect.stringMatching(/batch failed.*out of luck/),
    );

    await button(page, "Run again").click();
    await eventually(() => page.locator(".results").getAttribute("data-stale")).toBe("false");
    await page.evaluate((hash) => location.assign(hash), address(500));
    await expectShown(page, await cliJson(flags(500)));
  });

  test("a core that arrives damaged gives a message, and is fetched again", async () => {
    const damage = (blank) => blank.route("**/*.wasm", (route) => route.fulfill({ body: "cut" }), { times: 1 });
    const page = await open(SMALL_BATCH, damage);
    await page.getByRole("alert").getByText("batch failed").waitFor();
    await button(page, "Run again").click();
    await expectShown(page, await smallWith());
  });

  test("any bar lists its runs, by pointer or keyboard, and a run opens its replay", async () => {
    const { page, result } = await finished();
    for (const name of ["Days until each ending", "Distribution", "Incidents", "Cards"]) {
      const bar = card(page, name).locator("svg [role=button]").nth(3);
      const count = Number((await bar.getAttribute("aria-label")).match(/(\d+) (runs? \(|of)/)[1]);
      await bar.click();
      await eventually(async () => (await listed(page)).length).toBe(Math.min(count, 200));
      await page.keyboard.press("Escape");
    }

    const [, [ending]] = Object.entries(result.endings).sort(([, a], [, b]) => b.count - a.count);
    const first = await cliJson(["replay", JOURNEY, "--seed", "7", "--where", `ended(${ending})`]);
    await card(page, "How runs end").getByRole("button", { name: /SVG/ }).focus();
    for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await eventually(async () => (await listed(page))[0]).toBe(`Run ${first.run}`);
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: new RegExp(`[Rr]un ${first.run}\\b`) }).waitFor();
  });

  test("a pinned result is drawn against the next, on a phone too", async () => {
    const { page, result: before } = await finished();
    await page.setViewportSize({ width: 390, height: 800 });
    await button(page, "Pin").click();
    await page.evaluate((hash) => location.assign(hash), address(1000, 8));
    const after = await cliJson(flags(1000, 8));
    await expectShown(page, after);
    await allDrawn(page);

    const change = (after.endings.boss_win.count - before.endings.boss_win.count) / 10;
    const label = await button(card(page, "How runs end"), /^boss_win/).getAttribute("aria-label");
    expect(label).toContain(`pinned: ${(before.endings.boss_win.count / 10).toFixed(1)}%`);
    expect(label).toContain(`change ${change > 0 ? "+" : "−"}${Math.abs(change).toFixed(1)} points`);
    expect(await page.locator(".results-pin li").allInnerTexts()).toEqual(['run.seed "7" → "8"']);
    const compared = () => page.locator('.results svg:has([aria-label*="pinned"])').count();
    expect(await compared()).toBe(7);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await button(page, "Unpin").click();
    await eventually(compared).toBe(0);
  });

  test("exports are the command's own bytes, and a chart stands alone", async () => {
    const { page } = await finished(3000);
    const cwd = folder();
    const { stdout } = await cli([...flags(3000), "--json", "--csv", "runs.csv"], cwd);
    expect(await download(page, button(page, "JSON"))).toBe(stdout);
    expect(await download(page, button(page, "CSV"))).toBe(readFileSync(join(cwd, "runs.csv"), "utf8"));

    const svg = await download(page, button(page, "Save as SVG: How runs end"));
    expect(svg).not.toMatch(/var\(|currentColor|light-dark/);
    const read = (text) => {
      const file = new DOMParser().parseFromString(text, "image/svg+xml");
      return [file.querySelector("parsererror"), file.documentElement.namespaceURI, file.documentElement.textContent];
    };
    expect(await page.evaluate(read, svg)).toEqual([
      null,
      "http://www.w3.org/2000/svg",
      expect.stringContaining("boss_win"),
    ]);
  });

  test("run errors and warnings are shown, and markup stays text", async () => {
    const page = await open(address(10));
    await page.locator("#digest").waitFor();
    await openFiles(page, { "troubled.toml": TROUBLED });
    await page.locator(".results").getByRole("heading", { name: MARKUP }).waitFor();
    await button(card(page, "How runs end"), /^home/).hover();
    expect(await page.locator(".results-tip").innerText()).toContain(`won by ${MARKUP}`);
    expect(await page.locator(".results :is(img, b, i)").count()).toBe(0);
    expect(await page.locator(".results .notice p").allInnerTexts()).toEqual([
      expect.stringMatching(/ended in error.*division by zero/s),
      expect.stringContaining("timed out after 9 ticks"),
    ]);
    expect(await download(page, button(page, "Save as SVG: How runs end"))).not.toContain("<img");
  });
});

describe("the HTML report", () => {
  const open = useBrowser();

  test("asks for nothing, shows markup as text, and fits a phone", async () => {
    const cwd = folder({ "troubled.toml": TROUBLED });
    expect((await cli(["run", "troubled.toml", "--html", "report.html"], cwd)).code).toBe(1);
    const requests = [];
    const url = pathToFileURL(join(cwd, "report.html")).href;
    const page = await open(url, (blank) => blank.on("request", (request) => requests.push(request.url())));

    expect(requests).toEqual([url]);
    expect([await page.title(), await page.locator("h1").innerText()]).toEqual([`${MARKUP} · Tickwright`, MARKUP]);
    expect(await page.locator("img, b, i, script").count()).toBe(0);
    expect(await page.locator(".notice").count()).toBe(2);
    for (const width of [1200, 390]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await page.locator(".charts svg:visible").count()).toBe(3);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    await expectAccessible(page);
  });
});
