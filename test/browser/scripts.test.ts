import { expect, test } from "vitest";
import { eventually, openFiles, useWorkbench } from "./page.ts";
import { goTo, SMALL_BATCH } from "./shell.ts";

const open = useWorkbench();

const GAME = `format = 1
model = "world"
run = { runs = 64, max_ticks = 2 }
entities.kay = { kind = "hero", name = "Sir <b>Kay</b>" }

[kinds.hero]
vars = { hp = 20, luck = { record = false } }
tick = '''
luck = 4d6kh3 # if only
if luck > 0
  hp -= 1
  say "{self} has {hp} left."
end
'''
`;

test("a script is coloured in the editor, and what it says is the replay's story", async () => {
  const page = await open(SMALL_BATCH);
  await openFiles(page, { "game.toml": GAME });
  await page.getByRole("tab", { name: "Text" }).click();
  await eventually(() => page.locator(".cm-script-keyword").allTextContents()).toEqual(["if", "say", "end"]);
  const colourOf = (type) =>
    page
      .locator(`.cm-script-${type}`)
      .first()
      .evaluate((mark) => getComputedStyle(mark.firstElementChild ?? mark).color);
  const colours = await Promise.all(["keyword", "name", "number", "comment", "string"].map(colourOf));
  expect(new Set(colours).size).toBe(5);

  await goTo(page, `${new URL(page.url()).hash}&run=0`);
  const log = () => page.locator(".replay-log").textContent();
  await eventually(log).toContain("Sir <b>Kay</b> has 19 left.");
  expect(await log()).not.toContain("luck");
  await page.getByLabel("Detail").selectOption("changes");
  await eventually(log).toContain("luck");
});
