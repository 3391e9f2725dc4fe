import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.ts";

test("the workbench imports only its named surface of src, of at most 25 modules", () => {
  const folder = join(ROOT, "web/workbench");
  const texts = readdirSync(folder, { recursive: true })
    .filter((path) => /\.(tsx?|css)$/.test(path))
    .map((path) => readFileSync(join(folder, path), "utf8"));
  const imported = [...new Set(texts.join().match(/(?<=\.\.\/src\/)[^"]+/g))];
  // The first serves the page's loader of cores, which workers use too, and the last loads on a click.
  expect(imported.filter((path) => !/^(page\/\w+|analysis\/\w+\/(command|page))\.ts$/.test(path)).sort()).toEqual([
    "generated/layout.ts",
    "report/charts/colours.css",
    "report/csv.ts",
  ]);
  expect(imported.length).toBeLessThanOrEqual(25);
});
