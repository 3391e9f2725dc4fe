// The file being imported. Every read of it is noted, so whatever no converter asked for is known to be dropped.
import type * as z from "zod";
import { isTable, type Path, prefixes, type Table } from "../../../scenario/data.ts";
import type { Finding } from "../../../scenario/problem.ts";
import { validate } from "../../../scenario/validate.ts";

export interface Drop {
  path: Path;
  reason: string;
}

interface Watched {
  path: Path;
  value: object;
}

const NO_COUNTERPART = "no counterpart, or not needed here";

/** A key may hold dots, so a dotted path would be ambiguous. */
const keyOf = (path: Path): string => JSON.stringify(path.map(String));

export function childrenOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isTable(value) ? Object.entries(value) : [];
}

export class Source {
  readonly findings: Finding[] = [];
  readonly #data: Table;
  readonly #read = new Set<string>();
  readonly #reported = new Set<string>();
  readonly #reasons = new Map<string, string>();
  readonly #watched = new WeakMap<object, Watched>();

  constructor(data: Table) {
    this.#data = data;
  }

  /** The whole file, or one table of it, as `schema` reads it. Bad values are reported and replaced. */
  open<T>(schema: z.ZodType<T>, node?: object): T | undefined {
    const path = node ? this.pathOf(node) : [];
    const { document, findings } = validate(node ? (this.peek(node) as Table) : this.#data, schema);
    for (const finding of findings) this.report([...path, ...finding.path], finding.message);
    return this.#watch(document, path);
  }

  /** For a look that does not count as use. */
  peek<T extends object>(node: T): T {
    return this.#about(node).value as T;
  }

  /** Counts a key as used where its presence says all that it has to say. */
  accept(node: object, key: string): void {
    this.#read.add(keyOf(this.pathOf(node, key)));
  }

  pathOf(node: object, ...keys: Path): Path {
    return [...this.#about(node).path, ...keys];
  }

  /** A stand-in for a value already reported draws no second complaint. */
  report(path: Path, message: string): void {
    if (prefixes(path).some((prefix) => this.#reported.has(keyOf(prefix)))) return;
    this.#reported.add(keyOf(path));
    this.findings.push({ path, message });
  }

  /** Lists all of a table, or one key of it, whatever has been read there. */
  drop(node: object, key?: string | number, reason: string = NO_COUNTERPART): void {
    this.#reasons.set(keyOf(key === undefined ? this.pathOf(node) : this.pathOf(node, key)), reason);
  }

  /** In the file's order. A table of which nothing was used is listed once, as a whole. */
  dropped(): Drop[] {
    return childrenOf(this.#data).flatMap(([key, value]) => this.#dropsAt([key], value));
  }

  #about(node: object): Watched {
    return this.#watched.get(node) as Watched;
  }

  #dropsAt(path: Path, value: unknown): Drop[] {
    const reason = this.#reasons.get(keyOf(path));
    if (reason !== undefined || !this.#read.has(keyOf(path))) return [{ path, reason: reason ?? NO_COUNTERPART }];
    return childrenOf(value).flatMap(([key, child]) => this.#dropsAt([...path, key], child));
  }

  #watch<T>(value: T, path: Path): T {
    if (!isTable(value) && !Array.isArray(value)) return value;
    const node = new Proxy(value as Table, {
      get: (target, key) => {
        if (typeof key === "symbol" || !Object.hasOwn(target, key)) return Reflect.get(target, key);
        const inner = [...path, Array.isArray(target) && key !== "length" ? Number(key) : key];
        this.#read.add(keyOf(inner));
        return this.#watch(target[key], inner);
      },
    });
    this.#watched.set(node, { path, value });
    return node as T;
  }
}
