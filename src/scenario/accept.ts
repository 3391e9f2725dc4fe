// What a schema makes of data that has no mistakes. Zod describes each branch of a union that it tries in vain,
// which for a deck takes five times as long as walking it here. Every check on a single value is still zod's.
import * as z from "zod";
import { isTable, type Table } from "./data.ts";

export const REFUSED: unique symbol = Symbol("the schema refuses it");

/** Gives the value with its defaults filled in, or else `REFUSED`. */
type Acceptor = (value: unknown) => unknown;

const acceptors = new WeakMap<z.core.$ZodType, Acceptor>();

export function acceptorOf(schema: z.core.$ZodType): Acceptor {
  if (!acceptors.has(schema)) acceptors.set(schema, create(schema));
  return acceptors.get(schema) as Acceptor;
}

function create(schema: z.core.$ZodType): Acceptor {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const byZod: Acceptor = (value) => {
    const result = z.safeParse(schema, value);
    return result.success ? result.data : REFUSED;
  };
  const hasChecks = schema._zod.traits.has("$ZodCheck") || (def.checks?.length ?? 0) > 0;
  if (def.type === "string" || def.type === "boolean")
    return (value) => (typeof value !== def.type ? REFUSED : hasChecks ? byZod(value) : value);
  if (def.type === "number") return (value) => (!Number.isFinite(value) ? REFUSED : hasChecks ? byZod(value) : value);
  if (hasChecks) return byZod;

  switch (def.type) {
    case "optional":
    case "default":
    case "prefault": {
      // Most keys are left out, and their schemas are then never looked at.
      let inner: Acceptor | undefined;
      const isBare = def.type === "optional" && def.innerType._zod.optin === undefined;
      return (value) => {
        if (value === undefined) return isBare ? undefined : byZod(value);
        inner ??= acceptorOf(def.innerType);
        return inner(value);
      };
    }
    case "union":
      return firstOf(def.options.map(acceptorOf));
    case "array":
      return listOf(acceptorOf(def.element));
    case "record":
      return def.keyType._zod.def.type === "string" ? recordOf(acceptorOf(def.keyType), def.valueType) : byZod;
    case "object":
      return def.catchall?._zod.def.type === "never" ? objectOf(def.shape) : byZod;
    default:
      return byZod;
  }
}

function firstOf(options: readonly Acceptor[]): Acceptor {
  return (value) => {
    let accepted: unknown = REFUSED;
    for (let index = 0; index < options.length && accepted === REFUSED; index++) accepted = options[index](value);
    return accepted;
  };
}

function listOf(item: Acceptor): Acceptor {
  return (value) => {
    const items = Array.isArray(value) ? value.map(item) : [REFUSED];
    return items.includes(REFUSED) ? REFUSED : items;
  };
}

function recordOf(name: Acceptor, entries: z.core.$ZodType): Acceptor {
  let entry: Acceptor | undefined;
  // Languages and the names of options come thousands of times.
  let latest: readonly string[] = [];
  return (value) => {
    if (!isTable(value)) return REFUSED;
    entry ??= acceptorOf(entries);
    const keys = Object.keys(value);
    const table: Table = {};
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      if (key !== latest[index] && (key === "__proto__" || name(key) === REFUSED)) return REFUSED;
      const accepted = entry(value[key]);
      if (accepted === REFUSED) return REFUSED;
      table[key] = accepted;
    }
    latest = keys;
    return table;
  };
}

function objectOf(shape: z.core.$ZodShape): Acceptor {
  const keys = Object.keys(shape);
  const fields = keys.map((key) => acceptorOf(shape[key]));
  return (value) => {
    if (!isTable(value)) return REFUSED;
    const table: Table = {};
    let unknown = Object.keys(value).length;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      const given = value[key];
      const accepted = fields[index](given);
      if (accepted === REFUSED) return REFUSED;
      if (accepted !== undefined) table[key] = accepted;
      if (given !== undefined) unknown--;
    }
    return unknown === 0 ? table : REFUSED;
  };
}
