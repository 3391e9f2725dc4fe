// The nation in the workbench.
import { expect, test } from "vitest";
import { formatText } from "../../web/desk/text/format.ts";
import { loaded, replay } from "../support/lab.ts";
import { eventually, expectAccessible, expectShown, useWorkbench } from "./page.ts";
import { fromCli, goTo, press, SMALL_BATCH } from "./shell.ts";

const open = useWorkbench();
const TYRANT = "nation/strategies/tyrant";

test("the deck comes only with the republic, whose replay shows its cards, dangers, budgets and verdict", async () => {
  const decks = [];
  const page = await open(SMALL_BATCH, async (blank) => {
    blank.on("request", (request) => request.url().includes("/deck-") && decks.push(request.url()));
  });
  await press(page, "Scenarios");
  await page.getByRole("button", { name: "nation/republic" }).waitFor();
  expect(await page.locator(".tile small", { hasText: "nation/" }).allTextContents()).toEqual([
    "nation/republic",
    "nation/starter",
  ]);
  expect(decks).toEqual([]);
  await page.keyboard.press("Escape");

  await goTo(page, `#scenario=nation/republic&with=${TYRANT}&runs=64&run=0`);
  await expectShown(page, await fromCli("nation/republic", "--with", TYRANT, "--runs", "64"));
  expect([decks.length, await page.getByLabel("Tyrant").isChecked()]).toEqual([1, true]);

  const { events, frames } = await replay("nation/republic", { with: [TYRANT] });
  const { cards, dangers } = (await loaded("nation/republic")).document;
  const [card, verdict] = ["card", "verdict"].map((wanted) => events.find(({ type }) => type === wanted));
  const textOf = (selector) => page.locator(selector).first().textContent();
  await press(page, "Next card");
  await eventually(async () => formatText(await textOf(".nation-paper [aria-current=true]"))).toBe(
    formatText(cards[card.id].options[card.option].label, "en"),
  );
  expect(await textOf(".track-limits")).toBe(`revolution above ${dangers.revolution.unrest_above}`);

  await page.keyboard.press("End");
  await eventually(() => textOf(".nation-grade b")).toBe(verdict.grade);
  const police = page.locator(".nation-budget div", { hasText: "Police" }).locator("data");
  await eventually(async () => Number(await police.getAttribute("value"))).toBe(frames.at(-1)["budget.police"]);
  await expectAccessible(page, ".nation-panel:nth-child(-n + 4)");

  await page.getByLabel("Find cards").fill(cards[card.id].title.en);
  await eventually(() => page.getByRole("region", { name: "Cards" }).textContent()).not.toContain("commonest");
});

test("a drag that outruns the compiler ends on its last place, unless another scenario is opened meanwhile", async () => {
  const page = await open("#scenario=nation/republic&runs=8");
  await page.getByRole("searchbox", { name: "Search the parameters" }).fill("run.max_ticks");
  const slider = page.getByRole("slider", { name: "run.max_ticks" });
  const dragThrough = (values) =>
    slider.evaluate(async (input, places) => {
      for (const place of places) {
        input.valueAsNumber = place;
        input.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    }, values);

  await dragThrough([901, 801, 701, 601, 501, 401]);
  await expectShown(page, await fromCli("nation/republic", "--runs", "8", "--set", "run.max_ticks=401"));
  expect(await slider.inputValue()).toBe("401");

  await dragThrough([301, 201]);
  await goTo(page, "#scenario=world/starter&runs=100");
  await expectShown(page, await fromCli("world/starter", "--runs", "100"));
});
