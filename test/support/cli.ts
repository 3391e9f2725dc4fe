// The built command line, in a scratch folder.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A folder holding these files, removed when the test ends. */
export function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), "tickwright-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), contents);
  }
  return path;
}

// Node reads extra certificates as it starts, which takes a fifth of a short command. No command uses them.
const env = { ...process.env, npm_lifecycle_script: "", NODE_EXTRA_CA_CERTS: undefined };

/** Runs Node with these arguments. `finished` gives `{ code, stdout, stderr }`. */
export function startNode(args, cwd = ROOT) {
  const child = spawn(process.execPath, args, { cwd, env });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  return { child, finished: new Promise((resolve) => child.on("close", (code) => resolve({ code, ...output }))) };
}

export function start(args, cwd) {
  return startNode([join(ROOT, "dist/node/cli.js"), ...args], cwd);
}

export function cli(args, cwd) {
  return start(args, cwd).finished;
}

/** The JSON of a command that must succeed. */
export async function cliJson(args, cwd) {
  const { code, stdout, stderr } = await cli([...args, "--json"], cwd);
  if (code !== 0) throw new Error(`exit ${code}: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}
