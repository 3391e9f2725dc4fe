// What can be built, from what, and how. Tools are imported late, because they may not be installed yet.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildCheckedCore, buildReleaseCores } from "./cores.mjs";
import { licencesPlugin } from "./licences.mjs";
import { isText, sharedTexts } from "./shared-texts.mjs";
import site from "./site.mjs";
import { buildTypes } from "./types.mjs";

/** The cores take longest, so they depend on no more than they must. */
const CORE_SCRIPTS = readdirSync(new URL(".", import.meta.url))
  .filter((name) => /^cores\.|-transform\./.test(name))
  .map((name) => `scripts/${name}`);
const CORE = [...CORE_SCRIPTS, "node_modules/assemblyscript/package.json", "asconfig.json", "assembly"];
const HOST = [...CORE, "package.json", "package-lock.json", "scripts", "src", "scenarios"];

async function bundle(config) {
  const { build, mergeConfig } = await import("vite");
  // A busy machine would otherwise be warned that the build was slow.
  const quiet = { rolldownOptions: { checks: { bundlerTimings: false } } };
  const shared = { configFile: false, logLevel: "warn", plugins: [licencesPlugin], build: quiet, worker: quiet };
  await build(mergeConfig(config, shared));
}

/** Node takes longer to open a module than to parse it, so what entries share is two files. A worker needs the first. */
const NODE_CHUNKS = [
  { name: "engine", test: /src[\\/]engine[\\/](chunk|instance|retrace)\.ts|comlink/, priority: 1 },
  { name: "lab", tags: ["$initial"], minShareCount: 2 },
];

const NODE_NOTICES = "dist/node/THIRD-PARTY-NOTICES.md";
const NODE_MODULES = { chunkFileNames: "[name]-[hash].js", codeSplitting: { groups: NODE_CHUNKS } };

/** The entry starts the command, and a model's layout is only re-exported. */
const NOT_AT_START = /(node[\\/]cli|layout[\\/](conflict|journey|nation))\.ts$/;

/** Node 20 can cache the bytecode of a script, but not of a module. See src/node/code-cache.ts. */
const NODE_SCRIPTS = {
  format: "cjs",
  dynamicImportInCjs: false,
  // Names stay, for the stack of a crash.
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
  comments: false,
  entryFileNames: "[name].cjs",
  chunkFileNames: ({ facadeModuleId }) => `${isText(facadeModuleId) ? "text-" : ""}[name].cjs`,
  codeSplitting: {
    groups: [
      {
        name: "start",
        tags: ["$initial"],
        test: (id) => !NOT_AT_START.test(id),
        includeDependenciesRecursively: false,
      },
    ],
  },
};

/** Bundled with their dependencies, which halves the time that a command takes to start. */
function bundleForNode(outDir, input, { output = NODE_MODULES, plugins = [], isSecond = false } = {}) {
  return bundle({
    plugins,
    ssr: { noExternal: true, external: ["playwright-core", "bullmq", "ioredis"] },
    build: {
      ssr: true,
      target: "node20",
      outDir,
      emptyOutDir: !isSecond,
      // Strict, or the library would export what its lazy chunks share with it.
      rolldownOptions: { input, output, preserveEntrySignatures: output === NODE_MODULES && "strict" },
    },
  });
}

/** Writes the `files` that a script exports, as pairs of a name and a text. */
async function writeFrom(script, folder) {
  const { runnerImport } = await import("vite");
  const { module } = await runnerImport(script, { logLevel: "warn" });
  for (const [name, text] of module.files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export const TARGETS = {
  core: {
    label: "the wasm cores",
    from: CORE,
    makes: [
      "src/generated/core.ts",
      "src/generated/layout.ts",
      "src/generated/layout",
      "src/generated/cores",
      "build/cores",
    ],
    build: buildReleaseCores,
  },
  checked: {
    label: "the wasm core with its assertions",
    from: CORE,
    makes: ["build/core-checked.ts"],
    build: buildCheckedCore,
  },
  node: {
    label: "the command line",
    needs: ["core"],
    from: HOST,
    makes: ["dist/node/cli.js"],
    async build() {
      const { keep, borrow } = sharedTexts();
      await bundleForNode("dist/node", { commands: "src/node/cli.ts" }, { output: NODE_SCRIPTS, plugins: [keep] });
      // The command line bundles all that the library does, and more.
      const notices = readFileSync(NODE_NOTICES);
      const entries = { cli: "src/node/launch.ts", index: "src/node/index.ts", worker: "src/engine/worker.ts" };
      await bundleForNode("dist/node", entries, { plugins: [borrow], isSecond: true });
      writeFileSync(NODE_NOTICES, notices);
    },
  },
  browser: {
    label: "the library for browsers",
    needs: ["core"],
    from: HOST,
    makes: ["dist/browser/index.js"],
    build: () =>
      bundle({
        base: "./",
        // As a file, the worker would be lost by an app's bundler, and refused by a page of another origin.
        resolve: { alias: [{ find: /\?worker$/, replacement: "?worker&inline" }] },
        build: { outDir: "dist/browser", lib: { entry: "src/index.ts", formats: ["es"], fileName: "index" } },
      }),
  },
  types: {
    label: "the library's types",
    needs: ["core"],
    from: [...HOST, "tsconfig.json", "tsconfig.types.json"],
    makes: ["dist/types/index.d.ts"],
    build: buildTypes,
  },
  schema: {
    label: "the JSON Schema",
    needs: ["core"],
    from: HOST,
    makes: ["dist/schema.json"],
    build: () => writeFrom("./scripts/schema.mjs", "dist"),
  },
  site: {
    label: "the web page",
    needs: ["core"],
    from: [...HOST, "web"],
    makes: ["dist/web/index.html", "dist/web/desk/index.html"],
    build: () => bundle(site),
  },
  bench: {
    label: "the benchmark",
    needs: ["core"],
    from: [...HOST, "bench", "web/desk", "test/browser/programs.ts"],
    makes: ["build/bench/main.js"],
    build: () =>
      bundleForNode("build/bench", {
        main: "bench/main.ts",
        fresh: "bench/fresh.ts",
        memory: "bench/memory.ts",
        page: "bench/page/main.ts",
        start: "bench/start.ts",
        "deck-report": "bench/deck-report.ts",
        solve: "bench/solve.ts",
        workers: "bench/workers.ts",
        worker: "src/engine/worker.ts",
      }),
  },
};
