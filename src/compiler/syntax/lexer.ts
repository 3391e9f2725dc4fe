import { grouped, LIMITS } from "../../scenario/limits.ts";
import { quoted } from "../../scenario/problem.ts";

/** A mistake in a formula, at an offset into its text. */
export class FormulaError extends Error {
  readonly at: number;

  constructor(message: string, at: number) {
    super(message);
    this.at = at;
  }
}

export interface Token {
  /** A word includes any dotted path that continues it, and text includes its quotes. */
  type: "number" | "dice" | "word" | "text" | "symbol" | "end";
  text: string;
  at: number;
}

const NUMBER = /(?:\d+(?:_\d+)*(?:\.(?:\d+(?:_\d+)*)?)?|\.\d+)(?:[eE][-+]?\d+)?/y;
/** Also what is nearly dice notation, so that the parser can explain it. In `1d6!=3` the ! starts a comparison. */
const DICE = /\d+[dD](?:%|\d(?:\w|\.\d|!(?!=))*|(?!\w))/y;
const WORD = /[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}\p{N}_]+)*/uy;
/** Unicode classes take many milliseconds to compile, so they wait for a formula that needs them. */
const ASCII_WORD = /[A-Za-z_]\w*(?:\.\w+)*/y;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const FOREIGN = /&&?|\|\|?|\*\*|\+\+|<>|=>|=<|===|!==|\/=|!(?!=)|[−×÷≤≥≠?;]/y;
const SYMBOL = /[-+*=!<>]=|[-+*/%^<>=(),[\].]/y;
const TEXT = /"[^"]*"|'[^']*'/y;
const SPACE = /\s*/y;

/** What to write instead of another language's operator. */
const SPELLINGS: Record<string, string> = {
  "&&": "and",
  "&": "and",
  "||": "or",
  "|": "or",
  "!": "not",
  "**": "^",
  "++": "+= 1",
  "<>": "!=",
  "=>": ">=",
  "=<": "<=",
  "===": "==",
  "!==": "!=",
  "/=": "x = x / y",
  "−": "-",
  "×": "*",
  "÷": "/",
  "≤": "<=",
  "≥": ">=",
  "≠": "!=",
  "?": "if(condition, a, b)",
  ";": "one statement to a line or string",
};

const NO_BRACES = "; a block starts on the next line, and closes with end";
const STRAY_MARKS: Record<string, string> = {
  "{": NO_BRACES,
  "}": NO_BRACES,
  ":": NO_BRACES,
  "#": "; only a script, which is one string for the whole list, takes comments",
};

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? text.slice(at, pattern.lastIndex) : undefined;
}

function tokenAt(text: string, at: number, words: RegExp): Token {
  const number = matchAt(NUMBER, text, at);
  const dice = number && matchAt(DICE, text, at);
  if (dice) return { type: "dice", text: dice, at };
  if (number) return { type: "number", text: number, at };
  const word = matchAt(words, text, at);
  if (word) return { type: "word", text: word, at };
  const foreign = matchAt(FOREIGN, text, at);
  if (foreign) throw new FormulaError(`unexpected "${foreign}"; write ${SPELLINGS[foreign]}`, at);
  const symbol = matchAt(SYMBOL, text, at);
  if (symbol) return { type: "symbol", text: symbol, at };
  const inQuotes = matchAt(TEXT, text, at);
  if (inQuotes) return { type: "text", text: inQuotes, at };
  if (/["']/.test(text[at])) throw new FormulaError(`this ${text[at]} is never closed`, at);
  const mark = String.fromCodePoint(text.codePointAt(at) ?? 0);
  throw new FormulaError(`unexpected ${quoted(mark)}${STRAY_MARKS[mark] ?? ""}`, at);
}

/** A cursor over a formula's tokens. */
export class Tokens {
  readonly #tokens: Token[] = [];
  #position = 0;

  constructor(text: string) {
    if (text.length > LIMITS.formulaLength) {
      throw new FormulaError(`a formula is limited to ${grouped(LIMITS.formulaLength)} characters`, 0);
    }
    const words = BEYOND_ASCII.test(text) ? WORD : ASCII_WORD;
    const skipSpace = (at: number): number => at + (matchAt(SPACE, text, at)?.length ?? 0);
    for (let at = skipSpace(0); at < text.length; ) {
      const token = tokenAt(text, at, words);
      this.#tokens.push(token);
      at = skipSpace(at + token.text.length);
    }
    this.#tokens.push({ type: "end", text: "", at: text.length });
  }

  get count(): number {
    return this.#tokens.length;
  }

  peek(ahead = 0): Token {
    return this.#tokens[Math.max(0, Math.min(this.#position + ahead, this.#tokens.length - 1))];
  }

  next(): Token {
    const token = this.peek();
    this.#position++;
    return token;
  }

  accept(text: string): boolean {
    if (this.peek().text !== text) return false;
    this.#position++;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.unexpected(`"${text}"`);
  }

  word(expected: string): Token {
    if (this.peek().type !== "word") throw this.unexpected(expected);
    return this.next();
  }

  finish(): void {
    if (this.peek().type !== "end") throw this.unexpected("an operator or the end");
  }

  unexpected(expected: string): FormulaError {
    const found = this.peek().type === "end" ? "the end" : quoted(this.peek().text);
    return new FormulaError(`expected ${expected}, found ${found}${this.#hint(expected)}`, this.peek().at);
  }

  #hint(expected: string): string {
    const [token, before] = [this.peek(), this.peek(-1)];
    if (token.text === "=") return "; to compare, write ==";
    if (token.text === "/" && (before === token || before.text === "/")) return "; a comment starts with #";
    if (token.text === "where" && expected === '")"') return "; inside brackets, a condition follows a comma";
    if (before.text === "%") return "; % gives a remainder, so write 5% as 0.05";
    if (before.type === "number" && token.text === ",")
      return "; write decimals with a point, and thousands without a comma";
    if (/^d\d+$/.test(token.text)) {
      const isWhole = /^\d+$/.test(before.text);
      return isWhole ? `; write ${before.text}${token.text}` : `; write dice(count, ${token.text.slice(1)})`;
    }
    if (before.type === "dice" && /^k[hl]/.test(token.text)) return `; write ${before.text}${token.text}`;
    if (before.text === "return" && before === this.#tokens[0])
      return "; a formula is its own value, so leave out return";
    if (/^[-+*]=$/.test(token.text)) return "; this is a formula, and only a statement can change something";
    return /^(AND|OR|And|Or|IF)$/.test(token.text) ? `; write ${token.text.toLowerCase()}` : "";
  }
}
