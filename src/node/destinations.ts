// Where an output flag may write: apart from the other outputs, and never over a scenario.
import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { decoded } from "../scenario/encoding.ts";
import { normalised } from "../scenario/layer.ts";
import { LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { isFileName } from "../scenario/syntax.ts";
import { parse } from "../scenario/syntaxes/toml.ts";
import { reserveStdout } from "./terminal.ts";

export const STDOUT = "-";

/** Given by a command that writes scenarios: true of the text of a file that it wrote, and so may replace. */
export type IsOwn = (text: string) => boolean;

/** A scenario is read by its extension, so what is written as TOML must be named so. */
export function checkTomlName(path: string | undefined, what: string): void {
  if (path !== undefined && path !== STDOUT && !/\.toml$/i.test(path))
    throw new InputError({ message: `cannot write ${path}: ${what}'s name must end in .toml` });
}

/** The same for every spelling of a path and every link to it, whether or not the file exists. */
async function identityOf(path: string): Promise<string> {
  const file = await stat(path, { bigint: true }).catch(() => undefined);
  if (file) return `${file.dev}:${file.ino}`;
  return join(await realpath(dirname(path)).catch(() => resolve(dirname(path))), basename(path));
}

/** Runs before any command. Each flag whose value is called `<file>` is an output. */
export async function checkOutputsApart(command: Command): Promise<void> {
  const { json, ...values } = command.opts();
  const taken = new Map<string, { flag?: string; path: string }>();
  if (json) taken.set(STDOUT, { flag: "--json", path: STDOUT });
  for (const option of command.options.filter(({ flags }) => flags.endsWith("<file>"))) {
    const path: string | undefined = values[option.attributeName()];
    if (path === undefined) continue;
    const identity = path === STDOUT ? STDOUT : await identityOf(path);
    const first = taken.get(identity);
    if (first) {
      const clash =
        path === STDOUT ? "write to stdout; give one a file" : `name ${first.path}; give each a file of its own`;
      throw new InputError({ message: `${first.flag} and ${option.long} both ${clash}` });
    }
    taken.set(identity, { flag: option.long, path });
    if (path === STDOUT) reserveStdout();
  }
}

function holdsToml(text: string): boolean {
  try {
    return Object.keys(parse(text) as object).length > 0;
  } catch {
    return false;
  }
}

/** Undefined if it is too large for a scenario, or is not text. */
async function textOf(path: string, size: number): Promise<string | undefined> {
  if (size > LIMITS.fileBytes) return undefined;
  return readFile(path)
    .then((bytes) => normalised(decoded(bytes)))
    .catch(() => undefined);
}

/** Throws an Error that gives the cause. `path` is a regular file, or none yet. `inputs` are what the command reads. */
export async function checkReplaceable(path: string, inputs: readonly string[], isOwn?: IsOwn): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (!existing) {
    // Most likely the flag's value was forgotten, and a scenario's name was mistyped too.
    if (!isOwn && isFileName(path)) throw new Error("that is a scenario's name; give the report another extension");
    return;
  }
  const [identity, ...read] = await Promise.all([path, ...inputs].map(identityOf));
  if (read.includes(identity)) throw new Error("it is one of the scenario's own files");

  const text = await textOf(path, existing.size);
  if (isOwn) {
    if (text === "" || (text !== undefined && isOwn(text))) return;
    throw new Error("this command did not write it, or it has been edited since; delete it, or choose another name");
  }
  // A file that another extends may have any name, and is then read as TOML.
  if (isFileName(path) || isFileName(await realpath(path)) || holdsToml(text ?? ""))
    throw new Error("it is a scenario; give the flag a file of its own, or - for stdout");
}
