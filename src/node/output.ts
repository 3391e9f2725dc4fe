import { constants, fstatSync, rmSync } from "node:fs";
import { access, open, realpath, rename, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../scenario/problem.ts";
import { checkReplaceable, type IsOwn, STDOUT } from "./destinations.ts";
import { causeOf } from "./files.ts";

export type Write = (text: string) => Promise<void>;

let drafts = 0;

/** For an error that is no failure: a file that is yet to be made, or a pipe whose reader has seen enough. */
function unless(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}

/** As `withOutput`, for a flag that may not have been given: then `produce` gets nothing to write with. */
export function withOptionalOutput<T>(
  path: string | undefined,
  inputs: readonly string[],
  produce: (write?: Write) => Promise<T>,
  isOwn?: IsOwn,
): Promise<T> {
  return path === undefined ? produce() : withOutput(path, inputs, produce, isOwn);
}

/**
 * Opens `path`, then runs `produce` to fill it. The file appears whole or not at all, and is opened first so that
 * a bad path costs no waiting. It replaces none of the `inputs`, and no other scenario unless `isOwn` says so.
 */
export async function withOutput<T>(
  path: string,
  inputs: readonly string[],
  produce: (write: Write) => Promise<T>,
  isOwn?: IsOwn,
): Promise<T> {
  const attempt = <R>(work: Promise<R>): Promise<R> =>
    work.catch((error) => {
      throw new InputError({ message: `cannot write ${path}: ${causeOf(error)}` });
    });

  // `/dev/stdout` may lead to a regular file, which must be added to and not replaced.
  const stream = path === STDOUT ? process.stdout : await ownStreamAt(path);
  if (stream) return produce((text) => new Promise((done) => stream.write(text, () => done())));

  const { target, draft, mode } = await attempt(plan(path, inputs, isOwn));
  const discard = (): void => void (draft === target || rmSync(draft, { force: true }));
  const file = await attempt(open(draft, "w", mode));
  process.once("exit", discard);
  try {
    const result = await produce((text) => attempt(file.writeFile(text).catch(unless("EPIPE"))));
    await attempt(file.close());
    if (draft !== target) await attempt(rename(draft, target));
    return result;
  } finally {
    await file.close();
    discard();
    process.off("exit", discard);
  }
}

async function ownStreamAt(path: string): Promise<NodeJS.WriteStream | undefined> {
  const file = await stat(path).catch(() => undefined);
  return [process.stdout, process.stderr].find(({ fd }) => {
    const { dev, ino } = fstatSync(fd);
    return ino !== 0 && dev === file?.dev && ino === file.ino;
  });
}

/** A regular file is written as a draft beside it. A device or a pipe cannot be replaced, so it is its own draft. */
async function plan(
  path: string,
  inputs: readonly string[],
  isOwn?: IsOwn,
): Promise<{ target: string; draft: string; mode?: number }> {
  if (path === "" || /[\\/]$/.test(path)) throw new Error("it is not a file's name");
  const existing = await stat(path).catch(unless("ENOENT"));
  if (existing && !existing.isFile()) return { target: path, draft: path };

  await checkReplaceable(path, inputs, isOwn);
  const target = existing ? await realpath(path) : path;
  if (existing) await access(target, constants.W_OK);
  return { target, draft: join(dirname(target), `.tickwright-${process.pid}-${drafts++}.tmp`), mode: existing?.mode };
}
