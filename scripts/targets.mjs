// What can be built, from what, and how. Tools are imported late, because they may not be installed yet.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { offlinePlugin } from "./offline-plugin.mjs";

const SHARED = ["package.json", "package-lock.json", "scripts"];
const CORE = [...SHARED, "asconfig.json", "assembly"];
const HOST = [...CORE, "src", "scenarios"];

async function compileCore(target, wasm, module, flags = []) {
  const { main } = await import("assemblyscript/asc");
  const { error } = await main(["--target", target, ...flags], { stderr: process.stderr });
  if (error) throw error;
  // Embedded, so that no platform or bundler has to find a .wasm file.
  writeFileSync(
    module,
    `export async function coreBytes(): Promise<BufferSource> {
  return Uint8Array.from(atob("${readFileSync(wasm, "base64")}"), (character) => character.charCodeAt(0));
}\n`,
  );
}

async function bundle(config) {
  const { build } = await import("vite");
  await build({ configFile: false, logLevel: "warn", ...config });
}

/** Bundled with their dependencies, which halves the time that a command takes to start. */
function bundleForNode(outDir, input) {
  return bundle({
    ssr: { noExternal: true, external: ["playwright-core"] },
    build: {
      ssr: true,
      target: "node20",
      outDir,
      rolldownOptions: { input, output: { chunkFileNames: "[name]-[hash].js" } },
    },
  });
}

function emitTypes() {
  rmSync("dist/types", { recursive: true, force: true });
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: ["ignore", 2, 2],
  });
  // Internal declarations name packages that are bundled, so a consumer does not have them. No public type uses one.
  for (const name of readdirSync("dist/types", { recursive: true }).filter((path) => path.endsWith(".d.ts"))) {
    const text = readFileSync(`dist/types/${name}`, "utf8");
    if (/(from |import\()"[^.]/.test(text)) writeFileSync(`dist/types/${name}`, `// @ts-nocheck\n${text}`);
  }
}

export const TARGETS = {
  core: {
    label: "the wasm core",
    from: CORE,
    makes: ["src/generated/core.ts", "src/generated/layout.ts", "build/core.wasm"],
    build: () =>
      compileCore("release", "build/core.wasm", "src/generated/core.ts", [
        "--transform",
        "./scripts/layout-transform.mjs",
        "--transform",
        "./scripts/inline-transform.mjs",
      ]),
  },
  checked: {
    label: "the wasm core with its assertions",
    from: CORE,
    makes: ["build/core-checked.ts"],
    build: () => compileCore("checked", "build/core-checked.wasm", "build/core-checked.ts"),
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
    makes: ["dist/web/index.html"],
    build: () =>
      bundle({
        root: "web/workbench",
        base: "./",
        plugins: [offlinePlugin],
        resolve: { alias: { "../generated/core.ts": resolve("web/workbench/core.ts") } },
        // The benchmark holds the first view to its budget, which is the limit that matters.
        build: { outDir: "../../dist/web", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
      }),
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
