import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { cli, folder, ROOT } from "../support/cli.ts";

test("the manual's game is solved, its strategy is written, and workers play it", async () => {
  const cwd = folder();
  const [, example] = readFileSync(join(ROOT, "docs/solving.md"), "utf8").match(/```toml\n(.*?)```/s);
  writeFileSync(join(cwd, "game.toml"), `format = 1\nmodel = "world"\n${example}`);
  const solved = await cli(["solve", "game.toml", "--csv", "strategy.csv"], cwd);
  expect(solved.stdout).toMatch(/die +4\.66667/);
  const rows = csvParse(readFileSync(join(cwd, "strategy.csv"), "utf8"));
  const kept = (tick) => rows.filter((row) => row.tick === tick && row.option === "keep").map(({ die }) => die);
  expect([kept("0"), kept("1")]).toEqual([
    ["5", "6"],
    ["4", "5", "6"],
  ]);

  const [one, two] = await Promise.all(
    ["1", "2"].map((jobs) => cli(["run", "game.toml", "--json", "--jobs", jobs], cwd)),
  );
  expect([two.stdout, JSON.parse(one.stdout).gates[0].passed]).toEqual([one.stdout, true]);
});
