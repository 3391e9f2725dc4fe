// What can be built, from what, and how. Tools are imported late, because they may not be installed yet.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildCheckedCore, buildReleaseCores } from "./cores.mjs";
import site from "./site.mjs";
import { runTool } from "./tool.mjs";

const SHARED = ["package.json", "package-lock.json", "scripts"];
const CORE = [...SHARED, "asconfig.json", "assembly"];
const HOST = [...CORE, "src", "scenarios"];

async function bundle(config) {
  const { build } = await import("vite");
  await build({ configFile: false, logLevel: "warn", ...config });
}

/** Bundled with their dependencies, which halves the time that a command takes to start. */
function bundleForNode(outDir, input) {
  return bundle({
    ssr: { noExternal: true, external: ["playwright-core", "bullmq", "ioredis"] },
    build: {
      ssr: true,
      target: "node20",
      outDir,
      rolldownOptions: { input, output: { chunkFileNames: "[name]-[hash].js" } },
    },
  });
}

async function emitTypes() {
  rmSync("dist/types", { recursive: true, force: true });
  await runTool("typescript/bin/tsc", "-p", "tsconfig.types.json");
  // Internal declarations name packages that are bundled, so a consumer does not have them. No public type uses one.
  for (const name of readdirSync("dist/types", { recursive: true }).filter((path) => path.endsWith(".d.ts"))) {
    const text = readFileSync(`dist/types/${name}`, "utf8");
    if (/(from |import\()"[^.]/.test(text)) writeFileSync(`dist/types/${name}`, `// @ts-nocheck\n${text}`);
  }
}

export const TARGETS = {
  core: {
    label: "the wasm cores",
    from: CORE,
    makes: ["src/generated/core.ts", "src/generated/layout.ts", "src/generated/cores", "build/cores"],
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
    build: () =>
      bundleForNode("dist/node", {
        cli: "src/node/cli.ts",
        index: "src/node/index.ts",
        worker: "src/engine/worker.ts",
      }),
  },
  browser: {
    label: "the library for browsers",
    needs: ["core"],
    from: HOST,
    makes: ["dist/browser/index.js"],
    build: () =>
      bundle({
        base: "./",
        build: { outDir: "dist/browser", lib: { entry: "src/index.ts", formats: ["es"], fileName: "index" } },
      }),
  },
  types: {
    label: "the library's types",
    needs: ["core"],
    from: [...HOST, "tsconfig.json", "tsconfig.types.json"],
    makes: ["dist/types/src/index.d.ts"],
    build: emitTypes,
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
    from: [...HOST, "bench", "test/browser/programs.ts"],
    makes: ["build/bench/main.js"],
    build: () =>
      bundleForNode("build/bench", {
        main: "bench/main.ts",
        page: "bench/page/main.ts",
        worker: "src/engine/worker.ts",
      }),
  },
};
