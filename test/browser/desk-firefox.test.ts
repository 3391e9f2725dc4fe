import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { restored } from "../desk/support.ts";
import { needs } from "../support/needs.ts";
import { SITE } from "./page.ts";
import { findFirefox, NO_FIREFOX } from "./programs.ts";
import { serve } from "./serve.ts";

const executablePath = findFirefox();
needs(executablePath, NO_FIREFOX);

test("in Firefox, The Desk keeps an unsigned budget through a reload, and exports it", async () => {
  const site = await serve(SITE);
  onTestFinished(site.close);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
  });
  onTestFinished(() => browser.close());
  const [page] = await browser.pages();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  const press = (name) => page.locator(`::-p-xpath(//button[starts-with(., "${name}")])`).click();

  await page.goto(`${site.url}desk/`);
  await press("New game");
  await press("Take office");
  await (await page.waitForSelector("[aria-label=VAT]")).press("ArrowRight");
  await page.reload();
  await press("Continue");
  await page.waitForSelector(".changed [aria-label=VAT]");
  await press("Menu");
  await press("Export");
  const file = await page.waitForSelector("a[download]");
  const { journal } = await restored(await file.evaluate(async ({ href }) => (await fetch(href)).text()));
  expect([journal.draft, complaints]).toEqual([{ "tax.vat": 17.5 }, []]);
});
