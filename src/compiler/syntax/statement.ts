// Parses one line of a statement list.
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { type Expression, type Member, type Name, parseExpression, parseName, parseReference } from "./expression.ts";
import { FormulaError, Tokens } from "./lexer.ts";

export const RESERVED: ReadonlySet<string> = new Set([
  ..."and or not let if over for start resolve in deal end repeat while".split(" "),
  ..."else each with self none index pi tick ticks run ending".split(" "),
]);

export type AssignOperator = "=" | "+=" | "-=" | "*=";

export interface Assignment {
  type: "assign";
  target: Name | Member;
  operator: AssignOperator;
  value: Expression;
  /** The ticks of an `over` or a `for`. */
  timing?: { type: "over" | "for"; ticks: Expression; at: number };
}

export interface Command {
  type: "start" | "resolve" | "deal";
  id: Name;
  delay?: Expression;
}

export type Action = (Assignment | Command) & { condition?: Expression };

export type Opener =
  | { type: "if"; condition: Expression }
  | { type: "repeat"; count: number; condition?: Expression }
  | { type: "each"; kind: Name }
  | { type: "with"; kind: Name; index: Expression };

export type Statement =
  | Action
  | Opener
  | { type: "let"; name: Name; value: Expression }
  | { type: "else"; condition?: Expression }
  | { type: "end" };

export function parseStatement(text: string): Statement {
  const tokens = new Tokens(text);
  const statement = parseLine(tokens);
  if (statement.type === "let" && tokens.peek().text === "if") {
    throw new FormulaError("a let cannot end in a condition; use if(condition, a, b)", tokens.peek().at);
  }
  tokens.finish();
  return statement;
}

/** Something that a statement could write, standing alone. */
export function parseTarget(text: string): Name | Member {
  const tokens = new Tokens(text);
  const target = parseReference(tokens);
  tokens.finish();
  return target;
}

function optional(tokens: Tokens, keyword: string): Expression | undefined {
  return tokens.accept(keyword) ? parseExpression(tokens) : undefined;
}

function parseLine(tokens: Tokens): Statement {
  if (tokens.peek().type !== "word") throw tokens.unexpected("a statement, such as gold += 5");
  if (tokens.accept("end")) return { type: "end" };
  if (tokens.accept("if")) return { type: "if", condition: parseExpression(tokens) };
  if (tokens.accept("else")) return { type: "else", condition: optional(tokens, "if") };
  if (tokens.accept("repeat"))
    return { type: "repeat", count: parseCount(tokens), condition: optional(tokens, "while") };
  if (tokens.accept("each")) return { type: "each", kind: parseName(tokens, "a kind") };
  if (tokens.accept("with")) {
    const kind = parseName(tokens, "a kind");
    tokens.expect("[");
    const index = parseExpression(tokens);
    tokens.expect("]");
    return { type: "with", kind, index };
  }
  if (tokens.accept("let")) {
    const name = parseName(tokens, "a name");
    if (RESERVED.has(name.name)) throw new FormulaError(`"${name.name}" is a reserved word`, name.at);
    if (name.name.includes(".")) throw new FormulaError("the name of a let cannot have a dot", name.at);
    tokens.expect("=");
    return { type: "let", name, value: parseExpression(tokens) };
  }
  return { ...(parseCommand(tokens) ?? parseAssignment(tokens)), condition: optional(tokens, "if") };
}

function parseCount(tokens: Tokens): number {
  const { type, text, at } = tokens.next();
  const count = Number(text.replaceAll("_", ""));
  if (type === "number" && Number.isInteger(count) && count <= LIMITS.repeats) return count;
  const message = `repeat takes a whole number up to ${grouped(LIMITS.repeats)}, written out; to stop sooner, add while`;
  throw new FormulaError(message, at);
}

function parseCommand(tokens: Tokens): Command | undefined {
  if (tokens.accept("resolve")) return { type: "resolve", id: parseName(tokens, "an incident") };
  if (tokens.accept("start"))
    return { type: "start", id: parseName(tokens, "an incident"), delay: optional(tokens, "in") };
  if (tokens.accept("deal")) return { type: "deal", id: parseName(tokens, "a card"), delay: optional(tokens, "in") };
  return undefined;
}

function parseAssignment(tokens: Tokens): Assignment {
  const target = parseReference(tokens);
  const operator = (["=", "+=", "-=", "*="] as const).find((text) => tokens.accept(text));
  if (!operator) throw tokens.unexpected("=, +=, -= or *=");
  const value = parseExpression(tokens);
  const { at } = tokens.peek();
  const type = (["over", "for"] as const).find((keyword) => tokens.accept(keyword));
  return { type: "assign", target, operator, value, timing: type && { type, ticks: parseExpression(tokens), at } };
}
