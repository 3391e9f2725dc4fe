// The Desk, played in Chromium from a sub-path.
import { expect, onTestFinished, test } from "vitest";
import { verdictOf } from "../../web/desk/game/republic.ts";
import { decode, encode } from "../../web/desk/saves/codec.ts";
import { writeSave } from "../../web/desk/saves/save.ts";
import { ENDINGS } from "../../web/desk/text/endings.ts";
import { formatText } from "../../web/desk/text/format.ts";
import { MIDTERM, paying, playUntil, restored } from "../desk/support.ts";
import { folder } from "../support/cli.ts";
import { startUi } from "../support/ui.ts";
import { useBrowser } from "./chromium.ts";
import { autosaves, steadily, textOf, withoutOfflineCopy } from "./desk.ts";
import { eventually, expectAccessible, openFiles, SITE } from "./page.ts";
import { serve } from "./serve.ts";
import { press } from "./shell.ts";

const AUTOSAVE = "tickwright.desk.autosave";

const open = useBrowser();

async function serveSite() {
  const site = await serve(SITE);
  onTestFinished(site.close);
  return site;
}

const stored = (page, key) => page.evaluate((name) => localStorage.getItem(name), key);

test("from the menu through a budget, a card, a reload and a change of language to an ending", async () => {
  const page = await open(`${(await serveSite()).url}desk/`, withoutOfflineCopy);
  await press(page, "New game");
  await page.getByLabel("Name of the country").fill("<b>Skell</b>");
  await page.getByLabel("They / them").check();
  await expectAccessible(page);
  await press(page, "Take office");

  // Two more points of GDP for health, from books that balanced.
  await page.getByRole("slider", { name: "Health" }).fill("8");
  await eventually(() => textOf(page, ".treasury .bad dd")).toMatch(/^(2\.0|1\.9)\d$/);
  expect(await textOf(page, ".line-note b")).toBe("Health.");
  expect(await textOf(page, ".forecast tbody tr:first-child td:last-child")).toMatch(/^(59\.[5-9]|60\.[0-5])$/);
  await expectAccessible(page);
  await page.keyboard.press("s");
  expect(await textOf(page, "h1")).toBe("<b>Skell</b>");

  await page.keyboard.press("Enter");
  const title = await textOf(page, "#card-title");
  await page.reload();
  await page.getByRole("button", { name: "Continue" }).click();
  expect(await textOf(page, "#card-title")).toBe(title);
  await page.keyboard.press("a");
  await eventually(() => page.locator(".advice dd").allTextContents()).toEqual(
    Array(2).fill(expect.stringMatching(/^\d+%$/)),
  );
  await expectAccessible(page);

  // The same save, played on here, says what the page should show.
  const term = await restored((await autosaves(page))[0]);
  const card = term.nation.cards[term.waiting.id];
  expect([term.game.read("budget.health"), title]).toEqual([8, formatText(card.title, "en", "they")]);
  await page.keyboard.press("Escape");
  await press(page, "Français");
  await page.keyboard.press("Escape");
  expect(await textOf(page, "#card-title")).toBe(formatText(card.title, "fr", "they"));
  const option = term.waiting.options.at(-1).id;
  // A ledger that is asked for during stamping waits for the answer.
  for (const key of [option[0], "b"]) await page.keyboard.press(key);
  await press(page, "Refermer le livre");
  expect(await textOf(page, ".file-copy-answer")).toContain(formatText(card.options[option].label, "fr", "they"));

  // Starve the country here, and hand it back to the page for its last day.
  const lastTick = playUntil(await restored(writeSave(term)), undefined, paying(0.1)).game.ticks - 1;
  const eve = writeSave(playUntil(term, ({ game }) => game.ticks === lastTick, paying(0.1)));
  await press(page, "Menu");
  await press(page, "Importer");
  await page.getByRole("textbox").fill(eve);
  await page.locator(".sheet").getByRole("button", { name: "Charger" }).click();
  await press(page, "Confirmer\u00a0?");
  await page.locator("dialog").waitFor({ state: "detached" });
  await eventually(async () => {
    if (await page.locator(".announcement").count()) return true;
    for (const key of ["y", "n", "s"]) await page.keyboard.press(key);
    await page.evaluate(() => document.querySelector(".pad .onward, .wire button")?.click());
  }).toBe(true);

  playUntil(term, undefined, () => ({}));
  expect(await textOf(page, "h1")).toBe(formatText(ENDINGS[term.game.ending].headline, "fr", "they"));
  await page.keyboard.press("Enter");
  expect(await textOf(page, "#review-title")).toBe(formatText(verdictOf(term.nation, term.game).name, "fr", "they"));
  expect(await page.locator(".weightiest h3").count()).toBe(5);
  await expectAccessible(page);
});

test("under ui, a bad save is refused and kept, and with storage full the game warns and goes on", async () => {
  const newer = encode({ ...decode(MIDTERM), format: 99 });
  const page = await open(`${(await startUi([], folder())).url}desk`, async (blank) => {
    await withoutOfflineCopy(blank);
    await blank.addInitScript(([key, text]) => localStorage.setItem(key, text), [AUTOSAVE, newer]);
  });
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByText("from a newer version").waitFor();
  await press(page, "Import");
  await openFiles(page, { "cut.sav": MIDTERM.slice(0, 5000) });
  await page.getByText("checksum does not match").waitFor();
  expect(await stored(page, AUTOSAVE)).toBe(newer);
  await openFiles(page, { "midterm.sav": MIDTERM });
  await page.locator(".ledger").waitFor();
  expect(await stored(page, AUTOSAVE)).toBe(newer);

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.keyboard.press("s");
  await page.getByRole("alert").getByText("blocked or full").waitFor();
  await page.keyboard.press("Escape");
  await press(page, "Save game");
  await page.getByRole("group", { name: "Slot 2" }).getByRole("button").click();
  await press(page, "Main menu");
  await press(page, "Load game");
  await page.getByRole("group", { name: "Slot 2" }).getByRole("button", { name: "Load" }).click();
  expect(await textOf(page, ".nameplate")).toBe("Haute-Ulnavie");
});

test("the workbench links to the game, which starts with the server gone, keeps time and links back", async () => {
  const site = await serveSite();
  const page = await open(`${site.url}#scenario=world/starter&runs=64`, steadily);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await site.close();
  await page.clock.install({ time: "2026-01-01T12:00" });
  await page.getByRole("link", { name: "The Desk" }).click();
  expect(await page.getByRole("link").evaluate(({ href }) => href)).toBe(`${site.url}#scenario=nation/republic`);
  await press(page, "New game");
  await press(page, "Take office");
  await page.getByRole("button", { name: "Sign and file" }).waitFor();
  await page.clock.pauseAt("2026-01-01T13:00");
  await page.keyboard.press("s");

  const dayAfter = async (key, milliseconds) => {
    await page.keyboard.press(key);
    await page.clock.runFor(milliseconds);
    return textOf(page, ".calendar-day b");
  };
  expect(await dayAfter("1", 15_000)).toBe("2");
  expect(await dayAfter("Space", 60_000)).toBe("2");
  expect(await dayAfter("3", 4_000)).toBe("4");
  expect(await dayAfter("3", 60_000)).toBe("7");
});
