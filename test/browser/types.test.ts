import { expect, test } from "vitest";
import { eventually, expectAccessible, openFiles, useWorkbench } from "./page.ts";

const open = useWorkbench();

const GAME = `format = 1
model = "world"
run = { runs = 200, max_ticks = 6 }
params.sides = { value = 6, min = 2, max = 12, step = 2 }
params.mode = { value = "easy", of = ["hard", "easy"] }
vars.weather = { start = "fair", of = ["fair", "storm"] }
vars.gold = 0
rules.tick = ["weather = 1 - weather", "gold += dice(1, sides) if mode == 'easy'"]
metrics.best = "peak(gold)"`;

test("names are chosen from a list and shown in a replay, and a whole number has an at-least table", async () => {
  const page = await open();
  await openFiles(page, { "game.toml": GAME });
  const slider = page.getByRole("slider", { name: "params.sides" });
  await slider.waitFor();
  expect(await slider.evaluate(({ min, max, step }: HTMLInputElement) => [min, max, step])).toEqual(["2", "12", "2"]);

  const card = page.getByRole("region", { name: "Distribution", exact: true });
  await card.scrollIntoViewIfNeeded();
  await card.locator("summary").click();
  expect(await card.locator("tbody td").first().innerText()).toMatch(/^100/);
  await expectAccessible(page);

  await page.getByRole("combobox", { name: "params.mode" }).selectOption("hard");
  await eventually(() => card.innerText()).toContain("Always 0");
  await page.getByRole("button", { name: "Reset params.mode to easy" }).click();

  await eventually(() => card.innerText()).toContain("Mean");
  await card.locator("svg [role=button]").nth(9).click();
  await page.locator(".results-runs li strong").first().click();
  await eventually(() => page.locator(".track-value", { hasText: "weather" }).first().innerText()).toContain("storm");
});
