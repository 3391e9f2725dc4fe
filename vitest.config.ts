import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** These play millions of runs to check a statistical claim, or wait for a server. */
const LONG = [
  "compiler/properties",
  "conflict/advantage",
  "journey/presets",
  "nation/strategies",
  "play/deck-rounds",
  "queue/{cluster,servers}",
  "results/intervals",
  "solve/agreement",
  "tune/{commands,objective,search,valleys}",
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
