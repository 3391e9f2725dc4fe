// The kinds of field that a request has. Each reads a value from a program, or its text from a flag or an address.
import { isTable } from "../scenario/data.ts";
import { parseSetting } from "../scenario/layer.ts";
import { grouped } from "../scenario/limits.ts";
import { InputError, quoted } from "../scenario/problem.ts";
import { unknown } from "../scenario/suggest.ts";
import { numberIn, readNumber, typingHint } from "../scenario/typed.ts";

export interface Kind<Value> {
  /** Stands for the value in `--help`. A switch has none. */
  placeholder?: string;
  /** Whether its flag may be given again to add to it, or may not. Otherwise the last one counts. */
  repeats?: "adds" | "refused";
  /** Throws an InputError, which need not name the field. */
  read(given: unknown): Value;
}

/** A value for one key, or the name of an overlay. `text` is as a flag would give it. */
export type Change = { text: string } & ({ path: string; value: unknown } | { overlay: string });

/** A preset or a file, where a setting could stand. */
const OVERLAY = /^[^=]*(\/[^=]*|\.(toml|json|ya?ml))$/i;

/** `part` is the text within it that should have been a number. */
export function refuse(expected: string, given: unknown, part = given): never {
  const found = typeof given === "string" ? quoted(given) : typeof given === "object" ? JSON.stringify(given) : given;
  const hint = typeof part === "string" ? typingHint(part) : "";
  throw new InputError({ message: `expected ${expected}, found ${String(found)}${hint}` });
}

export const flag: Kind<boolean> = {
  read: (given) => (typeof given === "boolean" ? given : refuse("true or false", given)),
};

export function text(placeholder: string): Kind<string> {
  return { placeholder, read: (given) => (typeof given === "string" ? given : refuse("text", given)) };
}

/** A second one is refused, since other commands take several. */
export const metric: Kind<string> = { ...text("formula"), repeats: "refused" };

export function choice<Name extends string>(noun: string, names: readonly Name[]): Kind<Name> {
  const read = (given: unknown): Name => {
    const name = names.find((one) => one === given);
    if (name === undefined) throw new InputError({ message: unknown(noun, `${given}`, names) });
    return name;
  };
  return { placeholder: names.join("|"), read };
}

/** Reads 10000, 10_000 and 1e4 alike. */
export function count(low: number, high: number, placeholder = "n"): Kind<number> {
  const read = (given: unknown): number => {
    if (typeof given === "string") return readNumber(given, [low, high]);
    const fits = typeof given === "number" && Number.isInteger(given) && given >= low && given <= high;
    return fits ? given : refuse(`a whole number from ${low} to ${grouped(high)}`, given);
  };
  return { placeholder, read };
}

/** Reads 0.05, 5% and ±5% alike. */
function amountIn(given: unknown): { value: number; digits: string; isPercent: boolean } {
  const [, digits, percent] = /^\s*±?(.*?)\s*(%?)\s*$/s.exec(`${given}`) as string[];
  // Dividing by 100 would make 0.7% a little less than 0.007.
  const value = typeof given === "number" ? given : numberIn(percent ? `${digits}e-2` : digits);
  return { value, digits, isPercent: percent !== "" };
}

export function share(max: number, example: number): Kind<number> {
  const expected = `a share above 0 and up to ${100 * max}%, such as ${example} or ${100 * example}%`;
  const read = (given: unknown): number => {
    const { value, digits, isPercent } = amountIn(given);
    if (typeof given === "string" && !isPercent && value === 1 && max === 1)
      throw new InputError({ message: `${quoted(given)} is ambiguous; write 1% or 100%` });
    return value > 0 && value <= max ? value : refuse(expected, given, digits);
  };
  return { placeholder: "share", read };
}

/** Of an interval: a share, or an amount in a metric's own units. */
export const halfWidth: Kind<number> = {
  placeholder: "half-width",
  read(given) {
    const { value, digits } = amountIn(given);
    return value > 0 && value < Infinity ? value : refuse("a number above 0, such as 0.005 or 0.5%", given, digits);
  },
};

/** A lone item is a list of one. */
export function list<Item>(kind: Kind<Item>): Kind<readonly Item[]> {
  const read = (given: unknown): Item[] => {
    const items = [given].flat();
    if (items.length === 0) throw new InputError({ message: "this list is empty; name at least one, or leave it out" });
    return items.map((item) => kind.read(item));
  };
  return { ...kind, repeats: "adds", read };
}

function changeIn(given: unknown): Change {
  if (typeof given === "string" && OVERLAY.test(given)) return { text: given, overlay: given };
  if (typeof given !== "string" || given.indexOf("=") < 1) refuse("path=value, or an overlay", given, "");
  const [path, value] = parseSetting(given);
  return { text: given, path, value };
}

/** Values by path, or a list of `path=value` and overlays. */
export const changes: Kind<readonly Change[]> = {
  placeholder: "path=value",
  repeats: "adds",
  read: (given) =>
    isTable(given)
      ? Object.entries(given).map(([path, value]) => ({ text: `${path}=${JSON.stringify(value)}`, path, value }))
      : list({ read: changeIn }).read(given),
};

/** A name is for a value with `of`. */
export const valuesByPath: Kind<Readonly<Record<string, number | string>>> = {
  ...changes,
  read: (given) =>
    Object.fromEntries(
      changes.read(given).map((change) => {
        if ("path" in change && Number.isFinite(change.value)) return [change.path, change.value as number];
        if ("path" in change && typeof change.value === "string" && /^[\p{L}_]/u.test(change.value))
          return [change.path, change.value];
        return refuse("path=number, such as params.price=4", change.text, "path" in change ? change.value : "");
      }),
    ),
};
