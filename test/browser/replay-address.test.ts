// The address and Share hold the whole of a replay's view.
import { expect, test } from "vitest";
import { eventually, useWorkbench } from "./page.ts";
import { enter, goTo, press } from "./shell.ts";

const open = useWorkbench();

const region = (page, name) => page.getByRole("region", { name, exact: true });
const position = (within) => within.getByRole("slider", { name: "Position" });
const expectTick = (within, tick) => eventually(() => position(within).inputValue()).toBe(`${tick}`);
const keyOf = (page, key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);
const choices = (page) =>
  page.locator(".replay select").evaluateAll((all) => all.map((one) => `${one.ariaLabel}: ${one.value}`));

async function sharedHash(page) {
  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return new URL(link).hash;
}

test("the address follows the tick, in steps and in play, and adds no step for Back", async () => {
  const page = await open("#scenario=world/resort&runs=2&run=1", (blank) =>
    blank.clock.install({ time: "2026-01-01T12:00" }),
  );
  await expectTick(page, -1);
  const steps = await page.evaluate(() => history.length);
  for (const key of ["Shift+ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await page.reload();
  await expectTick(page, 10);

  await page.clock.pauseAt("2026-01-01T13:00");
  await page.getByLabel("Speed").selectOption("2");
  await press(page, "Play");
  await page.clock.runFor(1750);
  await eventually(() => keyOf(page, "tick")).toBe("13");
  expect(await page.evaluate(() => history.length)).toBe(steps);

  // A browser drops or refuses writes that come as fast as a drag's.
  await position(page).evaluate(async (slider) => {
    for (let move = 0; move <= 300; move++) {
      slider.value = `${move % 7}`;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await Promise.resolve();
    }
  });
  await page.clock.runFor(1000);
  await eventually(() => keyOf(page, "tick")).toBe("6");
});

test("a reload and a link show the same fog, force, zoom, log, charts and Why", async () => {
  const page = await open("#scenario=conflict/frontier&runs=1&run=0&tick=5");
  await page.getByLabel("Seen by").selectOption({ index: 2 });
  await region(page, "Orders").locator("select").selectOption({ index: 1 });
  await press(page, "Zoom in");
  await page.getByLabel("Detail").selectOption("Highlights");
  await page.getByLabel("Value to explain").selectOption({ index: 3 });
  await page.getByRole("button", { name: /^Choose values/ }).click();
  await page.getByRole("checkbox", { name: "tension" }).uncheck();
  await page.getByRole("button", { name: /^Choose values/ }).click();
  const viewOf = async (one) => [
    await choices(one),
    await one.getByRole("button", { name: "Zoom out" }).isEnabled(),
    ...(await Promise.all(["Orders", "Values"].map((name) => region(one, name).textContent()))),
  ];
  const chosen = await viewOf(page);
  const other = await open(await sharedHash(page));
  await page.reload();
  for (const one of [page, other]) await eventually(() => viewOf(one)).toEqual(chosen);
});

test("a pair keeps its own position beside another replay, and moving in a link keeps the link's edits", async () => {
  const page = await open("#scenario=world/boss-fight&runs=8&analysis=compare&change=params.heal_below=0.3&pair=2");
  await enter(page, "Value of params.crit_chance", "0.2");
  await position(page).fill("4");
  await page.getByLabel("Value to contrast").selectOption({ index: 1 });
  const chosen = await choices(page);

  const other = await open(await sharedHash(page));
  await expectTick(other, 4);
  await position(other).fill("6");
  await other.reload();
  await expectTick(other, 6);
  expect(await choices(other)).toEqual(chosen);
  expect(await other.getByLabel("Value of params.crit_chance").inputValue()).toBe("0.2");

  await goTo(other, `${new URL(other.url()).hash}&run=1&pair-tick=2`);
  await expectTick(region(other, "Replay"), 6);
  await position(region(other, "Side by side")).fill("3");
  await eventually(() => ["tick", "pair-tick"].map((key) => keyOf(other, key))).toEqual(["6", "3"]);
});
