import { distance } from "fastest-levenshtein";
import { clamp } from "../common/numbers.ts";
import { quoted } from "./problem.ts";

const MAX_LISTED = 14;

export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const fold = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const folded = fold(word);
  const letters = (text: string): string => [...text].sort().join("");
  let best: string | undefined;
  let bestDistance = clamp(Math.floor(folded.length / 3), 1, 3) + 1;
  for (const candidate of candidates) {
    const other = fold(candidate);
    if (Math.abs(other.length - folded.length) >= bestDistance) continue;
    const edits = distance(folded, other);
    // Two swapped letters are one slip, though they take two edits.
    const slips = edits === 2 && letters(folded) === letters(other) ? 1 : edits;
    if (slips < bestDistance && slips < folded.length) [best, bestDistance] = [candidate, slips];
  }
  return best;
}

/** The end of a message about an unknown word: the likely spelling, or else the choices if they are few. */
export function suggestion(word: string, candidates: Iterable<string>): string {
  const choices = [...new Set(candidates)];
  const near = nearest(word, choices);
  if (near !== undefined) return `; did you mean "${near}"?`;
  return choices.length > 0 && choices.length <= MAX_LISTED ? `; expected one of: ${choices.join(", ")}` : "";
}

export function unknown(noun: string, word: string, candidates: Iterable<string>): string {
  return `unknown ${noun} ${quoted(word)}${suggestion(word, candidates)}`;
}
