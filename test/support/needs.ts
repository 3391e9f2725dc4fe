import { beforeAll, beforeEach } from "vitest";

/** Skips the enclosing suite, and says so, if its program is missing. In CI it fails instead. */
export function needs(executablePath, missing) {
  beforeAll(() => {
    if (executablePath) return;
    if (process.env.CI === "true") throw new Error(missing);
    // Written directly, because a reporter may hide both console output and skipped tests.
    process.stderr.write(`\nSKIPPING some tests: ${missing}.\n`);
  });
  beforeEach(({ skip }) => skip(!executablePath, missing));
}
