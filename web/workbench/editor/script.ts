// What the editor reads in statements as they are typed, which are seldom valid.
import { FIRST_WORDS, RESERVED } from "../../../src/page/editor.ts";

export interface ScriptToken {
  from: number;
  to: number;
  type: "comment" | "string" | "number" | "keyword" | "name";
}

/** Keywords only after an operand, since anywhere else they may be names. */
export const CLAUSES = ["as", "where", "by", "from", "to"];
const VALUES = new Set(["self", "index", "tick", "ticks", "run", "ending"]);

const NUMBER = /\d+d\d+(?:k[hl]\d+|!(?!=))?|(?:\d[\d_]*\.?[\d_]*|\.\d+)(?:[eE][-+]?\d+)?/;
const WORD = /[\p{L}_][\p{L}\p{N}_.]*/u;
/** In a file's double quotes, a line may end in `\n`, and a text's own quotes are `\"`. */
const TOKENS = new RegExp(
  String.raw`(?<end>\n|\\n)|\\[rt]|(?<comment>#(?:(?!\\n).)*)|(?<string>\\?"(?:(?!\\n)[^"\n])*"?|'(?:(?!\\n)[^'\n])*'?)|(?<number>${NUMBER.source})|(?<word>${WORD.source})|\S`,
  "gu",
);

export function* tokensOf(script: string): Generator<ScriptToken> {
  let place: "first" | "operand" | "operator" = "first";
  for (const { 0: text, index: from, groups = {} } of script.matchAll(TOKENS)) {
    const to = from + text.length;
    const literal = (["comment", "string", "number"] as const).find((type) => groups[type]);
    const starts: boolean =
      place === "first" && FIRST_WORDS.includes(text) && !/^ *([-+*]?=|\[)/.test(script.slice(to, to + 9));
    const isKeyword: boolean =
      starts || (RESERVED.has(text) && !VALUES.has(text)) || (place === "operator" && CLAUSES.includes(text));
    if (literal || groups.word) yield { from, to, type: literal ?? (isKeyword ? "keyword" : "name") };
    const isOperand: boolean = !!literal || (!!groups.word && !isKeyword) || /^([)\]]|none|pi)$/.test(text);
    if (!/^\\[rt]$/.test(text)) place = groups.end ? "first" : isOperand ? "operator" : "operand";
  }
}

/** The line being typed, after the statements before it. */
export const lastLine = (script: string): string => script.split(/\n|\\n/).at(-1) ?? "";

/** The names that `let` and `as` have given so far. */
export function namesGiven(script: string): string[] {
  const words = [...tokensOf(script)].map(({ from, to, type }) => ({ text: script.slice(from, to), type }));
  const follows = (index: number): boolean =>
    words[index - 1]?.type === "keyword" && /^(let|as)$/.test(words[index - 1].text);
  return [...new Set(words.filter(({ type }, index) => type === "name" && follows(index)).map(({ text }) => text))];
}

/** True in a comment, and in the words of a `say` outside its braces. */
export function isInProse(line: string): boolean {
  const last = [...tokensOf(line)].at(-1);
  if (last?.to !== line.length) return false;
  return (
    last.type === "comment" ||
    (last.type === "string" && /^\s*say\s*$/.test(line.slice(0, last.from)) && !/\{[^}]*$/.test(line))
  );
}
