// What is saved or pinned is the batch that the page describes.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cliJson, folder } from "../support/cli.ts";
import { download, eventually, expectShown, useWorkbench } from "./page.ts";
import { enter, fromCli, goTo, notices, press, SMALL, SMALL_BATCH, smallWith } from "./shell.ts";

const open = useWorkbench();

const button = (page, name) => page.getByRole("button", { name, exact: true }).filter({ visible: true });
const type = (page, label, text) => page.getByLabel(label, { exact: true }).fill(text);
const savedJson = async (page) => JSON.parse(await download(page, button(page, "JSON")));

async function openSmall(hash = SMALL_BATCH) {
  const page = await open(hash);
  await page.locator("[data-state=done]").waitFor();
  return page;
}

test("a field left without Enter counts for JSON, CSV, SVG and Pin", async () => {
  const flags = [SMALL, "--runs", "30000", "--seed", "8", "--set", "params.rooms=25"];
  const page = await openSmall();
  await type(page, "Runs", "30000");
  expect((await savedJson(page)).runs).toBe(30_000);
  await type(page, "Seed", "8");
  expect(await savedJson(page)).toMatchObject({ seed: "8", runs: 30_000 });
  await type(page, "Value of params.rooms", "25");
  expect(await savedJson(page)).toEqual(await fromCli(...flags));

  await type(page, "Runs", "250");
  expect((await download(page, button(page, "CSV"))).trimEnd().split("\n")).toHaveLength(251);
  await type(page, "Value of params.rooms", "9");
  const svg = await download(page, button(page, "Save as SVG: Distribution of haul"));
  expect(svg).toContain(await page.locator("[data-state=done] #digest").textContent());
  await type(page, "Runs", "20000");
  await press(page, "Pin");
  expect(await page.locator(".results-pin").textContent()).toContain("20,000 runs");
});

test("each refused field has its own message, and a button that moves while it is pressed still acts", async () => {
  const page = await openSmall();
  await type(page, "Runs", "many");
  await type(page, "Seed", "1,500");
  await press(page, "Pin");
  await eventually(() => notices(page)).toContain("Nothing was pinned: Runs: expected a whole number");
  expect(await page.locator(".refusal").allTextContents()).toEqual([
    expect.stringContaining('found "many"'),
    expect.stringContaining('"1,500" is ambiguous'),
  ]);

  await page.getByLabel("Seed", { exact: true }).press("Escape");
  await type(page, "Runs", "250");
  // Leaving Runs takes the notice away, and the button moves up.
  await button(page, "Pin").click({ delay: 150 });
  expect(await page.locator(".results-pin").textContent()).toContain("250 runs");
});

test("and for the exports of an analysis and of the odds", async () => {
  const page = await openSmall(`${SMALL_BATCH}&analysis=compare&change=params.max_hp=50`);
  await type(page, "Value of params.rooms", "25");
  const compared = JSON.stringify(await savedJson(page));
  expect(compared).toContain((await smallWith("params.rooms=25")).digest);

  await goTo(page, `${SMALL_BATCH}&run=0&odds=20`);
  await page.locator(".odds-reading").waitFor();
  await type(page, "Value of params.rooms", "3");
  const odds = JSON.parse(await download(page, button(page.locator(".odds"), "JSON")));
  expect(odds.frames).toHaveLength(3);
});

test("part of a batch is saved only once it is cancelled, and its name says so", async () => {
  const page = await open(`#scenario=${SMALL}&runs=1000000000`);
  const names = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  await press(page, "JSON");
  await button(page, "JSON when done…").waitFor();
  await press(page, "Cancel");
  await eventually(() => notices(page)).toContain("Nothing was saved: the runs were not all played");
  const { runs, digest } = await savedJson(page);
  expect(names).toEqual([`dungeon-crawl-${digest.slice(0, 6)}-first-${runs}-runs.json`]);
});

test("an ambiguous number gets a message in each field and in the address, and nothing is saved in its place", async () => {
  const page = await openSmall();
  for (const label of ["Runs", "Seed", "Value of params.rooms"]) {
    await type(page, label, "1.000");
    await press(page, "JSON");
    await page.locator(".refusal", { hasText: '"1.000" is ambiguous' }).waitFor();
    await eventually(() => notices(page)).toContain("Nothing was saved");
    await page.getByLabel(label, { exact: true }).press("Escape");
    await press(page, "Dismiss");
  }
  await goTo(page, `#scenario=${SMALL}&runs=1.000`);
  await eventually(() => notices(page)).toContain('runs: "1.000" is ambiguous');
  await expectShown(page, await smallWith());
});

test("Download has the game's name and the last edit, and its command plays the page's batch", async () => {
  const page = await openSmall();
  await enter(page, "Seed", "it's 8");
  await type(page, "Value of params.rooms", "25");
  await press(page, "Download");
  const command = "tickwright run dungeon-crawl.toml --runs 100 --seed 'it'\\''s 8'";
  expect(await page.locator("dialog code").first().textContent()).toBe(command);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "dungeon-crawl.toml" }).click(),
  ]);
  const cwd = folder({ [file.suggestedFilename()]: readFileSync(await file.path()) });
  await expectShown(page, await cliJson(["run", "dungeon-crawl.toml", "--runs", "100", "--seed", "it's 8"], cwd));
  expect(readFileSync(await file.path(), "utf8")).toContain("rooms = 25\n");
});
