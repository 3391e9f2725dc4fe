// An axis of a sweep, as it is asked for.
import { isTable } from "../scenario/data.ts";
import { parseSetting } from "../scenario/layer.ts";
import { LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { numberIn } from "../scenario/typed.ts";
import { count, type Kind, refuse } from "./fields.ts";

export type AxisValue = number | string | boolean;

/** `steps` evenly spaced values, from `low` to `high` inclusive. */
export interface VaryRange {
  path: string;
  low: number;
  high: number;
  steps: number;
}

/** Without `values`, every name that the path may hold. The path `variant` holds the scenario's variants. */
export interface VaryList {
  path: string;
  values?: readonly AxisValue[];
}

export type Vary = VaryRange | VaryList;

export const DEFAULT_STEPS = 11;

const AS_TEXT = "path=low:high:steps, such as params.price=2:10:5, or path=[1, 3, 6]";
const AS_TABLE = "{ path, low, high, steps } or { path, values }";
/** Up to the next comma that is outside quotes and brackets. */
const ITEM = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\{[^}]*\}|[^,])+/g;

/** Each item is read as the value of a setting is, so a name needs no quotes. */
function itemsIn(list: string): unknown[] {
  const items = (list.match(ITEM) ?? []).filter((item) => item.trim() !== "");
  return items.map((item) => parseSetting(`item=${item}`)[1]);
}

function partsOf(given: unknown): Record<string, unknown> {
  const [, name, rest] = /^([^=]+)(?:=(.*))?$/s.exec(typeof given === "string" ? given : "") ?? refuse(AS_TEXT, given);
  const path = name.trim().replace(/["']/g, "").normalize();
  if (rest === undefined) return /[\s:[]/.test(path) ? refuse(AS_TEXT, given) : { path };
  const [, list] = /^\s*\[(.*)\]\s*$/s.exec(rest) ?? [];
  if (list !== undefined) return { path, values: itemsIn(list) };
  if (rest.trim().startsWith("["))
    refuse(`a list that ends in ]; in a shell, put quotes around it, as in "${path}=[1, 3, 6]"`, given, "");
  const [, low, high, steps] = /^([^:]*):([^:]*)(?::([^:]*))?$/.exec(rest) ?? refuse(AS_TEXT, given, "");
  return { path, low, high, steps };
}

function valuesOf(path: string, values: unknown): AxisValue[] {
  if (!Array.isArray(values)) refuse(`a list for the values of ${path}`, values);
  if (values.length < 2)
    throw new InputError({ key: path, message: `a list needs at least 2 values, not ${values.length}` });
  return values.map((value) => {
    if (typeof value === "string") return value.normalize();
    return typeof value === "boolean" || Number.isFinite(value)
      ? value
      : refuse(`a number or a name for ${path}`, value);
  });
}

export const vary: Kind<Vary> = {
  placeholder: "path=low:high:steps",
  read(given) {
    const { path, values, ...range } = isTable(given) ? given : partsOf(given);
    const { low, high, steps = DEFAULT_STEPS, ...strays } = range;
    const isRange = Object.values(range).some((part) => part !== undefined);
    if (typeof path !== "string" || Object.keys(strays).length > 0 || (isRange && values !== undefined))
      refuse(AS_TABLE, given);
    if (!isRange) return values === undefined ? { path } : { path, values: valuesOf(path, values) };
    const end = (part: unknown, which: string): number => {
      const value = typeof part === "string" ? numberIn(part) : part;
      return Number.isFinite(value) ? (value as number) : refuse(`a number for the ${which} end of ${path}`, part);
    };
    return { path, low: end(low, "low"), high: end(high, "high"), steps: count(0, LIMITS.runs).read(steps) };
  },
};
