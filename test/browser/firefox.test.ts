import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { needs } from "../support/needs.ts";
import { eventually, SITE } from "./page.ts";
import { findFirefox, NO_FIREFOX } from "./programs.ts";
import { serve } from "./serve.ts";
import { batchOfEachModel } from "./shell.ts";

const executablePath = findFirefox();
needs(executablePath, NO_FIREFOX);

test("Firefox gives the command line's digest for every model", async () => {
  const site = await serve(SITE);
  onTestFinished(site.close);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  onTestFinished(() => browser.close());
  const [page] = await browser.pages();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));

  await page.goto(site.url);
  for (const { hash, expected } of batchOfEachModel()) {
    await page.evaluate((wanted) => location.assign(wanted), hash);
    const digest = () => page.evaluate(() => document.querySelector("[data-state=done] #digest")?.textContent);
    await eventually(digest).toBe((await expected).digest.slice(0, 12));
  }
  expect(complaints).toEqual([]);
});
