// The Desk loses no game: in two tabs, across reloads, and from the storage of 0.1.0.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readSave, writeSave } from "../../web/desk/saves/save.ts";
import { MIDTERM, paying, playUntil, RELEASED_STORAGE, restored } from "../desk/support.ts";
import {
  autosaves,
  continueGame,
  openSheet,
  reloadAndContinue,
  secondTab,
  startGame,
  textOf,
  useDesk,
} from "./desk.ts";
import { eventually } from "./page.ts";
import { press } from "./shell.ts";

const open = useDesk();

const row = (page, name) => page.getByRole("group", { name });
const button = (within, name) => within.getByRole("button", { name, exact: true });
const listed = async (page) =>
  (await row(page, "Autosave").locator("small").allTextContents()).map((one) => one.trim());
const health = (page) => page.getByRole("slider", { name: "Health" });
const stored = (page, slot) => page.evaluate((key) => localStorage.getItem(key), `tickwright.desk.${slot}`);

async function stampFirstCard(page, key) {
  for (const one of ["s", "Enter"]) await page.keyboard.press(one);
  await page.locator("#card-title").waitFor();
  await page.keyboard.press(key);
  await page.locator(".file-copy").waitFor();
  await page.keyboard.press("Space");
}

test("two tabs keep a game each, and Continue returns to the tab's own", async () => {
  const first = await open();
  await startGame(first, "Alba");
  const second = await secondTab(first);
  await startGame(second, "Brune");
  await reloadAndContinue(first);
  await stampFirstCard(second, "y");

  await first.reload();
  expect(await first.getByRole("button", { name: "Continue" }).textContent()).toContain("Alba");
  await press(first, "Load game");
  expect(await listed(first)).toEqual(["Brune, 7 January 1963", "Alba, 1 January 1963"]);
});

test("new games leave the earlier ones, and two tabs that go on from one save keep both branches", async () => {
  const page = await open();
  for (const country of ["Alba", "Brune", "Corve"]) {
    await startGame(page, country);
    await openSheet(page, "Main menu");
  }
  const other = await secondTab(page);
  for (const tab of [page, other]) await continueGame(tab);
  await stampFirstCard(page, "y");
  await stampFirstCard(other, "n");
  const games = (await autosaves(page)).map((text) => readSave(text).journal);
  expect(games.map(({ country, decisions }) => `${country} ${decisions.map(({ option }) => option)}`).sort()).toEqual([
    "Alba ",
    "Brune ",
    "Corve no",
    "Corve yes",
  ]);
});

test("an open menu and an open Save sheet follow another tab", async () => {
  const first = await open();
  const second = await secondTab(first);
  await startGame(second, "Brune");
  await first.getByRole("button", { name: /Continue.*Brune/ }).waitFor();

  await startGame(first, "Alba");
  for (const tab of [first, second]) await openSheet(tab, "Save game");
  await button(row(second, "Slot 1"), "Save").click();
  await row(first, "Slot 1").getByText("Brune").waitFor();
  await button(row(first, "Slot 1"), "Save").click();
  expect(readSave(await stored(first, "first")).journal.country).toBe("Brune");
  await press(first, "Sure?");
  await row(second, "Slot 1").getByText("Alba").waitFor();
  expect(await textOf(second, ".sheet .outcome")).toBe("");
});

test("an unsigned budget survives a reload, a slot and an export, and is what gets signed", async () => {
  const page = await open();
  await startGame(page, "Alba");
  await health(page).fill("8");
  await reloadAndContinue(page);
  expect(await health(page).inputValue()).toBe("8");

  await openSheet(page, "Save game");
  await button(row(page, "Slot 1"), "Save").click();
  await page.getByText("Saved.").waitFor();
  await press(page, "Export");
  expect(readSave(await page.getByRole("textbox").inputValue()).journal.draft).toEqual({ "budget.health": 8 });
  await press(page, "Resume");
  await press(page, "Reset");
  await page.reload();
  await press(page, "Load game");
  await button(row(page, "Slot 1"), "Load").click();
  expect(await health(page).inputValue()).toBe("8");

  await page.keyboard.press("s");
  await openSheet(page, "Export");
  const { game, journal } = await restored(await page.getByRole("textbox").inputValue());
  expect([game.read("budget.health"), journal.draft]).toEqual([8, {}]);
});

test("a finished term's ending and review survive a reload and the next game", async () => {
  const last = playUntil(await restored(MIDTERM), undefined, paying(0.1)).game.ticks - 1;
  const eve = playUntil(await restored(MIDTERM), ({ game }) => game.ticks === last, paying(0.1));
  const page = await open({ "tickwright.desk.autosave": writeSave(eve) });
  await continueGame(page);
  await eventually(async () => {
    for (const key of ["y", "n", "s", "r"]) await page.keyboard.press(key);
    await page.evaluate(() => document.querySelector(".pad .onward")?.click());
    return page.locator(".announcement").count();
  }).toBe(1);
  await reloadAndContinue(page);
  await page.getByRole("button", { name: "Read history’s verdict" }).click();
  const review = await textOf(page, ".review");
  await reloadAndContinue(page);
  expect(await textOf(page, ".review")).toBe(review);

  await press(page, "Play again");
  await startGame(page, "Alba");
  await page.reload();
  await press(page, "Load game");
  await button(row(page, "Autosave").filter({ hasText: "term over" }), "Load").click();
  expect(await textOf(page, ".review")).toBe(review);
});

test.each([1280, 390])("at %i px, pressing twice in one place neither overwrites nor deletes", async (width) => {
  const page = await open({ "tickwright.desk.first": MIDTERM }, (blank) =>
    blank.setViewportSize({ width, height: 720 }),
  );
  await startGame(page, "Alba");
  await press(page, "Menu");
  for (const [sheet, label] of [
    ["Save game", "Save"],
    ["Load game", "Delete"],
  ]) {
    await press(page, sheet);
    const target = button(row(page, "Slot 1"), label);
    const { x, y, height } = await target.boundingBox();
    const point = [x + 2, y + height / 2];
    await page.mouse.dblclick(...point);
    await button(page, "Sure?").waitFor();
    for (let clicks = 0; clicks < 3; clicks++) await page.mouse.click(...point);
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Enter");
    expect(await stored(page, "first")).toBe(MIDTERM);
    if (label === "Save") await press(page, "Back");
  }
  await button(page, "Sure?").dblclick();
  expect([await stored(page, "first"), (await autosaves(page)).length]).toEqual([null, 1]);
});

test("every save in the storage of 0.1.0 is listed, shows what it showed then, and is kept", async () => {
  const shown = JSON.parse(readFileSync(new URL("../desk/0.1.0/shown.json", import.meta.url), "utf8"));
  const page = await open(RELEASED_STORAGE);
  for (const [index, slot] of ["first", "second", "third", "autosave", "previous"].entries()) {
    await press(page, "Load game");
    const { country } = readSave(RELEASED_STORAGE[`tickwright.desk.${slot}`]).journal;
    const rows = index < 3 ? row(page, `Slot ${index + 1}`) : row(page, "Autosave");
    await button(rows.filter({ hasText: `${country}, ${shown[slot].date}` }).last(), "Load").click();
    expect(await textOf(page, "#card-title, #ledger-title, #wire-title")).toBe(shown[slot].paper);
    expect((await page.locator(".gauge b, .accounts dd").allTextContents()).join(" ")).toBe(shown[slot].figures);
    await openSheet(page, "Main menu");
  }
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(RELEASED_STORAGE);
});
