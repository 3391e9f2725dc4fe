import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cliJson, folder } from "../support/cli.ts";
import { download, eventually, expectAccessible, expectShown, openFiles, useWorkbench } from "./page.ts";
import { enter, goTo, press } from "./shell.ts";

const DUEL = `format = 1
model = "world"
name = "Duel"
run = { runs = 400, max_ticks = 1 }
params = { edge = 2, a = { value = "club", of = ["club", "axe"] }, b = { value = "club", of = ["club", "axe"] } }
vars.lead = "edge * (a - b) + uniform(-5, 5)"
endings = { won.when = "lead > 0", lost.when = "lead <= 0" }

[variants.sharp]
params = { edge = 4, a = "axe" }
`;

describe("the workbench", () => {
  const open = useWorkbench();
  async function openDuel() {
    const page = await open("#scenario=world/starter&runs=64");
    await page.locator(".results:visible").waitFor();
    await openFiles(page, { "duel.toml": DUEL });
    await page.getByRole("heading", { name: "Duel" }).waitFor();
    return { page, file: join(folder({ "duel.toml": DUEL }), "duel.toml") };
  }

  test("picks a variant and a metric's precision, which a draft and a link keep", async () => {
    const { page, file } = await openDuel();
    await page.getByLabel("Variant").selectOption("sharp");
    await page.getByLabel("Known of").selectOption("lead");
    await enter(page, "Precision", "2%");
    const flags = ["--variant", "sharp", "--precision", "2%", "--metric", "lead", "--relative"];
    const expected = await cliJson(["run", file, ...flags]);
    await expectShown(page, expected);
    await expectAccessible(page, ".panel");
    await page.reload();
    await expectShown(page, expected);

    await press(page, "Share");
    const link = page.getByRole("dialog").getByRole("textbox");
    await eventually(() => link.inputValue()).toContain("variant=sharp");
    await expectShown(await open(new URL(await link.inputValue()).hash), expected);
  });

  test("finds match-ups as the command does, and sweeps the variants", async () => {
    const { page, file } = await openDuel();
    const { hash } = new URL(page.url());
    const study = page.locator(".study:visible");
    await goTo(page, `${hash}&analysis=sweep&vary=params.a&vary=params.b&metric=won`);
    await page.getByLabel("Show as").selectOption("Match-ups");
    await eventually(() => study.innerText()).toContain("Dominated: club (by axe).");
    const flags = ["--vary", "params.a", "--vary", "params.b", "--metric", "won", "--matchups"];
    const saved = await download(page, study.getByRole("button", { name: "JSON", exact: true }));
    expect(JSON.parse(saved)).toEqual(await cliJson(["sweep", file, ...flags]));

    await goTo(page, `${hash}&analysis=sweep&vary=variant&metric=won`);
    await study.getByRole("button", { name: /^variant = sharp: won/ }).click();
    await press(page, "Set in the scenario");
    await eventually(() => page.getByLabel("Variant", { exact: true }).inputValue()).toBe("sharp");
  });
});
