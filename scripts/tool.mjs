import { spawn } from "node:child_process";
import { once } from "node:events";

/** Runs a package's program in a process of its own, so that other builds go on meanwhile. */
export async function runTool(path, ...args) {
  const [code] = await once(
    spawn(process.execPath, [`node_modules/${path}`, ...args], { stdio: ["ignore", 2, 2] }),
    "close",
  );
  if (code !== 0) throw new Error(`${path} failed`);
}
