import { once } from "node:events";
import { onTestFinished } from "vitest";
import { start } from "./cli.ts";

/** Starts `tickwright ui` on a free port until the test ends. `stop` ends it sooner. */
export async function startUi(args = [], cwd = undefined) {
  const { child, finished } = start(["ui", ...args, "--port", "0"], cwd);
  const stop = () => child.kill("SIGINT") && finished;
  onTestFinished(stop);
  const failed = finished.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [printed] = await Promise.race([once(child.stdout, "data"), failed]);
  return { url: printed.trim(), stop };
}
