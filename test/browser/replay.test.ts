// The replay player in the built site. What it shows is compared with the command line's `replay --json`.
import { expect, test } from "vitest";
import { cli, cliJson, folder } from "../support/cli.ts";
import { eventually, expectAccessible, openFiles, useWorkbench } from "./page.ts";

const open = useWorkbench();

const panel = (page, name) => page.locator(".replay").getByRole("region", { name, exact: true });
const scrubber = (page) => page.getByRole("slider", { name: "Position" });
const expectTick = (page, tick) => eventually(() => scrubber(page).inputValue()).toBe(`${tick}`);
const currentEntries = (page) => panel(page, "Log").locator("[data-state=current] p").allTextContents();
const exactValues = (locator) => locator.locator("data").evaluateAll((all) => all.map(({ value }) => Number(value)));
const textsAt = ({ events }, tick) =>
  events.filter((event) => event.tick === tick && event.type !== "change").map(({ text }) => text);

async function openPreset(scenario, run, tick) {
  const [page, trace] = await Promise.all([
    open(`#scenario=${scenario}&runs=20&seed=7&run=${run}${tick === undefined ? "" : `&tick=${tick}`}`),
    cliJson(["replay", scenario, "--seed", "7", "--run", `${run}`]),
  ]);
  await expectTick(page, tick ?? -1);
  return { page, trace };
}

const world = (body) => `format = 1\nmodel = "world"\nrun.runs = 2\n${body}`;

/** Opens the text as a file, and then its first run. */
async function openText(text) {
  const page = await open("#scenario=world/starter&runs=2");
  await openFiles(page, { "game.toml": text });
  await eventually(() => page.url()).toContain("draft=");
  await page.evaluate(() => {
    location.hash += "&run=0";
  });
  await page.locator(".replay[aria-busy=false]").waitFor();
  return page;
}

test("a journey shows the day that the command line has, and its crossings once they are met", async () => {
  const { page, trace } = await openPreset("journey/deep-balanced", 3, 40);
  const expectDay = async (tick) => {
    const { miles, health, sanity, supplies, cash, wear, spares, permits } = trace.frames[tick];
    await eventually(() => currentEntries(page)).toEqual(textsAt(trace, tick));
    expect(await exactValues(panel(page, "Trail"))).toEqual([
      miles,
      health,
      sanity,
      supplies,
      cash,
      wear,
      spares,
      permits,
    ]);
    const days = trace.frames.slice(0, tick + 1);
    const counts = ["travel", "partial", "non_travel"].map((kind) => days.filter((day) => day.kind === kind).length);
    expect((await exactValues(panel(page, "Timeline"))).slice(0, 3)).toEqual(counts);
  };
  await expectDay(40);

  const crossing = trace.events.find(({ type }) => type === "crossing");
  const ferry = panel(page, "Trail").getByRole("button", { name: "Saltmarsh Ferry" });
  expect(await ferry.textContent()).toContain("Ahead");
  await ferry.click();
  await expectDay(crossing.tick);
  expect(await ferry.textContent()).toContain(
    { pass: "Passed", detour: "detour", terminal: "Turned" }[crossing.outcome],
  );

  expect(await page.locator(".replay-head strong").textContent()).toBe(trace.ending);
  expect(await exactValues(panel(page, "Metrics"))).toEqual(Object.values(trace.metrics));
  await expectAccessible(page, ".replay");
  await page.setViewportSize({ width: 390, height: 800 });
  await eventually(() => page.locator(".replay").evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0);
});

test("a world shows its values, its inputs and the cause of each change", async () => {
  const { page, trace } = await openPreset("world/resort", 1, 30);
  const changes = trace.events.filter(({ type, tick }) => type === "change" && tick === 30);
  const rows = panel(page, "What changed").getByRole("option");
  expect(await exactValues(rows)).toEqual(changes.map(({ from, to }) => to - from));
  for (const [index, cause] of (await rows.locator("code").allTextContents()).entries())
    expect(cause).toContain(changes[index].cause.statement);
  expect(await exactValues(panel(page, "Uncertain inputs"))).toEqual(Object.values(trace.inputs));

  const name = "entities.summit.mess";
  await rows
    .filter({ hasText: /^summit\.mess/ })
    .first()
    .click();
  const [now, gain] = await exactValues(panel(page, "Why"));
  expect([now, gain]).toEqual([trace.frames[30][name], trace.frames[30][name] - trace.start[name]]);

  const values = panel(page, "Values");
  await values.getByRole("button", { name: "Choose values" }).click();
  for (const box of await values.getByRole("checkbox").all()) await box.uncheck();
  await values.getByRole("checkbox", { name: "zone.mess" }).check();
  expect(await exactValues(values)).toEqual([trace.frames[30][name], trace.frames[30]["entities.village.mess"]]);
  await expectAccessible(page, ".replay");
});

