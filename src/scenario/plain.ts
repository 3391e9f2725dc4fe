// What any of the parsers gives, as the same plain data, and within the limits.
import { dotted, isTable, leaves, type Table } from "./data.ts";
import { grouped, LIMITS, TOO_DEEP, TOO_MANY_VALUES } from "./limits.ts";
import { InputError, quoted } from "./problem.ts";

/** Tables whose keys are paths. People write those with or without quotes, and TOML nests the bare ones. */
const KEYED_BY_PATH = /^(variants\.[^.]+\.)?(uncertain|tune|decisions\.[^.]+\.sets|decks\.[^.]+\.values)$/;

const TEXT_TOO_LONG = `a text is limited to ${grouped(LIMITS.textLength)} characters, and a formula to ${grouped(LIMITS.formulaLength)}`;

/** `mayBeDecomposed` is false where the text has been normalised already, and has no escapes. */
export function plain(data: unknown, file: string, mayBeDecomposed: boolean): Table {
  const path: (string | number)[] = [];
  let values = 0;
  const refuse = (message: string, depth = path.length): never => {
    throw new InputError({ file, key: dotted(path.slice(0, depth)), message });
  };
  const composed = (text: string): string => (mayBeDecomposed ? text.normalize() : text);

  function inner(item: unknown, key: string | number): unknown {
    // A YAML alias counts for all that it stands for.
    if (++values > LIMITS.values) refuse(TOO_MANY_VALUES, 0);
    if (path.push(key) > LIMITS.nesting) refuse(TOO_DEEP, 3);
    const made = copy(item);
    path.pop();
    return made;
  }

  function copy(value: unknown): unknown {
    if (typeof value === "string") return value.length > LIMITS.textLength ? refuse(TEXT_TOO_LONG) : composed(value);
    if (typeof value === "bigint") {
      return dotted(path) === "run.seed" && !Number.isSafeInteger(Number(value)) ? String(value) : Number(value);
    }
    if (Array.isArray(value)) return value.map(inner);
    if (!isTable(value)) return value;

    const table: Table = {};
    for (const key of Object.keys(value)) {
      if (key === "__proto__") refuse("this name is reserved", path.push(key));
      if (key.length > LIMITS.keyLength)
        refuse(`the key ${quoted(key)} passes the limit of ${grouped(LIMITS.keyLength)} characters`);
      const name = composed(key);
      if (name !== key && Object.hasOwn(value, name)) refuse(`the key ${quoted(name)} is given twice`);
      table[name] = inner(value[key], name);
    }
    return path[0] !== "cards" && KEYED_BY_PATH.test(dotted(path)) ? byPath(table, dotted(path)) : table;
  }

  return copy(data) as Table;
}

function byPath(table: Table, place: string): Table {
  const holdsPairs = /(tune|sets)$/.test(place);
  return Object.fromEntries(
    leaves(table).map(([keys, leaf]) =>
      // `tune.params.price.1 = 9` is one end of a pair.
      holdsPairs && typeof leaf === "number" && /^[01]$/.test(keys[keys.length - 1])
        ? [dotted(keys.slice(0, -1)), { [keys[keys.length - 1]]: leaf }]
        : [dotted(keys), leaf],
    ),
  );
}
