// What to write instead of another language's statement.
import { nearest } from "../../scenario/suggest.ts";
import type { Tokens } from "./lexer.ts";

const EACH = "each KIND as NAME where CONDITION by ORDER";

/** Each advice, with the first words that call for it. */
const FIRST_WORDS: Record<string, string> = {
  "write else if": "elif elseif elsif",
  "every block closes with end alone": "endif endwhile endfor endeach fi done",
  "to loop, write each KIND as NAME, repeat COUNT or while CONDITION": "for foreach loop do until",
  "to skip a pass, put the rest of it under an if, or give each a where": "continue next skip",
  "to add a line to the story, write say": "print echo",
  "to call a function, write its name and brackets": "call",
  "a function is declared under [functions.ID]": "function def fn",
  "to take cards, write move COUNT from PILE to PILE": "draw take discard put move",
  "a pile has no order, so it needs no shuffle; give it a refill, or write move all from PILE to PILE":
    "shuffle reshuffle",
  "to make an entity, write spawn KIND": "create new summon spawn",
  "to take an entity away, write remove": "kill destroy delete despawn die remove",
  "to name a value, write let": "var const local",
};

/** What to write in place of a statement that starts with this word. */
export const adviceFor = (word: string): string | undefined =>
  Object.keys(FIRST_WORDS).find((key) => FIRST_WORDS[key].split(" ").includes(word));

/** For a line that starts with a word, but with no statement. `keywords` are those that start one. */
export function slipAtStart(tokens: Tokens, keywords: readonly string[]): string | undefined {
  const [{ text }, next] = [tokens.peek(), tokens.peek(1)];
  if (next.type === "symbol" && next.text !== "(") return undefined;
  const advice = adviceFor(text);
  if (advice) return `"${text}" is not a statement; ${advice}`;
  const near = next.type === "symbol" ? undefined : nearest(text, keywords);
  return near && `"${text}" is not a statement; did you mean "${near}"?`;
}

/** For words that are left over after a whole statement of this type. */
export function slipAfter(type: string, tokens: Tokens): string | undefined {
  const { text } = tokens.peek();
  if (type === "let" && text === "if") return "a let cannot end in a condition; use if(condition, a, b)";
  if (type === "let" && /^(spawn|move)$/.test(tokens.peek(-1).text))
    return `${tokens.peek(-1).text} gives no value; put it on a line of its own, and end it with as NAME`;
  if (text === "else" && type !== "end")
    return "a statement's condition has no else; write if(condition, a, b), or a block";
  if (type === "spawn" && tokens.peek().type === "number")
    return `spawn makes one entity; for more, put it inside repeat ${text}`;
  if (type === "end") return "every block closes with end alone";
  if (/^(then|do|times)$/.test(text))
    return `leave out "${text}"; a block starts on the next line, and closes with end`;
  if (type === "each" && text === "in")
    return `the kind comes first: each ${tokens.peek(1).text} as ${tokens.peek(-1).text}`;
  if (type === "each" && /^(if|when|while)$/.test(text)) return "to choose among them, write where";
  if (type === "each" && /^(asc|desc|ascending|descending)$/.test(text))
    return "by goes lowest first; for highest first, write by -x";
  if (type === "each" && tokens.peek().type === "word")
    return `unexpected "${text}"; write ${EACH}, each part optional`;
  if (type === "with" && text !== "=") return `unexpected "${text}"; write with KIND[INDEX] as NAME`;
  if (type === "say") return 'a say has one text, with its values in braces: say "{hero} has {hp}"';
  if (type === "break") return "break leaves the innermost loop; write break, or break if CONDITION";
  const startsAnother = tokens.peek().type === "word" && /^[-+*]?=$/.test(tokens.peek(1).text);
  return startsAnother ? "each statement needs a line of its own; in YAML, start a script with |" : undefined;
}