test("a conflict's map shows the command line's frame, then one faction's knowledge, and explains an order", async () => {
  const { page, trace } = await openPreset("conflict/frontier", 0);
  const battle = trace.events.find(({ type, tick }) => type === "battle" && tick > 10);
  const frame = trace.frames[battle.tick];
  const events = trace.events.filter(({ tick }) => tick === battle.tick);
  const columns = (pattern) => Object.keys(frame).filter((name) => pattern.test(name));
  const strengthOf = (pattern) =>
    columns(pattern).reduce((sum, name) => sum + (frame[name] ? frame[name.replace(/region$/, "strength")] : 0), 0);
  const expectMap = async (control, forces) => {
    const labels = await page.locator(".war-label").evaluateAll((all) => all.map(({ title }) => title.toLowerCase()));
    expect(labels).toEqual(
      columns(control).map((name) => expect.stringMatching(`: (the )?${frame[name] || "nobody"}\n`)),
    );
    const counters = await exactValues(page.locator(".war-counter"));
    expect(counters.reduce((sum, strength) => sum + strength)).toBeCloseTo(strengthOf(forces), 6);
  };
  await scrubber(page).fill(`${battle.tick}`);
  const story = events.filter(({ type, routine }) => type !== "change" && !routine).map(({ text }) => text);
  await eventually(() => currentEntries(page)).toEqual(story);
  await expectMap(/^regions\.\w+\.control$/, /^factions\.\w+\.forces\.\w+\.region$/);
  const losses = events.flatMap(({ sides = [] }) => sides.map((side) => side.losses));
  expect(await exactValues(page.locator(".war-battle"))).toEqual(losses);

  // A click, and then a key, each pick the force whose scores are shown.
  const chosenForce = () => page.getByRole("combobox", { name: "Force" }).inputValue();
  await page.locator(".war-counter[aria-pressed=false]").first().click();
  const clicked = await chosenForce();
  await page.keyboard.press("ArrowDown");
  const force = await chosenForce();
  expect(force).not.toBe(clicked);
  const place = frame[`factions.${force.replace(".", ".forces.")}.region`];
  expect((await page.locator(".war-counter:focus").getAttribute("title")).toLowerCase().replaceAll(" ", "")).toContain(
    place,
  );
  const order = trace.events.findLast(
    (event) => event.type === "order" && event.force === force && event.tick <= battle.tick,
  );
  const terms = (score) =>
    score ? ["control", "supply", "risk", "politics", "noise", "total"].map((term) => score[term]) : [];
  const options = ["advance", "defend", "hold", "withdraw", "request_support"];
  expect(await exactValues(page.locator(".war-scores"))).toEqual(
    options.flatMap((option) => terms(order.scores[option])),
  );
  expect(await exactValues(page.locator(".war-scores [aria-current=true]"))).toEqual(terms(order.scores[order.order]));

  await page.getByLabel("Seen by").selectOption("league");
  await expectMap(/^factions\.league\.knows\.regions\./, /^factions\.league\.(knows\.)?forces\..*\.region$/);
  await expectAccessible(page, ".replay");
  await page.setViewportSize({ width: 390, height: 800 });
  await eventually(() => page.locator(".replay").evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0);
});

test("a conflict without fog says so, its names stay text, and keys outlast a focused counter", async () => {
  const page =
    await openText(`format = 1\nmodel = "conflict"\nrun = { runs = 2, max_ticks = 2 }\nregions.field.name = "<b>Field</b>"
factions.blue.forces.army = { name = "<img src=x>", region = "field", strength = 9, firepower = 1 }
rules.tick = ["factions.blue.strength = 0"]`);
  const text = await panel(page, "Map").textContent();
  for (const part of ["No fog of war", "<b>Field</b>", "<img src=x>"]) expect(text).toContain(part);
  expect(await page.locator(".replay :is(img, b)").count()).toBe(0);

  await page.locator(".war-counter").click();
  await page.keyboard.press("ArrowRight");
  await eventually(() => page.locator(".war-counter").count()).toBe(0);
  await page.keyboard.press("ArrowRight");
  await expectTick(page, 1);
});

test("keys, the scrubber and the log move the position, which a share link keeps", async () => {
  const { page, trace } = await openPreset("world/resort", 1);
  const last = trace.frames.length - 1;
  const highlight = trace.events.find(({ type }) => type === "incident.raised" || type === "card");
  const steps = [
    ["ArrowRight", 0],
    ["Shift+ArrowRight", 10],
    ["ArrowLeft", 9],
    ["End", last],
    ["ArrowRight", last],
    ["Home", -1],
    ["n", highlight.tick],
    ["p", -1],
  ];
  for (const [key, tick] of steps) {
    await page.keyboard.press(key);
    await expectTick(page, tick);
  }

  const card = trace.events.findLast(({ type }) => type === "card");
  await panel(page, "Log").getByRole("option").filter({ hasText: card.text }).last().click();
  await expectTick(page, card.tick);
  await scrubber(page).fill("25");
  await eventually(async () => {
    await page.getByRole("button", { name: "Share" }).click();
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    await page.keyboard.press("Escape");
    return link;
  }).toContain("&tick=25&");

  await scrubber(page).focus();
  await page.keyboard.press("Escape");
  await eventually(() => page.locator(".replay").count()).toBe(0);
});

