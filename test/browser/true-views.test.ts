// What the analyses and the replay say is true of the scenario, the run and the tick on show.
import { expect, test } from "vitest";
import { eventually, expectAccessible, openFiles, useWorkbench } from "./page.ts";
import { enter, goTo, press } from "./shell.ts";

const open = useWorkbench();

const region = (page, name) => page.getByRole("region", { name, exact: typeof name === "string" });
const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
const expectText = (locator, text) => eventually(() => locator.innerText()).toMatch(text);

/** An ambush at tick 5, of chance `risk`, loses the game. Hunger does more harm before it, and less by the end. */
const AMBUSH = `format = 1
model = "world"
name = "Ambush"
run = { runs = 200, max_ticks = 9 }
params = { risk = 0.9, hunger = 1, purse = 50 }
uncertain."params.purse" = "params.purse * uniform(0.9, 1.1)"
vars = { hp = { start = 100, max = 100 }, coins = "purse" }
rules.tick = ["hp -= hunger", "hp -= 60 if tick == 5 and chance(risk)"]
incidents.burning = { when = "tick == 3", chance = 1, duration = 2 }
endings.lost.when = "ticks == 9 and hp < 50"
gates.fair = { value = "rate(ended(lost))", min = 0.2, max = 0.6 }
tune = { "params.risk" = [0, 1] }`;

async function openGame(name, text, question) {
  const page = await open("#scenario=world/starter&runs=1&analysis=tune");
  await page.locator(".study").waitFor();
  await openFiles(page, { "game.toml": text });
  await page.getByRole("heading", { name }).waitFor();
  await goTo(page, `${new URL(page.url()).hash}&${question}`);
  return page;
}

test("tuning's verdict lapses with an edit and returns with its undoing, and applying it counts as an edit", async () => {
  const page = await openGame("Ambush", AMBUSH, "analysis=tune&start=1");
  await press(page, "Apply");
  await expectText(region(page, "Answer"), /^Every gate is met\..*It is applied/);
  await tab(page, "Compare");
  await expectText(page.getByLabel("From A to B"), /params\.risk 0\.9 → 0\.\d/);

  await tab(page, "Tune");
  await enter(page, "Value of params.hunger", "9");
  await expectText(region(page, "Answer"), /^This answer is out of date\./);
  expect(await page.locator(".study:visible").innerText()).not.toMatch(/gate is met|of 1 hold/);
  await press(page, "Reset params.hunger to 1");
  await expectText(region(page, "Answer"), /^Every gate is met\./);

  // These are the numbers that were tuned, and their gate fails.
  await enter(page, "Value of params.risk", "0.9");
  await expectText(region(page, "Answer"), /^This answer is out of date\./);
  await enter(page, "Value of params.risk", "1");
  await tab(page, "Compare");
  await expectText(page.getByLabel("From A to B"), "params.risk 0.9 → 1");
});

test("two stories part at the crossing that goes otherwise", async () => {
  const page = await open(
    "#scenario=journey/classic-balanced&runs=1&analysis=compare&change=crossing.detour=0.4&pair=44",
  );
  await press(page, "day 83");
  const told = (side) => region(page, side).getByLabel("Events").locator("[data-state=current]").first();
  await expectText(told("Side A"), "pays a bribe and passes");
  await expectText(told("Side B"), "must detour");
});

test("a turning point names its change, Why ranks up to the tick shown, and a bound's cut is told", async () => {
  const page = await openGame("Ambush", AMBUSH, "run=0&tick=4&why=hp&odds=200&what-if=hp=500&at=2");
  await enter(page, "Value of params.risk", "0.7");
  await expectText(page.getByLabel("Turning points"), /hp 95 → 34 .60 by rules\.tick: hp -= 60 if/);
  expect(await page.getByLabel("Turning points").innerText()).not.toContain("burning ends");
  await expectText(region(page, /^What if/), "A bound holds hp at 100");
  await expectAccessible(page, ".odds");

  const causes = () => region(page, "Why").getByRole("rowheader").allTextContents();
  expect(await causes()).toEqual(["rules.tick: hp -= hunger"]);
  await page.getByRole("slider", { name: "Position" }).fill("5");
  await eventually(causes).toEqual([expect.stringContaining("hp -= 60"), "rules.tick: hp -= hunger"]);
});

test("a sweep of an uncertain input spans its draws, and its chosen point comes into view", async () => {
  const page = await openGame("Ambush", AMBUSH, "analysis=sweep&vary=params.risk=0:1:3");
  await page.setViewportSize({ width: 1280, height: 500 });
  await enter(page, "Vary", "params.purse");
  const endOf = async (label) => Math.round(Number(await page.getByLabel(label, { exact: true }).inputValue()));
  await eventually(() => Promise.all(["From", "To"].map(endOf))).toEqual([45, 55]);

  const point = page
    .locator(".study .targets")
    .getByRole("button", { name: /^params\.purse/ })
    .first();
  await point.evaluate((part) => part.scrollIntoView({ block: "end" }));
  await point.click();
  await eventually(() =>
    region(page, "Chosen point").evaluate((one) => one.getBoundingClientRect().bottom <= innerHeight),
  ).toBe(true);
});

test("the boss fight's sliders are numbers that are in play", async () => {
  const page = await open("#scenario=world/boss-fight&runs=1");
  const values = () => page.locator(".slider-value").evaluateAll((all) => all.map(({ value }) => Number(value)));
  await eventually(async () => (await values()).filter((value) => value > 0).length).toBe(6);
});

/** A few runs carry the mean of `prize`, and `rate` moves only in its sixth digit. */
const LOTTERY = `format = 1
model = "world"
name = "Lottery"
run = { runs = 1000, max_ticks = 2 }
params.spread = 3
vars.rate = 1.00001
rules.tick = ["rate += 0.00002"]
metrics.prize = "lognormal(0, spread)"`;

test("an open interval is explained wherever it shows, and a replay tells close figures apart", async () => {
  const page = await openGame("Lottery", LOTTERY, "run=0&tick=1");
  const address = new URL(page.url()).hash.split("&")[0];
  await expectText(region(page, "What changed"), "1.00003 → 1.00005");
  await expectText(region(page, "Metrics"), /rate\s+1\.00005/);
  await expectText(region(page, "Values"), "1.00005");
  await page.getByText(/^All metrics/).click();
  await expectText(page.locator(".results-table"), /\+∞.*∞ marks what/s);

  await goTo(page, `${address}&analysis=compare&change=params.spread=3.2`);
  await expectText(region(page, "How metrics change"), /to \+∞.*∞ marks what/s);
  await goTo(page, `${address}&analysis=sweep&vary=params.spread=0.1:3:2&metric=prize`);
  await expectText(region(page, /^Mean of prize/), "reaches the edge is open");
});
