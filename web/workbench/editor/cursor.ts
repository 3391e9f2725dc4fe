// Where in the scenario a place in its text is. The text before a cursor is seldom valid, so no parser will do.
import type { Path, SyntaxName } from "../../../src/page/scenario.ts";

export interface Cursor {
  role: "header" | "key" | "value";
  /** The table that a header or key is in, or the key that a value is for. */
  path: Path;
  /** The start of the key or value being written, after any quote. */
  from: number;
  isQuoted: boolean;
}

/** A table or list that is open. */
interface Frame {
  path: Path;
  /** The parts of the key so far, or in a list the index. */
  keys: (string | number)[];
  role: Cursor["role"];
  isList?: boolean;
}

const STRING = /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\n])*"?|'[^'\n]*'?/;
const TOKENS = new RegExp(`#.*|//.*|${STRING.source}|[\\p{L}\\p{N}_/-]+|\\n *(?:- +)*|\\S`, "gu");
const NAME = /^["'\p{L}\p{N}_/-]/u;

const pathOf = ({ path, keys }: Frame): Path => [...path, ...keys];
const OPENING = /^(?:"""|'''|"|'|[|>][-+\d]* *(?:#.*)?\n)?/;

const openingOf = (token: string): string => OPENING.exec(token)?.[0] ?? "";

function isClosed(token: string): boolean {
  const quote = openingOf(token);
  const isEscaped = quote === '"' && /(?<!\\)(\\\\)*\\"$/.test(token);
  return /^["']/.test(quote) && token.length >= 2 * quote.length && token.endsWith(quote) && !isEscaped;
}

class Scanner {
  readonly frames: Frame[] = [{ path: [], keys: [], role: "key" }];
  /** YAML's keys that are open, by their indentation. */
  #blocks: { indent: number; path: Path }[] = [];
  #indent = 0;
  readonly #syntax: SyntaxName;

  constructor(syntax: SyntaxName) {
    this.#syntax = syntax;
    if (syntax === "json") this.frame.role = "value";
  }

  get frame(): Frame {
    return this.frames[this.frames.length - 1];
  }

  /** The next token. A YAML block, which is all that is indented beneath its key, is one. */
  #tokenAt(text: string, at: number): { token: string; index: number } | undefined {
    TOKENS.lastIndex = at;
    const match = TOKENS.exec(text);
    if (!match) return undefined;
    const { 0: token, index } = match;
    if (this.#syntax !== "yaml" || this.frame.role !== "value" || !/^[|>]$/.test(token)) return { token, index };
    const block = new RegExp(`[|>][-+\\d]* *(?:#.*)?(?:\\n(?: {${this.#indent + 1}}.*| *(?=\\n)))+`, "y");
    block.lastIndex = index;
    return { token: block.exec(text)?.[0] ?? token, index };
  }

  /** Each token must be taken before the next is asked for. */
  *tokensOf(text: string): Generator<{ token: string; index: number }> {
    for (let next = this.#tokenAt(text, 0); next; next = this.#tokenAt(text, next.index + next.token.length))
      yield next;
  }

  take(token: string): void {
    const { frame } = this;
    const isOutermost = this.frames.length === 1;
    if (token[0] === "\n") {
      if (isOutermost && this.#syntax !== "json") this.#startLine(token);
    } else if (token === "=" || token === ":") {
      frame.role = "value";
    } else if (token === "[" && isOutermost && frame.role !== "value") {
      this.frames[0] = { path: [], keys: [], role: "header" };
    } else if (token === "]" && frame.role === "header") {
      this.frames[0] = { path: frame.keys, keys: [], role: "key" };
    } else if (token === "[") {
      this.frames.push({ path: pathOf(frame), keys: [0], role: "value", isList: true });
    } else if (token === "{") {
      this.frames.push({ path: pathOf(frame), keys: [], role: "key" });
    } else if (!isOutermost && (token === "]" || token === "}")) {
      this.frames.pop();
    } else if (!isOutermost && token === ",") {
      Object.assign(frame, frame.isList ? { keys: [Number(frame.keys[0]) + 1] } : { keys: [], role: "key" });
    } else if (frame.role !== "value" && NAME.test(token) && !token.startsWith("//")) {
      frame.keys.push(token.replace(/^["']|["']$/g, ""));
    }
  }

  #startLine(token: string): void {
    const { frame } = this;
    this.frames[0] = { path: frame.path, keys: [], role: "key" };
    if (this.#syntax !== "yaml") return;
    if (frame.role === "value" && frame.keys.length > 0)
      this.#blocks.push({ indent: this.#indent, path: pathOf(frame) });
    // An item of a list may stand at the indentation of its key.
    this.#indent = token.length - 1;
    const isItem = token.includes("-");
    const path = this.#blocks.findLast(({ indent }) => indent < this.#indent)?.path ?? [];
    this.frames[0] = { path: isItem ? [...path, 0] : path, keys: [], role: isItem ? "value" : "key" };
  }
}

/** `before` is the text up to the cursor. Undefined in a comment, or just after a closing quote. */
export function cursorAfter(before: string, syntax: SyntaxName): Cursor | undefined {
  const scanner = new Scanner(syntax);
  let word = "";
  for (const { token, index } of scanner.tokensOf(before)) {
    const isLast = index + token.length === before.length;
    if (isLast && (/^(#|\/\/)/.test(token) || isClosed(token))) return undefined;
    if (isLast && (NAME.test(token) || openingOf(token))) word = token;
    else scanner.take(token);
  }
  const quote = openingOf(word);
  const from = before.length - word.length + quote.length;
  return { role: scanner.frame.role, path: pathOf(scanner.frame), from, isQuoted: quote !== "" };
}

/** Each value that is in quotes or is a YAML block, without what opens and closes it. */
export function* valuesIn(text: string, syntax: SyntaxName): Generator<{ path: Path; from: number; to: number }> {
  const scanner = new Scanner(syntax);
  for (const { token, index } of scanner.tokensOf(text)) {
    const { length } = openingOf(token);
    const to = index + token.length - (isClosed(token) ? length : 0);
    if (length > 0 && scanner.frame.role === "value") yield { path: pathOf(scanner.frame), from: index + length, to };
    scanner.take(token);
  }
}
