// Loads the command line's bundles with the bytecode that V8 made of them last time, which saves parsing them again.
// Node's own compile cache would do, but it needs version 22.

// An import of a built-in module would also load every part of it that Node otherwise leaves for later.
const { createHash } = process.getBuiltinModule("node:crypto");
const fs = process.getBuiltinModule("node:fs");
const { createRequire, wrap } = process.getBuiltinModule("node:module");
const { tmpdir } = process.getBuiltinModule("node:os");
const { basename, dirname, join } = process.getBuiltinModule("node:path");
const { Script } = process.getBuiltinModule("node:vm");

const SEAL_BYTES = 20;

function sealOf(...parts: (string | Uint8Array)[]): Buffer {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha1")).digest();
}

/** A cache only saves time, so no failure of it may stop a command. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Bytecode is run as it is found, so only a folder that nobody else can write to will do. */
function privateFolder(): string | undefined {
  const { NODE_COMPILE_CACHE, NODE_DISABLE_COMPILE_CACHE, NODE_V8_COVERAGE } = process.env;
  if (NODE_DISABLE_COMPILE_CACHE || NODE_V8_COVERAGE) return undefined;
  const user = process.getuid?.();
  const folder = join(NODE_COMPILE_CACHE || tmpdir(), `tickwright-code-${user ?? "cache"}`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const found = fs.lstatSync(folder);
  return found.isDirectory() && (user === undefined || (found.uid === user && (found.mode & 0o077) === 0))
    ? folder
    : undefined;
}

/** V8 checks only the length of the source, and may crash on damaged bytecode, so a seal covers both. */
function readBytecode(file: string, source: Buffer): Buffer | undefined {
  const bytes = fs.readFileSync(file);
  const bytecode = bytes.subarray(SEAL_BYTES);
  return sealOf(source, bytecode).equals(bytes.subarray(0, SEAL_BYTES)) ? bytecode : undefined;
}

/** By renaming, so that a command which starts meanwhile reads a whole file. */
function writeBytecode(file: string, source: Buffer, bytecode: Buffer): void {
  const draft = `${file}.${process.pid}`;
  try {
    fs.writeFileSync(draft, Buffer.concat([sealOf(source, bytecode), bytecode]));
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Runs a CommonJS bundle. V8 compiles only the functions that are called, so each `use` has a cache of its own. */
export function runBundle(entry: string, use: string): void {
  const [home, folder] = [dirname(entry), attempt(privateFolder)];
  const prefix = sealOf(`${[home, process.version, process.arch, process.execArgv, use]}`).toString("hex", 0, 8);
  const requireOther = createRequire(entry);
  const modules = new Map<string, { exports: unknown }>();
  const unsaved: (() => void)[] = [];

  function compile(path: string): (...args: unknown[]) => void {
    const source = fs.readFileSync(path);
    // Presets and cores are only text.
    const name = basename(path);
    const file = folder && !name.startsWith("text-") ? join(folder, `${prefix}-${name}`) : undefined;
    const cachedData = file === undefined ? undefined : attempt(() => readBytecode(file, source));
    const script = new Script(wrap(source.toString()), { filename: path, cachedData });
    if (file && (!cachedData || script.cachedDataRejected))
      unsaved.push(() => writeBytecode(file, source, script.createCachedData()));
    return script.runInThisContext();
  }

  function require(id: string): unknown {
    // Commander asks for it at once, but needs it only for commands that are other programs.
    if (id === "node:child_process") return new Proxy({}, { get: (_, key) => requireOther(id)[key] });
    if (!id.startsWith("./")) return requireOther(id);
    const path = join(home, id);
    let module = modules.get(path);
    if (!module) {
      module = { exports: {} };
      modules.set(path, module);
      compile(path)(module.exports, require, module, path, home);
    }
    return module.exports;
  }

  // A command that was refused or interrupted has not called much of what the next one will.
  process.once("exit", (code) => {
    if (code <= 1) for (const save of unsaved) attempt(save);
  });
  require(`./${basename(entry)}`);
}
