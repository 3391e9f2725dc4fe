// A scenario with a sheet, in the page.
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { cliJson, folder } from "../support/cli.ts";
import { eventually, expectAccessible, expectShown, openFiles, useWorkbench } from "./page.ts";
import { enter, press, problems, SMALL_BATCH } from "./shell.ts";

const open = useWorkbench();

const GAME = `format = 1\nmodel = "world"\nrun = { runs = 50, max_ticks = 2 }
kinds.unit = { from = "./units.csv", params.cost = 0, vars.hp = { start = 1, record = false } }
metrics.worth = "total(unit, hp * cost)"\n`;
const EXTRAS = Array.from({ length: 300 }, (_, row) => `Extra ${row};1;1\r\n`).join("");
const sheetWith = (cost, more = "") =>
  `\ufeffUnits\r\n\r\nName;Cost;HP\r\n<b>Élan</b>;${cost};dice(2, 6)\r\n${EXTRAS}${more}`;
const filesWith = (...cells) => ({ "game.toml": GAME, "units.csv": sheetWith(...cells) });
const fromCli = (files) => cliJson(["run", "game.toml"], folder(files));

test("a sheet opens, shows as a table that takes edits, and survives a reload, a link and a download", async () => {
  const [first, edited] = await Promise.all([fromCli(filesWith("2,5")), fromCli(filesWith("4,5", "Newt;;\n"))]);
  const page = await open(SMALL_BATCH);
  await openFiles(page, { "game.toml": GAME });
  await eventually(() => problems(page)).toContain("Add units.csv");
  await openFiles(page, { "units.csv": sheetWith("2,5", "Newt;#REF!;") });

  await press(page, "units.csv:305");
  await eventually(() => page.locator("input:focus[aria-invalid=true]").inputValue()).toBe("#REF!");
  expect(await page.locator(".sheet tbody tr").count()).toBeLessThan(80);
  await expectAccessible(page, ".sheet");
  await openFiles(page, { "units.csv": sheetWith("2,5") });
  await expectShown(page, first);

  await enter(page, "Cell A305", "Newt");
  await page.locator(".sheet").evaluate((sheet) => sheet.scrollTo(0, 0));
  expect(await page.getByLabel("Cell A4", { exact: true }).inputValue()).toBe("<b>Élan</b>");
  await enter(page, "Cell B4", "4,5");
  await expectShown(page, edited);
  await press(page, "Show as text");
  await page.locator(".cm-line", { hasText: ";4,5;" }).waitFor();
  await page.reload();
  await expectShown(page, edited);

  await press(page, "Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  await expectShown(await open(new URL(link).hash), edited);

  await press(page, "Download");
  const [zip] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "game.zip" }).click(),
  ]);
  const saved = Object.entries(unzipSync(readFileSync(await zip.path()))).map(([path, bytes]) => [
    path,
    strFromU8(bytes),
  ]);
  expect((await fromCli(Object.fromEntries(saved))).digest).toBe(edited.digest);
});

test("a preset's own sheet plays, and takes an edit", async () => {
  const flags = ["run", "world/encounter", "--runs", "50"];
  const page = await open("#scenario=world/encounter&runs=50");
  await expectShown(page, await cliJson(flags));
  await page.getByRole("tab", { name: "Text" }).click();
  await press(page, "world/encounter.csv");
  await enter(page, "Cell D9", "2");
  await expectShown(page, await cliJson([...flags, "--set", "entities.war_dog.count=2"]));
});
