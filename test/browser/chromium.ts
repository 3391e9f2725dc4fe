// Finds a Chrome or Chromium on this machine, and opens pages that note what a test should know of.
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const MISSING = "no Chrome or Chromium was found; install one, or set CHROME_BIN to its path";

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findBrowser({ CHROME_BIN, PATH = "", PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": x86 } = process.env) {
  // Trusted as given, so that a wrong path fails instead of quietly testing another browser.
  if (CHROME_BIN) return CHROME_BIN;
  return [
    ...NAMES.flatMap((name) => PATH.split(delimiter).map((directory) => join(directory, name))),
    ...["Google Chrome", "Chromium"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...[PROGRAMFILES, x86, LOCALAPPDATA]
      .filter(Boolean)
      .flatMap((root) => ["Google/Chrome", "Chromium"].map((name) => join(root, name, "Application/chrome.exe"))),
  ].find(isProgram);
}

/** Starts a browser for the enclosing suite, and returns the function that opens a page in it. */
export function useBrowser() {
  const executablePath = findBrowser();
  let browser = null;

  beforeAll(async () => {
    if (executablePath) browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    else if (process.env.CI === "true") throw new Error(MISSING);
    // Written directly, because a reporter may hide both console output and skipped tests.
    else process.stderr.write(`\nSKIPPING browser tests: ${MISSING}.\n`);
  });
  beforeEach(({ skip }) => skip(!browser, MISSING));
  afterAll(() => browser?.close());

  return (url, prepare = async (_page) => {}) => openPage(browser, url, prepare);
}

/** Every test that opens a page fails if it logs an error or asks anything of another origin. */
async function openPage(browser, url, prepare) {
  const context = await browser.newContext();
  const complaints = [];
  context.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  context.on("weberror", (error) => complaints.push(error.error().message));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) complaints.push(`requested ${request.url()}`);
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
