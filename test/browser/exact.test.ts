import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, folder, ROOT } from "../support/cli.ts";
import { download, eventually, expectAccessible, openFiles, useWorkbench } from "./page.ts";
import { goTo } from "./shell.ts";

const PIG_FILE = join(ROOT, "bench/scenarios/perfect-pig.toml");
const pigTo = (target) =>
  `name = "Pig"\n${readFileSync(PIG_FILE, "utf8").replace("target = 100", `target = ${target}`)}`;

const study = (page) => page.locator(".study:visible");
const untilText = (page, text) => eventually(() => study(page).innerText()).toMatch(text);
const saved = (page, name) => download(page, study(page).getByRole("button", { name, exact: true }));

describe("the Exact tab", () => {
  const open = useWorkbench();

  async function openPig(target) {
    const page = await open("#scenario=world/starter&runs=64");
    await page.locator(".results:visible").waitFor();
    const before = page.url();
    await openFiles(page, { "pig.toml": pigTo(target) });
    await eventually(() => page.url()).not.toBe(before);
    return page;
  }

  test("it gives the command's figures and strategy, beside a batch and as a map", async () => {
    const cwd = folder();
    const solved = cli(["solve", PIG_FILE, "--set", "params.target=12", "--json", "--csv", "strategy.csv"], cwd);
    const page = await openPig(12);
    await page.getByRole("tab", { name: "Exact" }).click();
    const { endings } = JSON.parse((await solved).stdout);
    await untilText(page, new RegExp(`first_wins\\s+${(100 * endings.first_wins.rate).toFixed(4)}%\\s+[\\d.]+%`));
    expect(JSON.parse(await saved(page, "JSON")).endings).toEqual(endings);
    const strategy = await saved(page, "Strategy CSV");
    expect(strategy).toBe(readFileSync(join(cwd, "strategy.csv"), "utf8"));

    await page.getByLabel("Player", { exact: true }).selectOption("second");
    await page.getByRole("heading", { name: "What second does at throw" }).waitFor();
    const { hash } = new URL(page.url());
    await goTo(page, `${hash}&across=entities.second.banked&up=pot&given=entities.first.banked%3D7`);
    await untilText(page, /Where entities.first.banked is 7/);
    const [, option, goal] = strategy.match(/^second,throw,7,3,4,second,(\w+),([\d.]+)/m);
    const label = `entities.second.banked 3, pot 4: ${option}; expected goal ${+Number(goal).toPrecision(4)};`;
    expect(await page.getByRole("img", { name: label }).count()).toBe(1);
    await expectAccessible(page, ".study");

    await page.getByLabel("Max states").fill("100");
    await page.keyboard.press("Enter");
    await untilText(page, /There is no exact answer: this game has more than 100 states. The values that vary most/);
  });

  test("a batch and the tab show the solver's progress from a worker, and can cancel it", async () => {
    const page = await openPig(100);
    for (const tab of ["Results", "Exact"]) {
      await page.getByRole("tab", { name: tab, exact: true }).first().click();
      const pane = page.locator(".results:visible");
      await eventually(() => pane.innerText()).toMatch(/listing states · \d/);
      await pane.getByRole("button", { name: "Cancel" }).click();
      await eventually(() => pane.getAttribute("data-state")).toBe("cancelled");
    }
    const inPage = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    expect(inPage.filter((name) => /\/solving-/.test(name))).toEqual([]);
  });
});
