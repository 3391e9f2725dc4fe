// What the tests of The Desk share.
import { afterAll, beforeAll } from "vitest";
import { useBrowser } from "./chromium.ts";
import { SITE } from "./page.ts";
import { serve } from "./serve.ts";
import { press } from "./shell.ts";

/** No animations, and always the same seed. */
export async function steadily(page) {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.addInitScript(() => Object.assign(crypto, { getRandomValues: (numbers) => numbers.fill(1) }));
}

/** The service worker would copy the whole site for every test. */
export async function withoutOfflineCopy(page) {
  await steadily(page);
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
}

/** Returns `open(storage, prepare)`, which gives the main menu of a browser that has stored these texts by key. */
export function useDesk() {
  const open = useBrowser();
  let site = null;
  beforeAll(async () => {
    site = await serve(SITE);
  });
  afterAll(() => site?.close());
  return (storage = {}, prepare = async (_page) => {}) =>
    open(`${site.url}desk/`, async (page) => {
      await withoutOfflineCopy(page);
      await page.addInitScript((texts) => localStorage.length || Object.assign(localStorage, texts), storage);
      await prepare(page);
    });
}

export async function secondTab(page) {
  const tab = await page.context().newPage();
  await withoutOfflineCopy(tab);
  await tab.goto(page.url());
  return tab;
}

export const textOf = (page, selector) => page.locator(selector).textContent();

/** The texts of the autosaves. */
export const autosaves = (page) =>
  page.evaluate(() => Object.keys(localStorage).flatMap((key) => (/autosave/.test(key) ? localStorage[key] : [])));

export async function startGame(page, country) {
  await press(page, "New game");
  await page.getByLabel("Name of the country").fill(country);
  await press(page, "Take office");
  await page.locator(".ledger").waitFor();
}

export async function continueGame(page) {
  await page.getByRole("button", { name: /^Continue/ }).click();
  await page.locator(".desk, .announcement, .review").waitFor();
}

export async function reloadAndContinue(page) {
  await page.reload();
  await continueGame(page);
}

/** Opens a sheet of the menu, during a game. */
export async function openSheet(page, name) {
  await press(page, "Menu");
  await press(page, name);
}
