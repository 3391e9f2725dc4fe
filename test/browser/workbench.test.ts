import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MODELS } from "../../src/models/index.ts";
import { cliJson, folder } from "../support/cli.ts";
import { eventually, expectAccessible, expectShown, openFiles, useWorkbench } from "./page.ts";
import {
  batchOfEachModel,
  countCompilations,
  enter,
  FIRST,
  fromCli,
  goTo,
  longBatch,
  notices,
  press,
  problems,
  retype,
  SMALL_BATCH,
  smallWith,
} from "./shell.ts";

const open = useWorkbench();

test("it opens on a finished distribution, and an address gives the command line's digest for every model", async () => {
  const batches = batchOfEachModel();
  const cores = [];
  const page = await open("", (blank) =>
    blank.on("request", (request) => cores.push(...(request.url().match(/\w+(?=-core-.*\.wasm)/) ?? []))),
  );
  await expectShown(page, await fromCli(FIRST));
  expect(cores).toEqual(["journey"]);
  for (const { hash, expected } of batches) {
    await goTo(page, hash);
    await expectShown(page, await expected);
  }
  expect(cores).toEqual([...MODELS.keys()]);
});

test("a long batch is specialised, and gives the command line's digest", async () => {
  const page = await open(SMALL_BATCH);
  await expectShown(page, await smallWith());
  const compilations = await countCompilations(page);
  const { hash, expected } = longBatch();
  await goTo(page, hash);
  await expectShown(page, await expected);
  expect(await compilations()).toBe(2);
});

test("the gallery, an overlay and the batch's fields rerun it and write the address, and Back undoes each", async () => {
  const family = ["journey/deep", "--with", "journey/overlays/aggressive", "--runs"];
  const [first, second] = [fromCli(...family, "1000"), fromCli(...family, "1200", "--seed", "8")];
  const page = await open(SMALL_BATCH);
  await press(page, "Scenarios");
  await page.getByRole("button", { name: /journey\/deep$/ }).click();
  await page.getByLabel("Balanced").check();
  await page.getByLabel("Aggressive").check();
  await expectShown(page, await first);
  expect(await page.getByLabel("Balanced", { exact: true }).isChecked()).toBe(false);

  await enter(page, "Runs", "many");
  await page.getByText('found "many"').waitFor();
  await enter(page, "Runs", "1_200");
  await enter(page, "Seed", "8");
  await expectShown(page, await second);
  expect(new URL(page.url()).hash).toBe("#scenario=journey/deep&with=journey/overlays/aggressive&runs=1200&seed=8");

  await page.goBack();
  await page.goBack();
  await expectShown(page, await first);
  expect(await page.getByLabel("Runs", { exact: true }).inputValue()).toBe("1000");
});

test("sliders and typing edit one text; an error is shown in place, keeps the results, and can be mended", async () => {
  const [slid, typed] = [smallWith("params.rooms=25"), smallWith("params.rooms=25", "params.max_hp=50")];
  const page = await open(SMALL_BATCH);
  for (const rooms of ["10", "15", "25"]) await page.getByRole("slider", { name: "params.rooms" }).fill(rooms);
  await expectShown(page, await slid);

  await retype(page, "max_hp = 40", "max_hp = true");
  await eventually(() => problems(page)).toContain("world/starter:15 params.max_hp: expected a number, found true");
  await eventually(() => page.locator(".cm-lintRange-error").allTextContents()).toEqual(["true"]);
  expect(await page.locator(".cm-content").textContent()).toContain("--set params.rooms=25[params]rooms = 25");
  await expectShown(page, await slid);
  await expectAccessible(page);

  await retype(page, "max_hp = true", "max_hp = 50");
  await expectShown(page, await typed);
  expect(await problems(page)).toBe("");

  await press(page, "Revert");
  await expectShown(page, await smallWith());
  await press(page, "Undo");
  await expectShown(page, await typed);
});

test("a preset that only combines others opens on its numbers, with help and completion from the schema", async () => {
  const page = await open("#scenario=journey/deep-balanced&runs=64");
  await retype(page, "jitter = 0.2", "car");
  await page.keyboard.type("g");
  await page.getByRole("option", { name: "cargo_drag" }).click();
  await page.keyboard.insertText(" = 2");
  await eventually(() => problems(page)).toContain("journey/deep:10 travel.cargo_drag: expected a number from 0 to 1");

  await page.locator(".cm-line", { hasText: "mpd_base = 15.4" }).hover({ position: { x: 30, y: 10 } });
  await eventually(() => page.locator(".cm-tooltip").allTextContents().then(String)).toContain(
    "Miles a day, before multipliers",
  );
});

test("a missing file is asked for, markup stays text, and the scenario downloads again", async () => {
  const base = readFileSync(new URL("troubled.toml", import.meta.url), "utf8");
  const game = '{ "extends": ["./parts/base.toml"], "params": { "unused": 2 } }';
  const expected = await cliJson(["show", "game.json"], folder({ "game.json": game, "parts/base.toml": base }));
  const page = await open(SMALL_BATCH);
  await openFiles(page, { "game.json": game });
  await eventually(() => problems(page)).toContain("cannot read parts/base.toml");
  expect(await page.locator("#digest").count()).toBe(0);
  await press(page, "Show the first error");
  await eventually(() => page.locator(".cm-lintRange-error").allTextContents()).toEqual(['"./parts/base.toml"']);

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Add base.toml…")]);
  await chooser.setFiles({ name: "base.toml", mimeType: "text/plain", buffer: Buffer.from(base) });
  await page.getByRole("heading", { name: "<img src=x> & <b>sons</b>" }).waitFor();

  await press(page, "Download");
  const merged = page.getByRole("link", { name: "game-merged.toml" });
  const [download] = await Promise.all([page.waitForEvent("download"), merged.click()]);
  const saved = folder({ "merged.toml": readFileSync(await download.path()) });
  expect(await cliJson(["show", "merged.toml"], saved)).toEqual(expected);
  await page.keyboard.press("Escape");

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([""], "<img src=y>.png"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await eventually(() => notices(page)).toContain("Nothing was opened: <img src=y>.png");
  expect(await page.locator("img[src=x], img[src=y]").count()).toBe(0);
});

test("at 390 px nothing sticks out, and the sheet and the gallery pass axe", async () => {
  const page = await open(SMALL_BATCH, (blank) => blank.setViewportSize({ width: 390, height: 800 }));
  await page.getByRole("tab", { name: "Parameters" }).click();
  await page.getByRole("slider", { name: "params.rooms" }).fill("25");
  await expectShown(page, await smallWith("params.rooms=25"));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);

  await press(page, "Scenarios");
  await page.getByRole("button", { name: /world\/loot/ }).waitFor();
  await expectAccessible(page);
});
