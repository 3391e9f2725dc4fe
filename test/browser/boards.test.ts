// Piles, maps and newcomers in the replay player, compared with the command line's `replay --json`.
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliJson, folder } from "../support/cli.ts";
import { eventually, expectAccessible, openFiles, useWorkbench } from "./page.ts";

const open = useWorkbench();

const GAME = `format = 1
model = "world"
run = { runs = 2, max_ticks = 6 }
links.road = { of = "town", pairs = [["ash", "birch"], ["birch", "cedar"], ["cedar", "ash"], ["cedar", "dale"]] }
piles.deck = { of = "town", start = 2, hidden = true }
piles.drawn = { of = "town" }
kinds.town = { params = { size = 1 }, vars = { sick = 0 } }
kinds.doctor = { capacity = 9, vars.at.of = "town", tick = "at = pick(town[at].road, 1)" }
rules.tick = """
move 1 from deck to drawn as card
card.sick += 1
spawn doctor
"""
[entities]
ash.kind = "town"
birch.kind = "town"
cedar = { kind = "town", params.size = 5 }
dale.kind = "town"
`;

test("a replay shows what each pile holds, and colours a map by the chosen value", async () => {
  const trace = await cliJson(["replay", join(folder({ "game.toml": GAME }), "game.toml")]);
  const page = await open("#scenario=world/starter&runs=2");
  await openFiles(page, { "game.toml": GAME });
  await eventually(() => page.url()).toContain("draft=");
  await page.evaluate(() => {
    location.hash += "&run=0&tick=3";
  });
  const panel = (name) => page.locator(".replay").getByRole("region", { name, exact: true });
  const shown = () => panel("Map of road").locator("text.value").allTextContents();

  const { cards } = trace.piles.find(({ name }) => name === "drawn").contents.find(({ tick }) => tick === 3);
  await eventually(() => panel("drawn").locator("li").allTextContents()).toEqual(
    Object.entries(cards).map(([id, copies]) => (copies > 1 ? `${id} ×${copies}` : id)),
  );
  expect(await panel("deck").textContent()).toContain("hidden");
  expect(await shown()).toEqual(trace.links[0].entities.map((id) => `${cards[id] ?? 0}`));
  const pieces = await panel("Map of road").locator(".piece title").allTextContents();
  expect(pieces.reduce((doctors, text) => doctors + Number.parseInt(text, 10), 0)).toBe(4);
  await expectAccessible(page);

  await page.getByLabel("Colour by").selectOption("size");
  await eventually(shown).toEqual(["1", "1", "5", "1"]);
  await eventually(() => page.url()).toContain("map=size");
});
