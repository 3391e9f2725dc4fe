// What The Desk shows is true, and can be read.
import { expect, test } from "vitest";
import { decode, encode } from "../../web/desk/saves/codec.ts";
import { writeSave } from "../../web/desk/saves/save.ts";
import { begin, MIDTERM, paying, playUntil, republic, restored } from "../desk/support.ts";
import { autosaves, continueGame, openSheet, reloadAndContinue, startGame, textOf, useDesk } from "./desk.ts";
import { eventually, expectAccessible } from "./page.ts";
import { press } from "./shell.ts";

const open = useDesk();

const PHONE = { width: 390, height: 844 };
const sized = (size) => (page) => page.setViewportSize(size);

async function openAt(text, prepare) {
  const page = await open({ "tickwright.desk.autosave": text }, prepare);
  await continueGame(page);
  return page;
}

test("hurrying with Enter leaves a warning on the desk, the ledger names its danger, and the menu has it", async () => {
  const unpaidArmy = () => ({ "budget.army": 0 });
  const warned = playUntil(await begin(republic()), ({ waiting }) => waiting?.danger, unpaidArmy);
  expect([warned.waiting.danger, warned.game.waiting.id]).toEqual(["coup", "budget"]);
  const page = await openAt(writeSave(warned));
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press("Enter");
  expect(await textOf(page, ".wire")).toContain("Colonels meeting");
  await page.getByRole("button", { name: "Acknowledge" }).click();
  expect(await textOf(page, ".ledger .alarm")).toContain(
    "Coup: army loyalty under 18, or under 35 with stability under 50.",
  );
  await reloadAndContinue(page);
  await openSheet(page, "Telegrams");
  expect(await textOf(page, ".filed")).toContain("Colonels meeting");
  await expectAccessible(page);
});

test("after Meet every need, no card that blames the budget can come before the next one", async () => {
  const page = await openAt(MIDTERM);
  await press(page, "Meet every need");
  await page.keyboard.press("s");
  const term = playUntil(await restored((await autosaves(page))[0]), ({ waiting }) => waiting?.type === "decision");
  const limits = Object.values(term.nation.cards).flatMap(({ when }) => [
    ...`${when}`.matchAll(/budget\.(\w+) < ([\d.]+) \* signed_need/g),
  ]);
  const { game } = term;
  expect([limits.length > 20, game.read("funding.health") < 1]).toEqual([true, true]);
  expect(limits.filter(([, id, share]) => game.read(`budget.${id}`) < share * game.read(`signed_need.${id}`))).toEqual(
    [],
  );
});

test("the review of a country in decline says so", async () => {
  const save = decode(writeSave(playUntil(await restored(MIDTERM), ({ game }) => game.ticks === 1825)));
  const start = { order: 55, civil_rights: 60, economy: 52, hard_power: 45, soft_power: 48, debt: 58 };
  Object.assign(save.game.values, start, { stability: 35, opinion: 42 });
  const page = await openAt(writeSave(playUntil(await restored(encode(save)))));
  await page.keyboard.press("Enter");
  expect(await textOf(page, ".review-charts")).toMatch(/opinion from 55 to 4\d.*Stability from 55 to 3\d/);
  expect(await textOf(page, ".verdict")).toMatch(/left the country worse than \w+ found it/);
});

test("a budget that balances to the figures shown is no deficit", async () => {
  const term = await begin(republic());
  const page = await openAt(writeSave(term));
  const total = page.locator(".treasury div").last();
  const totals = [];
  for (const change of [-0.006, -0.004, 0.004, 0.006]) {
    const { game } = await restored(writeSave(term));
    game.answer({});
    game.step(1);
    term.journal.draft = { "budget.health": 6 - game.read("deficit") + change };
    await page.evaluate((text) => localStorage.setItem("tickwright.desk.autosave", text), writeSave(term));
    await reloadAndContinue(page);
    totals.push(`${await total.getAttribute("class")}: ${await total.textContent()}`.replace("% of GDP", ""));
  }
  expect(totals).toEqual([
    "good: Surplus 0.01",
    "plain: In balance 0.00",
    "plain: In balance 0.00",
    "bad: Deficit 0.01",
  ]);
});

test("a refusal in French has no English in it", async () => {
  const damaged = decode(MIDTERM);
  damaged.game.ticks = -1;
  const page = await open();
  await press(page, "Français");
  await press(page, "Importer");
  await page.getByRole("textbox").fill(encode(damaged));
  await page.locator(".sheet").getByRole("button", { name: "Charger" }).click();
  await eventually(() => textOf(page, ".sheet .outcome")).toBe("Cette sauvegarde contient des données inutilisables.");
});

test.each([{ width: 1280, height: 720 }, PHONE])("at %o, the adviser's note covers no projection", async (size) => {
  const page = await open({}, sized(size));
  await startGame(page, "Alba");
  await page.getByRole("slider", { name: "Health" }).fill("8");
  await page.getByRole("button", { name: "Adviser" }).click();
  await page.locator(".advice dd").first().waitFor();
  const covered = await page.evaluate(() => {
    const note = document.querySelector(".advice").getBoundingClientRect();
    return [...document.querySelectorAll(".forecast, .ledger .chart, .treasury, .lines, .gauge-bar")]
      .filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return left < note.right && right > note.left && top < note.bottom && bottom > note.top;
      })
      .map((part) => part.getAttribute("class"));
  });
  expect(covered).toEqual([]);
});

/** The texts that are smaller than 11 px on the screen, or reach past its sides. */
function unreadable() {
  const walker = document.createTreeWalker(document.querySelector("dialog") ?? document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    if (!data.trim() || !element.checkVisibility() || element.closest(".unseen, svg, textarea")) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const { left, right } = range.getBoundingClientRect();
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * visualViewport.scale;
    if (size < 11 || left < 0 || right > innerWidth) found.push(`${data} (${size} px, ${left} to ${right})`);
  }
  return found;
}

test.each(["en", "fr"])("on an upright phone, every paper can be read in %s", async (language) => {
  const stops = [
    ({ waiting }) => waiting?.type === "card",
    ({ waiting, day }) => !waiting && day > 7,
    ({ waiting }) => waiting?.danger,
    ({ waiting }) => waiting?.type === "decision",
    ({ game }) => game.ending,
  ];
  const page = await open({ "tickwright.desk.settings": JSON.stringify({ language }) }, sized(PHONE));
  await page.locator(".brief").waitFor();
  expect(await page.evaluate(unreadable)).toEqual([]);
  const term = await begin(republic());
  for (const isDone of stops) {
    const text = writeSave(playUntil(term, isDone, paying(0.25)));
    await page.evaluate((saved) => localStorage.setItem("tickwright.desk.autosave", saved), text);
    await reloadAndContinue(page);
    expect(await page.evaluate(unreadable)).toEqual([]);
  }
  for (const key of ["Enter", "Escape"]) {
    await page.keyboard.press(key);
    expect(await page.evaluate(unreadable)).toEqual([]);
  }
});
