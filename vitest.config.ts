import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: {
    // Tests that call the source run the core with its assertions. Those that spawn the command line run the release.
    alias: { "../generated/core.ts": fileURLToPath(new URL("build/core-checked.ts", import.meta.url)) },
  },
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The default of one second is too short for a busy machine.
    expect: { poll: { timeout: 20_000 } },
    isolate: false,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
