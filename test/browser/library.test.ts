// The built package, as someone who has installed it would use it.
import { cpSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { build, createServer } from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { cliJson, folder, ROOT, startNode } from "../support/cli.ts";
import { useBrowser } from "./chromium.ts";
import { serve } from "./serve.ts";

const MATHS = join(ROOT, "test/browser/maths.toml");
const PRESET = "journey/classic-balanced";
const REPUBLIC = "nation/republic";

/** A project with the package copied in, so that nothing resolves through this repository's node_modules. */
function project(files) {
  const root = folder({ "package.json": '{ "type": "module" }', ...files });
  for (const path of ["package.json", "dist/browser", "dist/types"]) {
    cpSync(join(ROOT, path), join(root, "node_modules/tickwright", path), { recursive: true });
  }
  return root;
}

const app = (specifier) =>
  project({
    "index.html": '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
    "main.js": `import * as tickwright from "${specifier}"; globalThis.tickwright = tickwright;`,
  });

const viteConfig = (root) => ({ configFile: false, logLevel: "error", root });

async function served(root) {
  const { url, close } = await serve(root);
  onTestFinished(close);
  return url;
}

const WAYS = {
  "served as it is": () => served(app("./node_modules/tickwright/dist/browser/index.js")),

  // Other bundlers, and the dev servers of Vite 6 and 7, move the scripts and take no other file with them.
  "with no file but its scripts"() {
    const root = app("./moved/index.js");
    const filter = (path) => !statSync(path).isDirectory() || basename(path) === "browser";
    cpSync(join(ROOT, "dist/browser"), join(root, "moved"), { recursive: true, filter });
    return served(root);
  },

  async "built into a Vite app"() {
    const root = app("tickwright");
    await build({ ...viteConfig(root), base: "./" });
    return served(join(root, "dist"));
  },

  async "under Vite's dev server"() {
    const server = await createServer({ ...viteConfig(app("tickwright")), server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    return (await server.listen()).resolvedUrls.local[0];
  },
};

describe("in a page", () => {
  const open = useBrowser();
  let expected = null;

  test.for(Object.keys(WAYS))("%s, the library gives Node's results", async (way) => {
    expected ??= Promise.all([PRESET, MATHS, REPUBLIC].map((source) => cliJson(["run", source, "--runs", "128"])));
    const page = await open(await WAYS[way]());
    const [preset, maths, republic] = await page.evaluate(
      async (sources) => {
        const { loadScenario, run } = globalThis.tickwright;
        return Promise.all(sources.map(async (source) => run(await loadScenario(source), { runs: 128, jobs: 2 })));
      },
      [PRESET, { text: readFileSync(MATHS, "utf8") }, REPUBLIC],
    );

    expect([preset.digest, maths.digest, republic.digest]).toEqual((await expected).map(({ digest }) => digest));
    expect(page.workers().length).toBeGreaterThan(1);
    expect(maths.errors).toEqual([]);
    expect(maths.metrics.root.n).toBeGreaterThan(0);
    expect(maths.metrics.root.n).toBeLessThan(128);
  });

  test("the library starts its workers when it comes from another origin", async () => {
    const elsewhere = await served(join(ROOT, "dist/browser"));
    const page = await open(await served(app(`${elsewhere}index.js`)), undefined, [elsewhere]);
    const { digest } = await page.evaluate(async (source) => {
      const { loadScenario, run } = globalThis.tickwright;
      return run(await loadScenario(source), { runs: 128 });
    }, PRESET);
    expect(digest).toBe((await cliJson(["run", PRESET, "--runs", "128"])).digest);
  });

  test("a list of 9,000 draws can be replayed", async () => {
    const page = await open(await WAYS["served as it is"]());
    const rules = { tick: Array(9000).fill("x += uniform(1, 2)") };
    const text = JSON.stringify({ format: 1, model: "world", run: { max_ticks: 1 }, vars: { x: 0 }, rules });
    const { x } = await page.evaluate(async (text) => {
      const { loadScenario, replay } = globalThis.tickwright;
      return (await replay(await loadScenario({ name: "long.json", text }))).frames[0];
    }, text);
    // Five standard deviations, of sqrt(9000 / 12) each.
    expect(Math.abs(x - 13_500)).toBeLessThan(137);
  });
});

test("the browser library can be imported where there is no navigator", async () => {
  const script = `delete globalThis.navigator;
    const { loadScenario } = await import("./dist/browser/index.js");
    console.log((await loadScenario("${PRESET}")).model);`;
  expect(await startNode(["--input-type=module", "--eval", script]).finished).toMatchObject({
    code: 0,
    stdout: "journey\n",
  });
});

test.for(["bundler", "nodenext"])("the types resolve for a consumer, by %s rules", async (moduleResolution) => {
  const module = moduleResolution === "bundler" ? "preserve" : "nodenext";
  const root = project({
    "tsconfig.json": JSON.stringify({
      compilerOptions: { module, moduleResolution, target: "es2023", strict: true, noEmit: true },
    }),
    "main.ts": `import { InputError, listPresets, loadScenario, play, replay, type Result, run } from "tickwright";
      const scenario = await loadScenario((await listPresets())[0].name);
      const result: Result = await run(scenario, { seed: "a", onProgress: ({ done }) => done.toFixed() });
      new InputError({ message: result.digest }).problems[0].line?.toFixed();
      // @ts-expect-error Each of these would pass if its type had decayed to any.
      await run(scenario, { runs: "many" });
      // @ts-expect-error
      result.endings.timeout.ticks?.p50.toUpperCase();
      const save = (await play(scenario)).save();
      // @ts-expect-error
      (await play(scenario, { save })).save().seed.toFixed();
      // @ts-expect-error
      (await replay(scenario)).ending.toFixed();`,
  });
  const checked = await startNode([join(ROOT, "node_modules/typescript/bin/tsc")], root).finished;
  expect(checked).toMatchObject({ code: 0, stdout: "" });
});
