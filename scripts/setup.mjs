// Installs and builds whatever is missing or out of date: node scripts/setup.mjs TARGET...
// It speaks only on stderr, so that a command's own output stays clean.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { TARGETS } from "./targets.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
/** No scripts, or `prepare` would start this one again. An npm that ran this one hands down its own flags too. */
const INSTALL_FLAGS =
  "--include=dev --ignore-scripts --global=false --location=project --dry-run=false --no-audit --no-fund";

function filesUnder(path) {
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];
}

async function unlessFresh(stamp, { label, from, makes, build }) {
  const hash = createHash("sha256");
  for (const file of from.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const fingerprint = hash.digest("hex");
  if ([stamp, ...makes].every(existsSync) && readFileSync(stamp, "utf8") === fingerprint) return;

  console.error(`Preparing ${label}...`);
  rmSync(stamp, { force: true });
  await build();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, fingerprint);
}

/** npm writes its own record of node_modules last, so an interrupted install does not count. */
function isInstalled() {
  const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

export async function setUp(names) {
  process.chdir(ROOT);
  if (!isInstalled()) {
    console.error("Installing the dependencies...");
    execSync(`npm ci ${INSTALL_FLAGS}`, { stdio: ["ignore", 2, 2] });
  }
  // Each target starts once, as soon as those that it needs are built.
  const started = {};
  const make = (name) => {
    const target = TARGETS[name];
    started[name] ??= Promise.all((target.needs ?? []).map(make)).then(() =>
      unlessFresh(`build/${name}.stamp`, target),
    );
    return started[name];
  };
  await Promise.all(names.map(make));
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) await setUp(process.argv.slice(2));
