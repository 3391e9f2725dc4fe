// Work survives Revert, a second draft, a typo, the disk and a new release.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import drafts from "../release/drafts.json";
import links from "../release/links.json";
import { RELEASED, rewritten } from "../release/support.ts";
import { folder } from "../support/cli.ts";
import { startUi } from "../support/ui.ts";
import { useBrowser } from "./chromium.ts";
import { eventually, expectShown, openFiles, useWorkbench } from "./page.ts";
import { enter, notices, press, problems, retype, SMALL, SMALL_BATCH, smallWith } from "./shell.ts";

const open = useWorkbench();

const ROOMS = "Value of params.rooms";
const storedRooms = (page) => page.evaluate(() => (JSON.stringify(localStorage).match(/rooms = \d+/g) ?? []).sort());

test("Revert keeps the game as a draft under its own name, and its Undo is in view", async () => {
  const page = await open(SMALL_BATCH, (blank) => blank.setViewportSize({ width: 1280, height: 600 }));
  await enter(page, ROOMS, "25");
  await retype(page, 'name = "', 'name = "Ember Road"');
  await page.getByRole("heading", { name: "Ember Road" }).waitFor();
  await page.locator(".results table").last().scrollIntoViewIfNeeded();
  await press(page, "Revert");
  await expectShown(page, await smallWith());
  const { y } = await page.getByRole("button", { name: "Undo" }).boundingBox();
  expect([await page.evaluate(() => scrollY > 200), y > 50 && y < 200]).toEqual([true, true]);

  await page.reload();
  await press(page, "Scenarios");
  await page.getByRole("button", { name: /^Ember Road/ }).click();
  await expectShown(page, await smallWith("params.rooms=25"));
});

test("a slider that passes through another draft's value leaves that draft alone", async () => {
  const page = await open(SMALL_BATCH);
  await enter(page, ROOMS, "21");
  await eventually(() => storedRooms(page)).toEqual(["rooms = 21"]);
  await press(page, "Scenarios");
  await page.getByRole("button", { name: /A small dungeon crawl/ }).click();
  await eventually(() => notices(page)).toContain("Your draft of Dungeon crawl is kept");
  for (const rooms of [21, 22, 24]) {
    await page.getByRole("slider", { name: "params.rooms" }).fill(`${rooms}`);
    await eventually(() => storedRooms(page)).toEqual(["rooms = 21", `rooms = ${rooms}`]);
  }
});

test("a file with a typo shows its error beside its base, and overlays join the open scenario", async () => {
  const page = await open(SMALL_BATCH);
  await expectShown(page, await smallWith());
  await openFiles(page, {
    "base.toml": `extends = ["${SMALL}"]\nrun.runs = 100\n`,
    "game.toml": 'extends = ["./parts/base.toml"]\nparams.rooms = = 25\n',
  });
  await eventually(() => problems(page)).toContain("game.toml:2");
  expect(await page.locator("#digest").count()).toBe(0);
  await retype(page, "params.rooms", "params.rooms = 25");
  await expectShown(page, await smallWith("params.rooms=25"));

  await openFiles(page, { "tough.toml": "params.max_hp = 50" });
  await expectShown(page, await smallWith("params.rooms=25", "params.max_hp=50"));
  await page.getByRole("tab", { name: "Parameters" }).click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Add a file…")]);
  await chooser.setFiles({ name: "short.yaml", mimeType: "text/plain", buffer: Buffer.from("params: { rooms: 9 }") });
  await page.getByLabel("tough.toml").uncheck();
  await expectShown(page, await smallWith("params.rooms=9"));
});

test("a picked file that is left unused is named with its typo, and a broken overlay can be ticked off", async () => {
  const page = await open(SMALL_BATCH);
  await openFiles(page, { "base.toml": `extends = ["${SMALL}"]\nrun.runs = 100\n`, "hard.toml": "parms.rooms = 9" });
  await eventually(() => notices(page)).toMatch(/Not used .*: hard.toml.\nhard.toml:1.*did you mean "params"/);

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Add a file…")]);
  await chooser.setFiles({ name: "bad.toml", mimeType: "text/plain", buffer: Buffer.from("params.rooms = = 9") });
  await eventually(() => problems(page)).toContain("bad.toml:1");
  await page.reload();
  await page.getByLabel("bad.toml", { exact: true }).uncheck();
  await expectShown(page, await smallWith());
});

