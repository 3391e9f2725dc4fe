// Some tables take any name, so a misspelt one would add an entry and change nothing.
import type * as z from "zod";
import { interruptible } from "../common/interruptible.ts";
import { type Compiled, compile } from "../rules/compile.ts";
import type { Rules } from "../rules/schema.ts";
import { sharedByCopies } from "../rules/uncertain.ts";
import { suggestionAmong } from "../scenario/closest.ts";
import { dotted, isTable, isWithin, leaves, type Path, type Table, valueAt } from "../scenario/data.ts";
import type { Layer } from "../scenario/layer.ts";
import { LIMITS } from "../scenario/limits.ts";
import { locate } from "../scenario/locate.ts";
import { shortPath } from "../scenario/merge.ts";
import { type Finding, InputError, MAX_FINDINGS, quoted } from "../scenario/problem.ts";
import { actsAlone, isNamedTable, schemasAt, schemasUnder } from "../scenario/shape.ts";
import { nearest } from "../scenario/suggest.ts";
import type { Loaded } from "./load.ts";

type Keys = readonly string[];

/** Bounds the search for near misses, which compares every unread param with every inherited one. */
const MAX_COMPARISONS = 1_000_000;

const wordsOf = (text: string): string[] => text.normalize().split(/[^\p{L}\p{N}_]+/u);

/** The outermost entries of named tables that this data has, and none of the earlier data. */
function newEntries(data: unknown, earlier: unknown[], schemas: z.core.$ZodType[], path: Keys = []): Keys[] {
  if (!isTable(data)) return [];
  return Object.keys(data).flatMap((key) => {
    const inherited = earlier.map((table) => valueAt(table, [key])).filter((value) => value !== undefined);
    if (inherited.length === 0 && schemas.some(isNamedTable)) return [[...path, key]];
    return newEntries(data[key], inherited, schemasUnder(schemas, key), [...path, key]);
  });
}

/** The params that formulas read, by the paths that declare them. */
function readParams({ uses }: Compiled): Set<string> {
  const cells = [...uses.firstReads.keys()];
  return new Set(cells.map(({ kind, name }) => `${kind.parent ? `kinds.${kind.id}.` : ""}params.${name}`));
}

function withRenamed(table: Table, [key, ...deeper]: Keys): Table {
  const { [key]: entry, ...others } = table;
  if (deeper.length > 0) return { ...table, [key]: withRenamed(entry as Table, deeper) };
  // Nothing sorts between the two names, so the entry keeps its place in memory.
  return { ...others, [`${key}\0`]: entry };
}

/** If its formulas compile to the same bytes with the entry renamed, nothing names it, and it names nothing. */
function nameMatters({ document, model, compiled }: Loaded, entry: Keys): boolean {
  const renamed = compile(withRenamed(document, entry) as Rules, model).compiled?.formulas;
  return renamed?.length !== compiled.formulas.length || renamed.some((byte, at) => byte !== compiled.formulas[at]);
}

function nearSibling({ document }: Loaded, entry: Keys): string | undefined {
  const id = entry[entry.length - 1];
  const others = Object.keys(valueAt(document, entry.slice(0, -1)) as Table).filter((other) => other !== id);
  return nearest(id, others);
}

/** `path` is what the setting gave, at or under the entry. */
function hintFor(loaded: Loaded, entry: Keys, path: Keys): string {
  const others = [...loaded.compiled.slots.keys()].filter((slot) => !isWithin(slot, dotted(entry))).map(shortPath);
  const sibling = nearSibling(loaded, entry);
  const meant =
    sibling === undefined
      ? others.find((other) => other.endsWith(`.${dotted(path.slice(1))}`))
      : dotted(path.with(entry.length - 1, sibling));
  return meant === undefined ? suggestionAmong(dotted(path), others) : `; did you mean "${meant}"?`;
}

/** Maps the path of each entry that these settings add, and that nothing uses, to its complaint. */
function unusedEntries(loaded: Loaded, settings: readonly Layer[], mentioned: Set<string>): Map<string, Finding> {
  const { layers, model, document } = loaded;
  const earlier = [model.base, ...layers.filter((layer) => !settings.includes(layer)).map(({ data }) => data)];
  const added = settings.flatMap(({ data }) =>
    newEntries(data, earlier, schemasAt(model.schema, [])).map((entry) => ({ entry, data })),
  );
  const unused = new Map<string, Finding>();
  if (added.length === 0) return unused;

  const read = readParams(loaded.compiled);
  const meaningful = new Set<string>();
  const given = settings.flatMap(({ data }) => leaves(data).map(([path]) => dotted(path)));
  for (const { entry, data } of added) {
    const [key, id] = [dotted(entry), entry[entry.length - 1]];
    const value = valueAt(document, entry);
    if (value === undefined || read.has(key) || mentioned.has(id) || unused.has(key)) continue;
    if (unused.size === MAX_FINDINGS) break;
    // One key under a name much like another's is a slip, even where the entry would then play a part.
    const isSlip = (): boolean =>
      given.filter((path) => isWithin(path, key)).length === 1 && nearSibling(loaded, entry) !== undefined;
    const acts = actsAlone(schemasAt(model.schema, entry.slice(0, -1)), value);
    if (acts === "always" || (acts && !isSlip())) continue;
    // The test takes a compilation, so one serves for the same var or param of any number of entities.
    const family = dotted([entry[0], ...entry.slice(-2)]);
    if (meaningful.has(family) || nameMatters(loaded, entry)) {
      meaningful.add(family);
      continue;
    }

    const [path] = leaves(data).find(([keys]) => isWithin(dotted(keys), key)) ?? [entry];
    const message = `this would add ${quoted(id)}, which nothing ${acts ? "names" : "uses"}${hintFor(loaded, entry, path)}`;
    unused.set(key, { path: entry, atKey: true, message });
  }
  return unused;
}

