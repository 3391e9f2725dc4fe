// A Pratt parser for formulas.
import { LIMITS } from "../../scenario/limits.ts";
import { parseDice } from "./dice.ts";
import { FormulaError, type Token, Tokens } from "./lexer.ts";

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";
export type Operator = "or" | "and" | Comparison | "+" | "-" | "*" | "/" | "%" | "^";

export interface Name {
  type: "name";
  /** A bare name or a dotted path. */
  name: string;
  at: number;
}

/** `hero[i].hp` */
export interface Member {
  type: "member";
  kind: Name;
  index: Expression;
  field: Name;
  at: number;
}

/** `hero[i]`, which may stand where a named entity does. */
export interface Indexed extends Omit<Member, "type" | "field"> {
  type: "entity";
}

/** The count and the sides, and for `keptDice` how many: the highest or, if negative, the lowest. */
export interface Dice extends Omit<Call, "type"> {
  type: "dice";
  name: "dice" | "keptDice" | "explodingDice";
}

export interface Call {
  type: "call";
  name: string;
  args: Expression[];
  at: number;
}

export interface Binary {
  type: "binary";
  operator: Operator;
  left: Expression;
  right: Expression;
  at: number;
}

/** `'foe'`: one of the names that a value's type lists. */
export interface Quoted {
  type: "quoted";
  name: string;
  at: number;
}

export type Expression =
  | { type: "number"; value: number; at: number }
  /** A number for each entity, where one formula stands for many. No text parses to it. */
  | { type: "column"; values: Float64Array; at: number }
  | { type: "negate" | "not"; operand: Expression; at: number }
  | Name
  | Quoted
  | Member
  | Indexed
  | Dice
  | Call
  | Binary;

const NOT_POWER = 3;
const NEGATE_POWER = 7;
const POWERS = new Map<string, number>(
  Object.entries({
    or: 1,
    and: 2,
    "==": 4,
    "!=": 4,
    "<": 4,
    "<=": 4,
    ">": 4,
    ">=": 4,
    "+": 5,
    "-": 5,
    "*": 6,
    "/": 6,
    "%": 6,
    "^": 8,
  }),
);

export function parseFormula(text: string): Expression {
  const tokens = new Tokens(text);
  const expression = parseExpression(tokens);
  tokens.finish();
  return expression;
}

/** Reads operators that bind more tightly than `floor`. */
export function parseExpression(tokens: Tokens, floor = 0, depth = 0): Expression {
  if (depth > LIMITS.formulaDepth) throw tooDeep(tokens.peek().at);
  let left = parseOperand(tokens, depth + 1);
  while ((POWERS.get(tokens.peek().text) ?? 0) > floor) {
    const { text, at } = tokens.next();
    const power = POWERS.get(text) ?? 0;
    const right = parseExpression(tokens, text === "^" ? power - 1 : power, depth + 1);
    left = { type: "binary", operator: text as Operator, left, right, at };
  }
  // A tree is no higher than its tokens are many.
  if (depth === 0 && tokens.count > LIMITS.formulaDepth) checkHeight(left);
  return left;
}

/** A long sum parses in a loop, but everything after the parser recurses over it. */
function checkHeight(root: Expression): void {
  for (let level = [root], height = 0; level.length > 0; level = level.flatMap(operandsOf), height++) {
    if (height > LIMITS.formulaDepth) throw tooDeep(level[0].at);
  }
}

function tooDeep(at: number): FormulaError {
  return new FormulaError(`a formula may go only ${LIMITS.formulaDepth} operators deep; split it with let`, at);
}

function operandsOf(node: Expression): Expression[] {
  if (node.type === "binary") return [node.left, node.right];
  if (node.type === "call") return node.args;
  if ("index" in node) return [node.index];
  return "operand" in node ? [node.operand] : [];
}

function parseOperand(tokens: Tokens, depth: number): Expression {
  const { type, text, at } = tokens.peek();
  if (type === "number") {
    const value = Number(tokens.next().text.replaceAll("_", ""));
    if (!Number.isFinite(value)) throw new FormulaError(`${text} is too large a number`, at);
    return { type: "number", value, at };
  }
  if (type === "dice") return parseDice(tokens.next());
  if (type === "text") return { type: "quoted", name: tokens.next().text.slice(1, -1), at };
  if (tokens.accept("not")) return { type: "not", operand: parseExpression(tokens, NOT_POWER, depth), at };
  if (tokens.accept("+")) return parseExpression(tokens, NEGATE_POWER, depth);
  if (tokens.accept("-")) {
    const operand = parseExpression(tokens, NEGATE_POWER, depth);
    return operand.type === "number" ? { type: "number", value: -operand.value, at } : { type: "negate", operand, at };
  }
  if (tokens.accept("(")) {
    const inner = parseExpression(tokens, 0, depth);
    tokens.expect(")");
    return inner;
  }
  if (type !== "word" || POWERS.has(text)) throw tokens.unexpected("a value");
  return tokens.peek(1).text === "(" ? parseCall(tokens, depth) : parseNamed(tokens, depth);
}

export function parseCall(tokens: Tokens, depth = 0): Call {
  const { text: name, at } = tokens.next();
  const args: Expression[] = [];
  const commas: Comma[] = [];
  tokens.expect("(");
  if (!tokens.accept(")")) {
    args.push(parseExpression(tokens, 0, depth));
    while (tokens.accept(",")) {
      commas.push({ before: tokens.peek(-2), at: tokens.peek(-1).at, after: tokens.peek() });
      args.push(parseExpression(tokens, 0, depth));
    }
    tokens.expect(")");
  }
  refuseCommaInNumber(name, commas);
  return { type: "call", name, args, at };
}

interface Comma {
  before: Token;
  at: number;
  after: Token;
}

/** In these, one argument too many would pass unnoticed. */
const VARIADIC = new Set(["min", "max", "pick", "lookup", "lowest", "highest"]);

/** `max(0,5)` is two numbers, but `max(0,5 * gold, 1)` and `min(gold,1,000)` were not meant as three. */
function refuseCommaInNumber(name: string, commas: readonly Comma[]): void {
  const isSpaced = VARIADIC.has(name) && commas.some(({ at, after }) => after.at > at + 1);
  for (const { before, at, after } of commas) {
    const isInNumber = before.type === "number" && before.at + before.text.length === at && after.at === at + 1;
    if (!isInNumber || !(isSpaced ? /^\d/ : /^0\d/).test(after.text)) continue;
    const advice = "write decimals with a point and thousands without a comma, or put a space after it";
    throw new FormulaError(`the comma in ${before.text},${after.text} would start another argument; ${advice}`, at);
  }
}

export function parseName(tokens: Tokens, expected: string): Name {
  const { text, at } = tokens.word(expected);
  return { type: "name", name: text, at };
}

export function parseReference(tokens: Tokens): Name | Member {
  const named = parseNamed(tokens);
  if (named.type === "entity") throw tokens.unexpected('"."');
  return named;
}

export function parseNamed(tokens: Tokens, depth = 0): Name | Member | Indexed {
  const name = parseName(tokens, "a name");
  if (!tokens.accept("[")) return name;
  const index = parseExpression(tokens, 0, depth);
  tokens.expect("]");
  if (!tokens.accept(".")) return { type: "entity", kind: name, index, at: name.at };
  return { type: "member", kind: name, index, field: parseName(tokens, "the name of a var"), at: name.at };
}