test("a draft and its download keep the game's name while its text has an error", async () => {
  const page = await open(SMALL_BATCH);
  await retype(page, 'name = "', 'name = "Ember Road"');
  await retype(page, "gold = 0", "gold =");
  await press(page, "Download");
  await page.getByRole("link", { name: "ember-road.toml" }).waitFor();
  await page.keyboard.press("Escape");
  await press(page, "Scenarios");
  await page.getByRole("button", { name: /^Ember Road/ }).waitFor();
});

test("completion offers a name that was added while the text has an error", async () => {
  const page = await open(SMALL_BATCH);
  await retype(page, "gold = 0", "silver = 0");
  await eventually(() => problems(page)).toContain("gold");
  await retype(page, "gold += 2d6", "silv");
  await page.keyboard.type("e");
  await page.getByRole("option", { name: "silver" }).first().waitFor();
});

test("focus in the panel leaves the page where it was scrolled", async () => {
  const size = (blank) => blank.setViewportSize({ width: 1280, height: 560 });
  const page = await open("#scenario=journey/classic-balanced&runs=64&run=0&odds=4", size);
  await page.locator(".odds-reading").waitFor();
  await page.evaluate(() => scrollBy(0, 100));
  const place = () => page.locator(".odds").evaluate((odds) => Math.round(odds.getBoundingClientRect().top));
  const before = await place();
  await page.getByRole("tab", { name: "Parameters" }).focus();
  for (let stop = 0; stop < 18; stop++) await page.keyboard.press("Tab");
  await page.getByRole("tab", { name: "Parameters" }).press("ArrowRight");
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.getByRole("tab", { name: "Text" }).press("ArrowLeft");
  await eventually(place).toBe(before);
});

test("a link of 0.1.0 applies its values to a rewritten preset, and a draft of 0.1.0 opens", async () => {
  const preset = rewritten(RELEASED["world/boss-fight"], { "entities.ranger.params.attack": 5 });
  const body = `export default ${JSON.stringify(preset)}`;
  const page = await open(links.world.address, (blank) =>
    blank.route("**/assets/boss-fight-*.js", (route) => route.fulfill({ contentType: "text/javascript", body })),
  );
  await expectShown(page, links.world);
  expect(await notices(page)).not.toContain("no longer fit");
  await page.getByRole("tab", { name: "Text" }).click();
  await page.getByText("# Rewritten.").waitFor();

  await page.evaluate((stored) => void Object.assign(localStorage, stored), drafts["own files"]);
  await page.goto(new URL("./", page.url()).href);
  await expectShown(page, links["own files"]);
});

const openUrl = useBrowser();

test("under ui, an edit in the page outlives broken saves and joins the disk's edits, and a resumed one still follows", async () => {
  const game = 'extends = ["./base.toml"]\n';
  const base = (rooms, hp) => `extends = ["${SMALL}"]\nrun.runs = 100\n[params]\nrooms = ${rooms}\nmax_hp = ${hp}\n`;
  const cwd = folder({ "game.toml": game, "base.toml": base(20, 40) });
  const save = (name, text) => writeFileSync(join(cwd, name), text);
  const page = await openUrl((await startUi(["game.toml"], cwd)).url, (blank) =>
    blank.addInitScript(() => delete Navigator.prototype.serviceWorker),
  );
  await enter(page, ROOMS, "25");
  await expectShown(page, await smallWith("params.rooms=25"));

  save("game.toml", `${game}oops`);
  await eventually(() => problems(page)).toContain("game.toml:2");
  save("game.toml", game);
  await eventually(() => problems(page)).toBe("");
  save("base.toml", `${base(20, 40)}oops`);
  await eventually(() => notices(page)).toContain("base.toml:6");
  rmSync(join(cwd, "base.toml"));
  await eventually(() => notices(page)).toContain("on disk has no base.toml");
  save("base.toml", base(20, 50));
  await expectShown(page, await smallWith("params.rooms=25", "params.max_hp=50"));
  expect(await notices(page)).toBe("");

  save("base.toml", base(9, 40));
  await expectShown(page, await smallWith("params.rooms=9"));
  await press(page, "Resume it");
  await expectShown(page, await smallWith("params.rooms=25"));
  save("base.toml", base(9, 50));
  await expectShown(page, await smallWith("params.rooms=25", "params.max_hp=50"));
});
