import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cliJson, ROOT } from "../support/cli.ts";
import { useBrowser } from "./chromium.ts";
import { serve } from "./serve.ts";

const FIRST = "journey/classic-balanced";
const ENDLESS = `#scenario=${FIRST}&runs=1000000000`;

const open = useBrowser();
let site = null;
beforeAll(async () => {
  site = await serve(join(ROOT, "dist/web"));
});
afterAll(() => site?.close());

const fromCli = (scenario, runs, seed) => cliJson(["run", scenario, "--runs", `${runs}`, "--seed", `${seed}`]);
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const hashOf = (page) => new URL(page.url()).hash;

async function expectShown(page, { digest }) {
  await eventually(() => page.locator("[aria-busy=false] #digest").allTextContents()).toEqual([digest.slice(0, 12)]);
}

async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

async function workersOncePlaying(page) {
  await page.locator("progress[value]").waitFor();
  await eventually(() => page.workers().length).toBeGreaterThan(0);
  return page.workers();
}

const stillAlive = (page, workers) => page.workers().filter((worker) => workers.includes(worker)).length;

test("it opens on a finished distribution, played in a Web Worker", async () => {
  const [page, result] = await Promise.all([open(site.url), cliJson(["run", FIRST])]);
  await expectShown(page, result);
  expect(page.workers().length).toBeGreaterThan(0);

  const reached = Object.values(result.endings).filter(({ count }) => count > 0);
  const bars = Object.values(result.histogram.counts).flat().filter(Boolean);
  expect(await page.locator("#rates [aria-label=bar] rect").count()).toBe(reached.length);
  expect(await page.locator("#lengths [aria-label=rect] rect").count()).toBe(bars.length);
  expect(await page.getByLabel("Metrics").locator("tbody th").allTextContents()).toEqual(Object.keys(result.metrics));

  const [hidden] = Object.entries(result.endings).find(([, { count }]) => count > 0);
  await page.getByRole("checkbox", { name: hidden, exact: true }).uncheck();
  const left = bars.length - result.histogram.counts[hidden].filter(Boolean).length;
  expect(await page.locator("#lengths [aria-label=rect] rect").count()).toBe(left);
});

test("every preset in the picker gives the command line's digest, for a seed with an accent", async () => {
  const seed = "été & co";
  const page = await open(`${site.url}#runs=130&seed=${encodeURIComponent(seed)}`);
  const options = page.locator("optgroup option");
  await options.first().waitFor({ state: "attached" });
  const presets = await options.evaluateAll((all) => all.map((option) => option.value));
  expect(presets).toContain(FIRST);
  expect(presets.filter((name) => /overlays|encounters|orders/.test(name))).toEqual([]);

  for (const preset of presets) {
    const [result] = await Promise.all([fromCli(preset, 130, seed), page.getByLabel("Scenario").selectOption(preset)]);
    await expectShown(page, result);
  }
});

test("a control reruns the batch and writes the address, and Back undoes both", async () => {
  const page = await open(`${site.url}#scenario=${FIRST}&runs=100&seed=7`);
  await expectShown(page, await fromCli(FIRST, 100, 7));

  await enter(page, "Seed", "8");
  const second = await fromCli(FIRST, 100, 8);
  await expectShown(page, second);
  expect(hashOf(page)).toBe(`#scenario=${FIRST}&runs=100&seed=8`);

  await enter(page, "Runs", "1,200");
  await expectShown(page, await fromCli(FIRST, 1200, 8));

  await page.goBack();
  await expectShown(page, second);
  expect(await page.getByLabel("Runs", { exact: true }).inputValue()).toBe("100");
});

test("Cancel stops a huge batch, and the next one works", async () => {
  const page = await open(site.url + ENDLESS);
  const workers = await workersOncePlaying(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await page.getByRole("status").textContent()).toBe("Cancelled.");
  await eventually(() => stillAlive(page, workers)).toBeLessThan(workers.length);

  await enter(page, "Runs", "100");
  await expectShown(page, await cliJson(["run", FIRST, "--runs", "100"]));
});

test("a new address aborts the batch under way", async () => {
  const page = await open(site.url + ENDLESS);
  const workers = await workersOncePlaying(page);
  await page.goto(`${site.url}#runs=100&seed=3`);
  await expectShown(page, await fromCli(FIRST, 100, 3));
  await eventually(() => stillAlive(page, workers)).toBeLessThan(workers.length);
});

test("a bad address gives its message, and the controls recover from it", async () => {
  const page = await open(`${site.url}#scenario=journey/clasic-balanced`);
  const message = () => page.getByRole("alert").allTextContents().then(String);
  await eventually(message).toContain(`unknown preset "journey/clasic-balanced"; did you mean "${FIRST}"?`);

  for (const [hash, expected] of [
    ["#scenario=<b>bold</b>", 'unknown preset "<b>bold</b>"'],
    ["#sead=1", 'unknown setting "sead"; did you mean "seed"?'],
    ["#runs=0", 'found "0"'],
    ["#runs=1.5", 'found "1.5"'],
    ["#runs=abc", 'runs: expected a whole number from 1 to 1,000,000,000, found "abc"'],
  ]) {
    await page.goto(site.url + hash);
    await eventually(message).toContain(expected);
  }

  await enter(page, "Runs", "100");
  await page.locator("#digest").waitFor();
  expect(await message()).toBe("");
});

test("gates, warnings and error runs are reported, and a scenario's text stays text", async () => {
  const text = readFileSync(new URL("troubled.toml", import.meta.url), "utf8");
  const page = await open(site.url, (blank) =>
    blank.route("**/classic-balanced-*.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: `export default ${JSON.stringify(text)}` }),
    ),
  );
  expect(await page.locator("h2").textContent()).toBe("<img src=x> & <b>sons</b>");
  expect(await page.locator("#result .notice.bad").textContent()).toMatch(/ended in error.*division by zero/s);
  expect(await page.locator("#result .notice.warn").textContent()).toContain("timed out after 12 ticks");
  expect(await page.getByLabel("Gates").locator("tbody tr").allInnerTexts()).toEqual([
    expect.stringMatching(/^near_miss\t✕ fails\t0.299999\tat least 0.3\t/),
    expect.stringMatching(/^quick\t! warns\t[\d.]+\tat most 10\t/),
    expect.stringMatching(/^earns\t✓ holds\t[\d.]+\t10 to 60\t/),
  ]);
});

test("it fits a phone, with its charts drawn again to size", async () => {
  const page = await open(`${site.url}#runs=100`);
  await page.locator("#rates svg").waitFor();
  await page.setViewportSize({ width: 390, height: 800 });
  await eventually(async () => Number(await page.locator("#rates svg").getAttribute("width"))).toBeLessThan(390);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});
