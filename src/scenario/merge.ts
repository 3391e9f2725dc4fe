import { dotted, isTable, leaves, type Path, prefixes, type Table } from "./data.ts";
import type { Layer } from "./layer.ts";
import { listOf } from "./script.ts";

const VAR = /^(variants\.[^.]+\.)?(kinds\.[^.]+\.)?vars\.[^.]+$/;
const PARAM = /^(variants\.[^.]+\.)?(kinds\.[^.]+\.)?params\.[^.]+$/;
const VALUE_OF_PARAM = /^((?:kinds\.[^.]+\.)?params\.[^.]+)\.value$/;

/** For the path of a var or a param, the key of its table that a bare value stands for. */
export function bareKeyAt(path: string): string | undefined {
  return VAR.test(path) ? "start" : PARAM.test(path) ? "value" : undefined;
}

/** `vars.hp` and `vars.hp.start` are one number, and so are `params.price` and `params.price.value`. */
export function canonicalPath(path: string): string {
  return VAR.test(path) ? `${path}.start` : path.replace(VALUE_OF_PARAM, "$1");
}

/** The same number's path as people write it. */
export function shortPath(path: string): string {
  return path.replace(/(?<=vars\.[^.]+)\.start$/, "");
}

/** Tables merge leaf by leaf and arrays are replaced whole. The layers are left untouched, and share what is theirs alone. */
export function merge(layers: readonly Layer[]): Table {
  // A table is copied when a second layer reaches it, and only then: a deck may come in many large files.
  const copies = new Set<unknown>();

  function overlay(under: unknown, over: unknown, path: Path, isSetting: boolean): unknown {
    if (under === undefined) return over;
    const bareKey = isTable(under) !== isTable(over) && bareKeyAt(dotted(path));
    if (bareKey) return isTable(under) ? { ...under, [bareKey]: over } : { [bareKey]: under, ...(over as Table) };
    if (!isTable(over)) return over;

    // A setting may reach into a list, as `tables.loot.0.1` does, or into a script as if it were one.
    const items = isSetting && typeof under === "string" ? listOf(under) : under;
    if (
      isSetting &&
      Array.isArray(items) &&
      Object.keys(over).every((key) => /^\d+$/.test(key) && +key <= items.length)
    ) {
      const list = [...items];
      for (const [key, value] of Object.entries(over)) list[+key] = overlay(items[+key], value, [...path, key], true);
      return list;
    }

    if (!isTable(under)) return over;
    const table = copies.has(under) ? under : { ...under };
    copies.add(table);
    for (const key of Object.keys(over)) {
      table[key] = Object.hasOwn(table, key) ? overlay(table[key], over[key], [...path, key], isSetting) : over[key];
    }
    return table;
  }

  let merged: Table = {};
  for (const layer of layers) {
    const { extends: _, $schema: _forEditors, ...data } = layer.data;
    merged = overlay(withoutDrawsOf(merged, data), data, [], layer.text === undefined) as Table;
  }
  return merged;
}

/** A layer that sets a number removes any earlier draw of it, and so does one that draws it anew. */
function withoutDrawsOf(merged: Table, data: Table): Table {
  if (!isTable(merged.uncertain) || Object.keys(merged.uncertain).length === 0) return merged;
  const set = new Set(
    leaves(data).flatMap(([path, value]) =>
      isTable(value) ? [] : [canonicalPath(dotted(path).replace(/^uncertain\./, ""))],
    ),
  );
  const kept = Object.entries(merged.uncertain).filter(
    ([drawn]) => !prefixes(canonicalPath(drawn).split(".")).some((prefix) => set.has(dotted(prefix))),
  );
  return { ...merged, uncertain: Object.fromEntries(kept) };
}
