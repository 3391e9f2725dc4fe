// Keeps a snapshot of a scenario's files as they change on disk.
import { createHash } from "node:crypto";
import { EventEmitter } from "node:events";
import { unwatchFile, watchFile } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { readSource } from "../../scenario/extends.ts";
import { normalised } from "../../scenario/layer.ts";
import { problemsOf } from "../../scenario/problem.ts";
import type { Snapshot } from "../../scenario/snapshot.ts";
import { isFileName } from "../../scenario/syntax.ts";
import { sources } from "../files.ts";

/** Polling by path sees a file that is replaced by a rename, or does not exist yet, on any file system. */
const POLLING = { interval: 100, persistent: false };

export class Feed extends EventEmitter<{ change: [] }> {
  latest: Snapshot;
  readonly #folder: string;
  readonly #watched = new Set<string>();
  #queue: Promise<void> = Promise.resolve();

  constructor(source: string) {
    super();
    this.setMaxListeners(0);
    const path = isFileName(source) ? resolve(source) : undefined;
    const id = createHash("sha256")
      .update(path ?? source)
      .digest("hex")
      .slice(0, 16);
    this.latest = { id, main: path ? basename(path) : source, files: {} };
    this.#folder = dirname(path ?? ".");
  }

  refresh(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#read());
    return this.#queue;
  }

  async #read(): Promise<void> {
    const files: Snapshot["files"] = {};
    const stale = new Set(this.#watched);
    const readFile = async (name: string): Promise<string> => {
      const path = resolve(this.#folder, name);
      if (!this.#watched.has(path)) watchFile(path, POLLING, () => void this.refresh());
      this.#watched.add(path);
      stale.delete(path);
      files[name] = normalised(await sources.readFile(path));
      return files[name];
    };
    // The page finds the same problems, and shows them in place.
    await readSource(this.latest.main, { ...sources, readFile }).catch(problemsOf);
    for (const path of stale) {
      unwatchFile(path);
      this.#watched.delete(path);
    }
    if (JSON.stringify(files) === JSON.stringify(this.latest.files)) return;
    this.latest = { ...this.latest, files };
    this.emit("change");
  }
}

/** Throws an InputError if there is no such file or preset. Errors within a file are for the page to show. */
export async function follow(source: string): Promise<Feed> {
  const feed = new Feed(source);
  await feed.refresh();
  if (Object.keys(feed.latest.files).length === 0) await readSource(source, sources);
  return feed;
}
