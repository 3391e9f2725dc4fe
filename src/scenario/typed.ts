// Numbers as people type them, into a flag, an address or a field of the workbench.
import { characterHint, numberHint } from "./hints.ts";
import { grouped } from "./limits.ts";
import { InputError, quoted } from "./problem.ts";

/** NaN unless it is a number, such as -1_000.5 or 2e3. */
export function numberIn(text: string): number {
  return /^[-+]?[\d.][\d_.]*(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text.replaceAll("_", "")) : NaN;
}

/** NaN also for any that ends in decimals, because much of the world writes a thousand as 1.000. */
function wholeNumberIn(text: string): number {
  const value = /\.\d*\s*$/.test(text) ? NaN : numberIn(text);
  return Number.isInteger(value) ? value : NaN;
}

/** 1_000 is the seed 1000, as it is in a file. */
export function seedIn(text: string): string {
  return /^[1-9]\d{0,2}(_\d{3})+$/.test(text) ? text.replaceAll("_", "") : text;
}

/** Thousands to some, and decimals to others. */
const GROUPED = /^[-+]?[1-9]\d{0,2}([.,' ]\d{3})+$/;

function ambiguous(text: string, otherwise = ""): InputError {
  const message = `${quoted(text)} is ambiguous; write ${text.replace(/[.,' ]/g, "")} for the whole number${otherwise}`;
  return new InputError({ message });
}

/** With a range, a whole number within it. Throws an InputError. */
export function readNumber(typed: string, range?: readonly number[]): number {
  const text = typed.trim();
  // Where decimals are allowed, 1.125 is one. Nobody needs the last zero of 1.500, unless it counts thousands.
  if (GROUPED.test(text) && (range || !/^[^.]+\.\d\d[1-9]$/.test(text))) {
    const decimal = range ? NaN : Number(text.replace(",", "."));
    throw ambiguous(text, Number.isNaN(decimal) ? "" : `, or else ${decimal}`);
  }
  const value = range ? wholeNumberIn(text) : numberIn(text);
  if (range ? value >= range[0] && value <= range[1] : Number.isFinite(value)) return value;
  const expected = range ? `a whole number from ${range[0]} to ${grouped(range[1])}` : "a number";
  throw new InputError({ message: `expected ${expected}, found ${quoted(text)}${typingHint(text)}` });
}

/** Why a text is not a number, as a clause to end a message with. */
export function typingHint(text: string): string {
  return Number.isNaN(numberIn(text)) ? characterHint(text) || numberHint(text) : "";
}

const looksLikeNumber = (text: string): boolean => GROUPED.test(text) || seedIn(text) !== text;

/** Any text is a seed, but one that looks like a number with separators goes in quotes. Throws an InputError. */
export function readSeed(text: string): string {
  if (GROUPED.test(text)) throw ambiguous(text, `, or "${text}" with its quotes for the text`);
  const [, inQuotes = ""] = /^"(.*)"$/.exec(text) ?? [];
  return looksLikeNumber(inQuotes) ? inQuotes : seedIn(text);
}

/** What `readSeed` reads as this seed. */
export function seedText(seed: string): string {
  return looksLikeNumber(seed) ? `"${seed}"` : seed;
}
