import type { Rules } from "../rules/schema.ts";
import { leaves, type Table } from "../scenario/data.ts";

const wordsOf = (text: unknown): string[] => `${text}`.split(/[^\p{L}\p{N}_]+/u);

/** The words of the endings' conditions, and of the functions and kinds' formulas that those use. */
export function decidingWords(document: Rules): Set<string> {
  const { endings, functions = {}, kinds = {} } = document as Rules & { kinds?: Table };
  const definitions = [
    ...Object.entries(functions).map(([name, own]) => ({ name, text: own.value ?? own.do })),
    ...leaves(kinds).flatMap(([[, table, name], text]) => (table === "formulas" ? [{ name, text }] : [])),
  ];
  const words = new Set(Object.values(endings).flatMap(({ when }) => wordsOf(when)));
  for (const word of words) {
    for (const { text } of definitions.filter(({ name }) => name === word))
      for (const more of wordsOf(text)) words.add(more);
  }
  return words;
}
