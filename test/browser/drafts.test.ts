// Nothing that a user has typed is lost: not by a reload, another scenario, a link or a second tab.
import { expect, test } from "vitest";
import { eventually, expectShown, useWorkbench } from "./page.ts";
import { enter, goTo, notices, press, SMALL_BATCH, smallWith } from "./shell.ts";

const open = useWorkbench();

const setRooms = (page, rooms) => enter(page, "Value of params.rooms", `${rooms}`);

async function openEdited(prepare = undefined) {
  const page = await open(SMALL_BATCH, prepare);
  await setRooms(page, 25);
  await expectShown(page, await smallWith("params.rooms=25"));
  return page;
}

test("a draft survives a reload, a bare address and its own preset's address, and so does the theme", async () => {
  const [plain, edited] = await Promise.all([smallWith(), smallWith("params.rooms=25")]);
  const page = await openEdited();
  await press(page, "Switch between light and dark");
  await page.reload();
  await expectShown(page, edited);
  expect(await page.locator("html").getAttribute("data-theme")).toBe("dark");
  await goTo(page, "./");
  await expectShown(page, edited);

  await goTo(page, SMALL_BATCH);
  await expectShown(page, plain);
  await press(page, "Resume it");
  await expectShown(page, edited);
});

test("two tabs that edit one draft each keep their own", async () => {
  const page = await openEdited();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await setRooms(other, "3_0");
  await eventually(() => other.evaluate(() => JSON.stringify(localStorage))).toContain("rooms = 30");
  await page.bringToFront();
  await setRooms(page, 31);
  await eventually(() => page.url()).not.toBe(other.url());
  expect(
    await page.evaluate(() =>
      JSON.stringify(localStorage)
        .match(/rooms = \d+/g)
        .sort(),
    ),
  ).toEqual(["rooms = 30", "rooms = 31"]);
});

test.for([
  ["changes it", 30, ["rooms = 25", "rooms = 30"]],
  ["takes its edit back", 20, ["rooms = 25"]],
])("a tab that only shows a draft keeps it over a reload when another tab %s", async ([_, rooms, expected]) => {
  const page = await openEdited();
  const other = await page.context().newPage();
  const address = page.url();
  await other.goto(address);
  await other.getByRole("tab", { name: "Compare" }).click();
  await setRooms(other, rooms);
  await eventually(() => page.url()).not.toBe(address);
  await page.bringToFront();
  await page.reload();
  await expectShown(page, await smallWith("params.rooms=25"));
  await press(page, "Scenarios");
  const summaries = () => page.locator(".gallery-yours .tile span").allTextContents();
  await eventually(async () => (await summaries()).sort()).toEqual(
    expected.map((edit) => `Edited: world/starter (params.${edit})`),
  );
});

const BROKEN_STORAGE = {
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  "damaged and full": () => {
    localStorage.setItem("tickwright.draft.a", "{");
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
};

test.for(Object.keys(BROKEN_STORAGE))("with storage %s, the page says so and holds the draft itself", async (how) => {
  const page = await openEdited((blank) => blank.addInitScript(BROKEN_STORAGE[how]));
  expect(await notices(page)).toContain("storage is blocked or full");
  await goTo(page, SMALL_BATCH);
  await expectShown(page, await smallWith());
  await press(page, "Scenarios");
  await page.getByRole("button", { name: /Edited: world\/starter/ }).click();
  await expectShown(page, await smallWith("params.rooms=25"));
});

test("a link reproduces the batch and the replay elsewhere, and a bad address changes nothing", async () => {
  const edited = await smallWith("params.rooms=25");
  const page = await openEdited();
  await page.goto(`${page.url()}&run=3`);
  const position = (where) => where.getByRole("region", { name: "Replay", exact: true }).getByRole("slider").first();
  await position(page).press("Home");
  for (let step = 0; step < 4; step++) await position(page).press("ArrowRight");
  await press(page, "Share");
  const offered = () => page.getByLabel("Link", { exact: true }).inputValue();
  await eventually(offered).toMatch(/#scenario=world\/starter&runs=100&seed=1&run=3&tick=3&share=1\.[\w-]{1,300}$/);
  const link = await offered();
  await page.keyboard.press("Escape");

  const elsewhere = await open(new URL(link).hash);
  await expectShown(elsewhere, edited);
  const reading = (where) => position(where).getAttribute("aria-valuetext");
  await eventually(() => reading(elsewhere)).toBe(await reading(page));
  expect(await notices(elsewhere)).toBe("");

  for (const [hash, message] of [
    [new URL(link).hash.slice(0, -9), "the link is damaged"],
    ["#scenario=<b>bold</b>", 'unknown preset "<b>bold</b>"'],
    ["#draft=unknown", "a draft that this browser does not have"],
  ]) {
    await goTo(page, hash);
    await eventually(() => notices(page)).toContain(message);
    await expectShown(page, edited);
  }
  await page.reload();
  await expectShown(page, edited);
});