interface Scope {
  /** The settings to judge. By default, all. */
  settings?: readonly Layer[];
  /** What a command will evaluate besides the scenarios' own formulas. */
  formulas?: readonly string[];
}

/** Throws an InputError for each entry that settings add, and that none of the scenarios uses. */
export async function refuseUnusedEntries(
  scenarios: readonly Loaded[],
  { settings, formulas = [] }: Scope = {},
): Promise<void> {
  const mentioned = new Set(formulas.flatMap(wordsOf));
  const [first, ...others] = await interruptible(() =>
    scenarios.map((one) =>
      unusedEntries(one, settings ?? one.layers.filter(({ text }) => text === undefined), mentioned),
    ),
  );
  const findings = [...first].filter(([key]) => others.every((unused) => unused.has(key))).map(([, found]) => found);
  if (findings.length > 0) throw new InputError(await locate(findings, scenarios[0].layers));
}

function hasCopies(data: Table, id: unknown, depth = 0): boolean {
  const { count, within } = (valueAt(data, ["entities", `${id}`]) ?? {}) as Table;
  return count !== undefined || (within !== undefined && depth < LIMITS.nesting && hasCopies(data, within, depth + 1));
}

/** A new entity may have been meant to change another, which it calls by its name or by the id of a copy. */
export function withEntityMeant(finding: Finding, merged: Table): Finding {
  const [table, id, key] = finding.path;
  if (table === "entities" && id !== undefined && key === undefined && finding.atKey) {
    const [meant] = Object.entries(merged.entities as Table).find(([, one]) => valueAt(one, ["name"]) === id) ?? [];
    if (meant !== undefined && meant !== id) return { ...finding, message: `this is a name; its id is ${meant}` };
  }
  const [, original] = /^(.+)_\d+$/.exec(`${id}`) ?? [];
  const lacksKind = table === "entities" && key === "kind" && valueAt(merged, finding.path) === undefined;
  if (!lacksKind || original === undefined || !hasCopies(merged, original)) return finding;
  return { path: [table, id], atKey: true, message: sharedByCopies(`${id}`) };
}

/** A key that a new entry lacks is most likely inherited, under the name that was meant. */
export function withInheritedName(finding: Finding, layers: readonly Layer[]): Finding {
  const gives = (path: Path) => (layer: Layer) => valueAt(layer.data, path) !== undefined;
  const [table, entry] = [finding.path.slice(0, -2), finding.path.slice(0, -1)];
  const first = layers.findIndex(gives(entry));
  if (table.length === 0 || first < 1 || layers.some(gives(finding.path))) return finding;
  const inherited = layers.slice(0, first).flatMap(({ data }) => Object.keys(valueAt(data, table) ?? {}));
  const near = nearest(
    `${entry.at(-1)}`,
    inherited.filter((id) => !gives([...table, id])(layers[first])),
  );
  if (near === undefined) return finding;
  return { ...finding, message: `${finding.message}; or did you mean ${quoted(dotted([...table, near]))}?` };
}

function paramsOf({ data }: Layer): Keys[] {
  const owners = [[], ...Object.keys(isTable(data.kinds) ? data.kinds : {}).map((kind) => ["kinds", kind])];
  return owners.flatMap((owner) =>
    Object.keys(valueAt(data, [...owner, "params"]) ?? {}).map((name) => [...owner, "params", name]),
  );
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return isTable(value) || Array.isArray(value) ? Object.values(value).flatMap(textsIn) : [];
}

/** Params that a file adds and nothing reads, whose names are much like one that it inherits and does not set. */
export function misspeltParams(layers: readonly Layer[], compiled: Compiled): Finding[] {
  const read = readParams(compiled);
  const inherited = new Map<string, string>();
  const findings: Finding[] = [];
  for (const layer of layers) {
    const own = new Map(paramsOf(layer).map((path) => [dotted(path), path]));
    const unread = [...own].filter(([key]) => !read.has(key) && !inherited.has(key));
    if (layer.text !== undefined && unread.length > 0 && inherited.size > 0) {
      const unset = new Map([...inherited].filter(([key]) => !own.has(key)).map(([key, name]) => [name, key]));
      // A later layer may have replaced or dropped the formula that read it.
      const mentioned = new Set(textsIn(layer.data).flatMap(wordsOf));
      for (const [, path] of unread.slice(0, MAX_COMPARISONS / (unset.size + 1))) {
        const name = path[path.length - 1];
        const near = mentioned.has(name) ? undefined : unset.has(name) ? name : nearest(name, unset.keys());
        if (near === undefined) continue;
        findings.push({ path, atKey: true, message: `nothing reads this param; did you mean "${unset.get(near)}"?` });
      }
    }
    for (const [key, path] of own) inherited.set(key, path[path.length - 1]);
  }
  return findings;
}
