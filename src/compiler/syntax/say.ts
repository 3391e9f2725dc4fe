// The text of a `say`, with the formulas in its braces.
import { type Expression, parseFormula } from "./expression.ts";
import { FormulaError, type Tokens } from "./lexer.ts";

export interface Say {
  type: "say";
  /** What stands before, between and after the values. */
  words: string[];
  values: Expression[];
}

export function parseSay(tokens: Tokens): Say {
  const { type, text, at } = tokens.next();
  if (type !== "text") throw new FormulaError('say takes text in quotes, with no brackets: say "{hero} has {hp}"', at);
  const say: Say = { type: "say", words: [""], values: [] };
  for (const { 0: part, 1: formula, index } of text.slice(1, -1).matchAll(/\{\{|\}\}|\{([^{}]*)\}|[{}]|[^{}]+/g)) {
    const start = at + 1 + index;
    if (formula !== undefined) {
      say.values.push(parseValue(formula, start + 1));
      say.words.push("");
    } else if (part === "{" || part === "}") {
      throw new FormulaError(`this ${part} has no partner; for a brace itself, write ${part}${part}`, start);
    } else say.words[say.values.length] += /^[{}]/.test(part) ? part[0] : part;
  }
  return say;
}

function parseValue(formula: string, start: number): Expression {
  if (formula.trim() === "") throw new FormulaError("put a formula in the braces, as in {gold}", start - 1);
  if (formula.includes(":"))
    throw new FormulaError("braces hold only a formula; to round it, write round(x)", start + formula.indexOf(":"));
  // The blanks keep each offset that of the whole statement.
  return parseFormula(" ".repeat(start) + formula);
}
