// The workbench without its server, and under `tickwright ui`.
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { firstViewBytes } from "../../bench/page/measures.ts";
import { cliJson, folder } from "../support/cli.ts";
import { startUi } from "../support/ui.ts";
import { useBrowser } from "./chromium.ts";
import { eventually, expectShown, SITE } from "./page.ts";
import { findChromium, launchChromium } from "./programs.ts";
import { serve } from "./serve.ts";
import { batchOfEachModel, enter, goTo, notices, press, SMALL, SMALL_BATCH, smallWith } from "./shell.ts";

const open = useBrowser();

test("the first view is under 300 kB, gzipped", async () => {
  const [site, browser] = await Promise.all([serve(SITE), launchChromium(findChromium())]);
  onTestFinished(() => Promise.all([site.close(), browser.close()]).then(() => {}));
  expect(await firstViewBytes(browser, site.url)).toBeLessThan(300_000);
});

test("a new build shows at once, and with the server gone the page reloads and loads its other parts", async () => {
  const copy = folder();
  cpSync(SITE, copy, { recursive: true });
  const site = await serve(copy);
  onTestFinished(site.close);
  const page = await open(site.url + SMALL_BATCH);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const index = join(copy, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("<body>", '<body id="newer">'));
  await page.reload();
  expect(await page.locator("#newer").count()).toBe(1);
  await expectShown(page, await smallWith());

  await site.close();
  await page.reload();
  for (const { hash, expected } of batchOfEachModel()) {
    await goTo(page, hash);
    await expectShown(page, await expected);
  }
  await page.getByRole("tab", { name: "Text" }).click();
  await page.locator(".cm-content").waitFor();
});

test("under ui the page follows a file saved by rename, keeps one that it added, and sets aside an edit that the disk replaces", async () => {
  const base = (rooms) => `extends = ["${SMALL}"]\nrun.runs = 100\nparams.rooms = ${rooms}\n`;
  const cwd = folder({ "game.toml": 'extends = ["./base.toml"]', "base.toml": base(20) });
  const save = (rooms) => {
    writeFileSync(join(cwd, "base.tmp"), base(rooms));
    renameSync(join(cwd, "base.tmp"), join(cwd, "base.toml"));
  };
  const [twenty, more, fewer] = await Promise.all([
    smallWith(),
    smallWith("params.rooms=25"),
    smallWith("params.rooms=9"),
  ]);
  const page = await open((await startUi(["game.toml"], cwd)).url);
  await expectShown(page, twenty);
  await page.getByRole("tab", { name: "Tune" }).click();
  await press(page, "Add ranges");
  await page.getByRole("tab", { name: "Compare" }).click();
  await page.getByRole("heading", { name: "How endings change" }).waitFor();
  await page.getByRole("tab", { name: "Results" }).click();
  await page.getByLabel("ranges.toml").uncheck();
  save(25);
  await expectShown(page, more);
  expect(await page.getByLabel("ranges.toml").isChecked()).toBe(false);

  await enter(page, "Value of params.rooms", "9");
  await expectShown(page, fewer);
  save(20);
  await expectShown(page, twenty);
  await eventually(() => notices(page)).toContain("replaced your params.rooms in base.toml");
  await press(page, "Resume it");
  await expectShown(page, fewer);
});

test("under ui the page follows a sheet", async () => {
  const game =
    'format = 1\nmodel = "world"\nrun.max_ticks = 1\nkinds.unit = { from = "./data/units.csv", vars.hp = 1 }';
  const cwd = folder({ "game.toml": game, "data/units.csv": "Name,HP\r\nOrc,5\r\n" });
  const page = await open((await startUi(["game.toml"], cwd)).url);
  await expectShown(page, await cliJson(["run", "game.toml"], cwd));
  writeFileSync(join(cwd, "data/units.csv"), "Name;HP\r\nOrc;7,5\r\nElf;2\r\n");
  await expectShown(page, await cliJson(["run", "game.toml"], cwd));
});
