// FILE.partial: what a study has finished, for when it does not reach its end.
import { rmSync, statSync, writeFileSync } from "node:fs";
import { printable } from "../scenario/problem.ts";
import { STDOUT } from "./destinations.ts";
import { causeOf } from "./files.ts";

/** A process that is killed outright gets no last word, so the file is also written now and then. */
const CHECKPOINT_MILLISECONDS = 2000;
const REST_PER_CHECKPOINT = 50;

export interface PartialFile<Found> {
  /** The output that it stands in for, if its flag was given. */
  path: string | undefined;
  text(found: Found): string;
}

/** A pipe or a device has nothing beside it. */
function isRegular(path: string): boolean {
  return path !== STDOUT && !path.startsWith("/dev/") && (statSync(path, { throwIfNoEntry: false })?.isFile() ?? true);
}

/** Runs `work`, which reports what it has so far. Unless it finishes, that is left beside each of these outputs. */
export async function keepingPartial<Found, T>(
  outputs: readonly PartialFile<Found>[],
  work: (keep: (found: Found) => void) => Promise<T>,
): Promise<T> {
  let soFar: Found | undefined;
  const files = (): Required<PartialFile<Found> & { path: string }>[] =>
    outputs.flatMap(({ path, text }) =>
      path !== undefined && isRegular(path) ? { path: `${path}.partial`, text } : [],
    );
  /** Says what became of each file. */
  const write = (found: Found): string[] =>
    files().map(({ path, text }) => {
      try {
        writeFileSync(path, text(found));
        return `What was finished is in ${printable(path)}.\n`;
      } catch (error) {
        return `cannot write ${printable(path)}: ${causeOf(error as NodeJS.ErrnoException)}\n`;
      }
    });
  const onExit = (): void => void (soFar && process.stderr.write(write(soFar).join("")));

  let due = performance.now() + CHECKPOINT_MILLISECONDS;
  process.once("exit", onExit);
  const result = await work((found) => {
    soFar = found;
    const started = performance.now();
    if (started < due) return;
    write(found);
    due = performance.now() + Math.max(CHECKPOINT_MILLISECONDS, REST_PER_CHECKPOINT * (performance.now() - started));
  });
  process.off("exit", onExit);
  for (const { path } of soFar ? files() : []) if (isRegular(path)) rmSync(path, { force: true });
  return result;
}
