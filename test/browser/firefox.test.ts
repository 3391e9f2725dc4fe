import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import links from "../release/links.json";
import { folder } from "../support/cli.ts";
import { needs } from "../support/needs.ts";
import { eventually, SITE } from "./page.ts";
import { findFirefox, NO_FIREFOX } from "./programs.ts";
import { serve } from "./serve.ts";
import { batchOfEachModel, countCompilations, fromCli, longBatch, SMALL, SMALL_BATCH, smallWith } from "./shell.ts";

const executablePath = findFirefox();
needs(executablePath, NO_FIREFOX);

/** The test fails if the page logs an error. */
async function openFirefox(hash = "") {
  const site = await serve(SITE);
  onTestFinished(site.close);
  const downloads = folder();
  const extraPrefsFirefox = {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  // The first tab never has the focus, so its fields would not notice being left.
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  onTestFinished(async () => {
    await browser.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(site.url + hash);
  return { page, downloads };
}

const goTo = (page, hash) => page.evaluate((wanted) => location.assign(wanted), hash);

async function expectShown(page, { digest }) {
  const shown = () => page.evaluate(() => document.querySelector("[data-state=done] #digest")?.textContent);
  await eventually(shown).toBe(digest.slice(0, 12));
}

test("Firefox gives the command line's digest for every model", async () => {
  const { page } = await openFirefox();
  for (const { hash, expected } of batchOfEachModel()) {
    await goTo(page, hash);
    await expectShown(page, await expected);
  }
});

test("Firefox specialises a long batch, and gives the command line's digest", async () => {
  const { page } = await openFirefox(SMALL_BATCH);
  await expectShown(page, await smallWith());
  const compilations = await countCompilations(page);
  const { hash, expected } = longBatch();
  await goTo(page, hash);
  await expectShown(page, await expected);
  expect(await compilations()).toBe(2);
});

test("Firefox exports what was typed, keeps it over a reload, shares it, and opens a link of 0.1.0", async () => {
  const expected = await fromCli(SMALL, "--runs", "300", "--set", "params.rooms=25");
  const { page, downloads } = await openFirefox(SMALL_BATCH);
  const press = async (name) => (await page.waitForSelector(`xpath///button[normalize-space()="${name}"]`)).click();
  async function type(selector, text) {
    await (await page.waitForSelector(selector)).evaluate((field) => {
      field.focus();
      field.select();
    });
    await page.keyboard.type(text);
  }
  const saved = (ending) =>
    readdirSync(downloads)
      .filter((name) => name.endsWith(ending))
      .map((name) => readFileSync(join(downloads, name), "utf8"))
      .join("");

  await type("#runs", "300");
  await type('[aria-label="Value of params.rooms"]', "25");
  await press("JSON");
  await eventually(() => saved(".json")).toBe(`${JSON.stringify(expected, null, 2)}\n`);
  await press("CSV");
  await eventually(() => saved(".csv").trimEnd().split("\n").length).toBe(301);
  await press("SVG");
  await eventually(() => saved(".svg")).toContain(expected.digest.slice(0, 12));

  await page.reload();
  await expectShown(page, expected);
  await press("Share");
  const link = await (await page.waitForSelector('[aria-label="Link"]')).evaluate((field) => field.value);
  await page.keyboard.press("Escape");
  await goTo(page, links["own files"].address);
  await expectShown(page, links["own files"]);
  await page.evaluate(() => localStorage.clear());
  await goTo(page, link);
  await expectShown(page, expected);
});
