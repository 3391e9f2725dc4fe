// Runs what the docs print. A `toml` block is one of three things:
// - a whole scenario, if it has `format` or `extends`;
// - in the tutorial, text to paste at the end of game.toml;
// - otherwise a fragment: an overlay on the reference journey in journey.md, and a world scenario elsewhere.
// One that names a sheet reads the `csv` block above it. TOML that is not meant to load goes in a `text` block.
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { SIGNATURES } from "../src/compiler/check/functions.ts";
import { RESERVED } from "../src/compiler/syntax/statement.ts";
import { conflictSchema } from "../src/models/conflict/schema.ts";
import { nationSchema } from "../src/models/nation/schema.ts";
import { worldSchema } from "../src/models/world/schema.ts";
import { PRESETS } from "../src/presets.ts";
import { cli, folder, ROOT } from "./support/cli.ts";
import { lab, run, world } from "./support/lab.ts";

const TUTORIAL = "docs/tutorial.md";
/** Their examples state their own answers as gates, so they are played in full. */
const REFERENCE = [
  "docs/formulas.md",
  "docs/rules.md",
  "docs/world.md",
  "docs/sheets.md",
  "docs/piles.md",
  "docs/links.md",
  "docs/spawning.md",
  "docs/conflict.md",
  "docs/variants.md",
];
const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith(".md") && existsSync(join(ROOT, page)),
);

const read = (page) => readFileSync(join(ROOT, page), "utf8").replaceAll("\r\n", "\n");

function blocksOf(page) {
  const markdown = read(page);
  return [...markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(({ 1: language, 2: text, index }) => ({
    page,
    line: markdown.slice(0, index).split("\n").length,
    language,
    text,
  }));
}

function loadExample({ page, line, text }) {
  const sheet = blocksOf(page).findLast((block) => block.language === "csv" && block.line < line);
  if (sheet && /\bfrom *=/.test(text)) return lab.loadScenario(world(text), { readFile: async () => sheet.text });
  const source = { name: "example.toml", text };
  if (/^(format|extends) *=/m.test(text)) return lab.loadScenario(source);
  if (page === "docs/journey.md") return lab.loadScenario("journey/classic-balanced", { with: [source] });
  return lab.loadScenario(world(text));
}

const examples = PAGES.filter((page) => page !== TUTORIAL)
  .flatMap(blocksOf)
  .filter((block) => block.language === "toml");

test.each(examples.map((example) => [`${example.page}:${example.line}`, example]))(
  "the scenario at %s runs",
  async (_, example) => {
    const isReference = REFERENCE.includes(example.page);
    const scenario = await loadExample(example);
    const { errors, gates } = await lab.run(scenario, isReference ? {} : { runs: 50 });
    expect([...scenario.warnings, ...errors]).toEqual([]);
    if (isReference) expect(gates.filter((gate) => !gate.passed)).toEqual([]);
  },
);

test("every link between pages finds its file and its heading", () => {
  const anchorsOf = (page) =>
    read(page)
      .match(/(?<=^#+ ).*/gm)
      .map((heading) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(ROOT, target)) || (anchor !== "" && !anchorsOf(target).includes(anchor));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(isBroken)).toEqual([]);
});

describe("the tutorial", () => {
  const linesOf = (text) => text.split("\n").map((line) => line.trim().replace(/\s+/g, " "));

  function applyDiff(file, diff) {
    const side = (dropped) => diff.replace(dropped, "").replace(/^./gm, "");
    const [before, after] = [side(/^\+.*\n/gm), side(/^-.*\n/gm)];
    const parts = readFileSync(file, "utf8").split(before);
    expect(parts, `game.toml should hold this once:\n${before}`).toHaveLength(2);
    writeFileSync(file, parts.join(after));
  }

  test("prints what it shows when followed to the letter, and ends with its gates met", async () => {
    const cwd = folder();
    const file = join(cwd, "game.toml");
    let last = { args: [], code: null };
    for (const { language, text } of blocksOf(TUTORIAL)) {
      if (language === "toml") appendFileSync(file, `\n${text}`);
      if (language === "csv") writeFileSync(join(cwd, "monsters.csv"), text);
      if (language === "diff") applyDiff(file, text);
      if (language !== "console") continue;
      for (const step of text.split(/^\$ tickwright /m).slice(1)) {
        const [command, ...shown] = linesOf(step);
        const args = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
        const { code, stdout, stderr } = await cli(args, cwd);
        const printed = linesOf(stdout);
        const report = `tickwright ${command} printed:\n${stdout}${stderr}`;
        expect(code, report).toBe(shown.some((line) => line.startsWith("Failed")) ? 1 : 0);
        expect(
          shown.filter((line) => line && !printed.includes(line)),
          report,
        ).toEqual([]);
        last = { args, code };
      }
    }
    expect(last).toEqual({ args: ["check", "game.toml"], code: 0 });
  });
});

describe("the reference pages", () => {
  const formulas = read("docs/formulas.md");
  const keysOf = (node) =>
    node && typeof node === "object"
      ? [...Object.keys(node.properties ?? {}), ...Object.values(node).flatMap(keysOf)]
      : [];

  test("give every function's signature", () => {
    expect(SIGNATURES.filter((signature) => !formulas.includes(`\`${signature}\``))).toEqual([]);
  });

  test("list the reserved words", () => {
    const { text } = blocksOf("docs/formulas.md").find((block) => block.language === "text");
    expect(new Set(text.match(/\w+/g))).toEqual(RESERVED);
  });

  test("give the right value for each formula that they evaluate", async () => {
    const claims = [...formulas.matchAll(/\| `([^`]+)` is (-?\d+) \|/g)];
    const named = claims.map(([, formula], index) => [`claim_${index}`, formula]);
    const { metrics } = await run(world({ metrics: Object.fromEntries(named) }), { runs: 1 });
    expect(claims.length).toBeGreaterThan(10);
    expect(named.map(([name, formula]) => [formula, metrics[name].mean])).toEqual(
      claims.map(([, formula, value]) => [formula, Number(value)]),
    );
  });

  test("name every key of the rules and of the world model", () => {
    // The others are scenarios.md's subject.
    const own = worldSchema.omit({ format: true, model: true, name: true, run: true, gates: true });
    const keys = new Set(keysOf(z.toJSONSchema(own, { io: "input" })));
    const pages = ["rules", "world", "piles", "links", "spawning", "players", "variants"]
      .map((name) => read(`docs/${name}.md`))
      .join("");
    expect(keys).toContain("while_active");
    expect([...keys].filter((key) => !new RegExp(`\`${key}\`|\\[${key}[.\\]]`).test(pages))).toEqual([]);
  });

  test.each([
    ["conflict", conflictSchema, "rout_below"],
    ["nation", nationSchema, "mutiny_below"],
  ])("name every key of the %s model", (model, schema, sample) => {
    const shared = keysOf(z.toJSONSchema(worldSchema, { io: "input" }));
    const own = keysOf(z.toJSONSchema(schema, { io: "input" })).filter((key) => !shared.includes(key));
    const code = read(`docs/${model}.md`).match(/`[^`\n]+`|^ {4}.*/gm);
    const quoted = new Set(code.join(" ").match(/\w+/g));
    expect(own).toContain(sample);
    expect(own.filter((key) => !quoted.has(key))).toEqual([]);
  });

  test.each(["world", "conflict"])("name every %s preset", (model) => {
    const presets = [...PRESETS.keys()].filter((name) => name.startsWith(`${model}/`));
    expect(presets.filter((name) => !read(`docs/${model}.md`).includes(`| \`${name}\` |`))).toEqual([]);
  });
});
