import { expect, test } from "vitest";
import { cliJson } from "../support/cli.ts";
import { download, eventually, expectAccessible, expectShown, openFiles, useWorkbench } from "./page.ts";
import { enter, fromCli, goTo, press, SMALL_BATCH } from "./shell.ts";

const open = useWorkbench();

const searching = (rollouts) => `extends = ["world/pig"]
format = 1
model = "world"
params.target = 30
players.first = { policy = "search", rollouts = ${rollouts} }
`;

test("the ladder's tab gives what the command does", async () => {
  const page = await open("#scenario=world/duel-deck&runs=30&analysis=ladder&rollouts=4&player=red");
  const expected = await cliJson(["ladder", "world/duel-deck", "--runs", "30", "--rollouts", "4", "--player", "red"]);
  await eventually(() => page.getByLabel("Findings").locator("p").allTextContents()).toEqual(expected.findings);
  expect(JSON.parse(await download(page, page.getByRole("button", { name: "JSON" })))).toEqual(expected);
  await expectAccessible(page);
  await enter(page, "Options", "orders.flee");
  await eventually(() => page.getByRole("alert").allTextContents().then(String)).toContain(
    'unknown option "orders.flee"',
  );
});

test("results count the options, and a replay weighs them", async () => {
  const page = await open(SMALL_BATCH);
  await openFiles(page, { "game.toml": searching(10) });
  await eventually(() => page.locator("h2").allTextContents()).toContain("Pig");
  await enter(page, "Runs", "70");
  const set = ["params.target=30", "players.first.policy=search", "players.first.rollouts=10"].flatMap((one) => [
    "--set",
    one,
  ]);
  await expectShown(page, await fromCli("world/pig", "--runs", "70", ...set));
  await eventually(() => page.getByRole("region", { name: "Choices" }).textContent()).toMatch(
    /throw.roll.*throw.hold/s,
  );

  await goTo(page, `${new URL(page.url()).hash}&run=0&tick=1`);
  const { events } = await cliJson(["replay", "world/pig", ...set]);
  const { options } = events.find(({ type, tick }) => type === "choice" && tick === 1);
  const rows = () => page.locator(".replay-options tbody tr").allTextContents();
  await eventually(async () => (await rows()).map((row) => row.replace(" (taken)", "")).sort()).toEqual(
    options.map(({ label, goal }) => `${label}${+goal.toPrecision(4)}`).sort(),
  );
  await expectAccessible(page, ".replay");
});

test("a long search waits to be started, and can be cancelled", async () => {
  const page = await open(SMALL_BATCH);
  await openFiles(page, { "game.toml": searching(1_000_000) });
  await page.getByText(/^Searching will take about [\d,]+ rollouts and/).waitFor();
  await press(page, "Start");
  await page.getByText(/% of about [\d,]+ rollouts/).waitFor();
  await press(page, "Cancel");
  await page.getByText("The batch was cancelled").waitFor();
});