test("it plays at the chosen speed, pauses, stops at the end and starts again", async () => {
  const page = await open("#scenario=world/resort&runs=2&seed=7&run=1", (blank) =>
    blank.clock.install({ time: "2026-01-01T12:00" }),
  );
  await expectTick(page, -1);
  await page.clock.pauseAt("2026-01-01T13:00");
  const play = page.getByRole("button", { name: "Play", exact: true });
  const playFor = async (milliseconds) => {
    await play.click();
    await page.clock.runFor(milliseconds);
  };
  await page.getByRole("combobox", { name: "Speed" }).selectOption("2");
  await playFor(1750);
  await page.keyboard.press("k");
  await page.clock.runFor(1000);
  await expectTick(page, 2);

  await page.getByRole("combobox", { name: "Speed" }).selectOption("100");
  await scrubber(page).fill("100");
  await playFor(500);
  await expectTick(page, await scrubber(page).getAttribute("max"));
  await play.click();
  await expectTick(page, -1);
});

test("an edit retraces the run at the same position, and typing moves nothing", async () => {
  const page = await openText(world('run.max_ticks = 50\nvars.gold = 0\nrules.tick = ["gold += 1"]\nparams.n = 1'));
  await scrubber(page).fill("9");
  expect(await exactValues(panel(page, "Values"))).toEqual([10]);
  await page.getByRole("tab", { name: "Text" }).click();
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type('\nrules.late = ["gold += n"] # k p');
  await eventually(() => exactValues(panel(page, "Values"))).toEqual([20]);
  expect(await scrubber(page).inputValue()).toBe("9");
  expect(await page.locator(".cm-content").textContent()).toContain("# k p");
});

test("a run that ends in error shows its cause, and markup stays text", async () => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  const text = world(`vars.lives = 3\nrules.tick = ["lives -= 1", "let odds = 1 / lives", "lives += 0 * odds"]
incidents.omen = { chance = 1, text = "${markup}" }`);
  const page = await openText(text);
  const { error } = JSON.parse((await cli(["replay", "game.toml", "--json"], folder({ "game.toml": text }))).stdout);
  const alert = await page.locator(".replay").getByRole("alert").textContent();
  for (const part of [`tick ${error.tick}`, `game.toml:${error.line}`, error.message, error.formula])
    expect(alert).toContain(part);
  expect(await panel(page, "Log").textContent()).toContain(markup);
  expect(await page.locator(".replay :is(img, b)").count()).toBe(0);
});

test("a run past a replay's limits says so", async () => {
  const page = await openText(world("run.max_ticks = 200_001"));
  expect(await page.locator(".replay").getByRole("alert").textContent()).toContain("limit of 200,000 ticks");
});

test("a long log keeps few rows in the page, and scrolls through the rest without a jump", async () => {
  const page = await openText(world('run.max_ticks = 5000\nvars.count = 0\nrules.tick = ["count += 1"]'));
  await scrubber(page).fill("3000");
  const log = panel(page, "Log").getByRole("listbox");
  await eventually(() => log.locator("[data-state=current]").textContent()).toContain("3,000 → 3,001");
  const rowsScrolled = await log.evaluate(async (list) => {
    const topRow = () => Number([...list.children].find((row) => row.offsetTop >= list.scrollTop).ariaPosInSet);
    const start = topRow();
    for (let turn = 0; turn < 12; turn++) {
      list.scrollTop -= 10 * list.children[0].getBoundingClientRect().height;
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }
    return start - topRow();
  });
  expect(rowsScrolled).toBeGreaterThan(100);
  expect(rowsScrolled).toBeLessThanOrEqual(121);
  expect(await log.getByRole("option").count()).toBeLessThan(100);
});

test("where the changes do not all fit, it says so, and still follows a chosen value to the end", async () => {
  const page = await openText(
    world(`run.max_ticks = 260\nkinds.ant = { vars.steps = 0, tick = ["steps += index"] }
entities.ant = { kind = "ant", count = 2001 }`),
  );
  await page.keyboard.press("End");
  await eventually(() => panel(page, "What changed").textContent()).toContain("20,000 later changes did not fit");
  await page.getByRole("searchbox", { name: "Find a value to explain" }).fill("ant_1999");
  await page.getByRole("combobox", { name: "Value to explain" }).selectOption("entities.ant_1999.steps");
  await eventually(async () => (await exactValues(panel(page, "Why")))[0]).toBe(260 * 1999);
});
