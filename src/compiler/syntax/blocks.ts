// Gathers the lines of a statement list into nested blocks.
import type { Path } from "../../scenario/data.ts";
import { LIMITS } from "../../scenario/limits.ts";
import type { Finding } from "../../scenario/problem.ts";
import { FormulaError } from "./lexer.ts";
import { FIRST_WORDS, parseStatement, type Statement } from "./statement.ts";

export interface Line {
  path: Path;
  text: string;
  statement: Statement;
  /** What a block holds. */
  body: Line[];
  /** The `else` that follows an `if` or an `else if`. */
  otherwise?: Line;
  /** It could not be parsed, and `statement` stands in for it. */
  isBroken: boolean;
}

interface Context {
  /** By their text, since a deck says the same thing many times over. */
  statements: Map<string, Statement>;
  report(finding: Finding): void;
}

const OPENERS = new Set(["if", "while", "repeat", "each", "with"]);

export function parseList(context: Context, path: Path, texts: readonly string[]): Line[] {
  const top: Line[] = [];
  // The open blocks, each as its first line followed by any else branches.
  const open: Line[][] = [];
  const mistake = (line: Line, message: string): void => context.report({ path: line.path, offset: 0, message });

  for (let index = 0; index < texts.length; index++) {
    const text = texts[index];
    const linePath = [...path, index];
    const statement = context.statements.get(text) ?? parseOrPlaceholder(context, linePath, text, texts[index + 1]);
    if (!context.statements.has(text)) while (isContinued(texts[index], texts[index + 1])) index++;
    if (!statement) continue;
    const line: Line = { path: linePath, text, statement, body: [], isBroken: !context.statements.has(text) };
    const branch = open.at(-1)?.at(-1);

    if (statement.type === "end") {
      if (!open.pop() && !line.isBroken) mistake(line, "this end closes no block");
    } else if (statement.type !== "else") {
      (branch?.body ?? top).push(line);
      if (OPENERS.has(statement.type)) open.push([line]);
    } else if (branch?.statement.type === "if" || (branch?.statement.type === "else" && branch.statement.condition)) {
      branch.otherwise = line;
      open.at(-1)?.push(line);
    } else if (!line.isBroken) {
      mistake(line, "this else follows no if");
    }

    if (open.length > LIMITS.nesting || (open.length > 0 && open.flat().length > LIMITS.formulaDepth)) {
      mistake(line, `blocks may nest ${LIMITS.nesting} deep, with ${LIMITS.formulaDepth} branches open`);
      return [];
    }
  }
  for (const [opener] of open) if (!opener.isBroken) mistake(opener, 'this block needs a line that says "end"');
  return top;
}

/** True if a statement seems to go on in the next line, as it may in other languages. */
function isContinued(text: string, next: string | undefined): boolean {
  if (next === undefined || !/([-+*/,(\\]|\s(and|or))$/.test(text)) return false;
  if (FIRST_WORDS.includes(next.trim().split(/\s/)[0])) return false;
  try {
    parseStatement(next);
    return false;
  } catch {
    return true;
  }
}

/** A broken line still opens its block or names its let, so that one mistake gives one message. */
function parseOrPlaceholder(context: Context, path: Path, text: string, next?: string): Statement | undefined {
  try {
    const statement = parseStatement(text);
    context.statements.set(text, statement);
    return statement;
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    const advice = isContinued(text, next) ? "; a statement takes one line, so split a long one with let" : "";
    context.report({ path, offset: error.at, message: error.message + advice });
    const zero = { type: "number", value: 0, at: 0 } as const;
    const [first, second] = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
    if (first === "let" && second) return { type: "let", name: { type: "name", name: second, at: 0 }, value: zero };
    if (first === "else" || /^els?e?if$/.test(first ?? "")) return { type: "else", condition: zero };
    if (/^(end(if|while|for|each)?\b|\})/.test(text.trim())) return { type: "end" };
    return first && (OPENERS.has(first) || /^for(each)?$/.test(first)) ? { type: "if", condition: zero } : undefined;
  }
}
