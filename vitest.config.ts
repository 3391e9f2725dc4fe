import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** These play very many runs or scenarios to check one claim, or wait for a server. */
const LONG = [
  "analysis/sobol",
  "cli/results",
  "compiler/properties",
  "conflict/{advantage,effects,import-input,laws,presets,properties}",
  "journey/presets",
  "nation/{deck,strategies}",
  "play/{deck-rounds,odds,saves}",
  "queue/{cluster,servers}",
  "results/intervals",
  "solve/{agreement,perfect}",
  "tune/{commands,guarantees,objective,search,valleys}",
].map((name) => `test/${name}.test.ts`);
const BROWSER = ["test/browser/*.test.ts"];

export default defineConfig({
  resolve: {
    // Tests that call the source run the core with its assertions. Those that spawn the command line run the release.
    alias: { "../generated/core.ts": fileURLToPath(new URL("build/core-checked.ts", import.meta.url)) },
  },
  test: {
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: [...LONG, ...BROWSER] } },
      { extends: true, test: { name: "long", include: LONG } },
      { extends: true, test: { name: "browser", include: BROWSER } },
    ],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The default of one second is too short for a busy machine.
    expect: { poll: { timeout: 20_000 } },
    isolate: false,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
