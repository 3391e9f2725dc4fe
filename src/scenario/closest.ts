import { distance } from "fastest-levenshtein";
import { quoted } from "./problem.ts";
import { suggestion } from "./suggest.ts";

const MAX_CLOSEST = 5;
/** Beyond this, a word's tail says nothing about what was meant. */
const LONGEST_WORD = 200;

/** As `suggestion`, but where the choices are many and none is a likely spelling, it lists the closest few. */
export function suggestionAmong(word: string, candidates: readonly string[]): string {
  const start = word.slice(0, LONGEST_WORD);
  const leaf = start.slice(start.lastIndexOf(".") + 1);
  const closest = [...new Set(candidates)]
    .map((name) => ({
      name,
      remoteness: distance(start, name) / Math.max(start.length, name.length) - (name.includes(leaf) ? 1 : 0),
    }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .slice(0, MAX_CLOSEST)
    .map(({ name }) => name);
  const listed = closest.length > 0 ? `; the nearest are ${closest.join(", ")}` : "";
  return suggestion(word, candidates) || listed;
}

export function unknownAmong(noun: string, word: string, candidates: readonly string[]): string {
  return `unknown ${noun} ${quoted(word)}${suggestionAmong(word, candidates)}`;
}
