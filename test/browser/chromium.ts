// Opens pages in Chromium that note what a test should know of.
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { needs } from "../support/needs.ts";
import { findChromium, launchChromium, NO_CHROMIUM } from "./programs.ts";

/** Starts a browser for the enclosing suite, and returns the function that opens a page in it. */
export function useBrowser() {
  const executablePath = findChromium();
  let browser = null;

  needs(executablePath, NO_CHROMIUM);
  beforeAll(async () => {
    if (executablePath) browser = await launchChromium(executablePath);
  });
  afterAll(() => browser?.close());

  return (url, prepare = async (_page) => {}, others = []) => openPage(browser, url, prepare, others);
}

/** Every test that opens a page fails if it logs an error or asks anything of an origin other than its own and `others`. */
async function openPage(browser, url, prepare, others) {
  const origins = [url, ...others].map((address) => new URL(address).origin);
  const context = await browser.newContext();
  const complaints = [];
  context.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  context.on("weberror", (error) => complaints.push(error.error().message));
  context.on("request", (request) => {
    if (!origins.includes(new URL(request.url()).origin)) complaints.push(`requested ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(complaints).toEqual([]);
  });

  const page = await context.newPage();
  await prepare(page);
  await page.goto(url);
  return page;
}
