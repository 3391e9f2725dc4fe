// Parses one line of a statement list. A new statement needs a type, an entry in `STATEMENTS`, and one in the checker.

import { grouped, LIMITS } from "../../scenario/limits.ts";
import {
  type Call,
  type Expression,
  type Member,
  type Name,
  parseCall,
  parseExpression,
  parseName,
  parseReference,
} from "./expression.ts";
import { FormulaError, Tokens } from "./lexer.ts";
import { type Move, parseMove } from "./moves.ts";
import { parseSay, type Say } from "./say.ts";
import { slipAfter, slipAtStart } from "./slips.ts";
import { parseRemove, parseSpawn, type Remove, type Spawn } from "./spawning.ts";

export const RESERVED: ReadonlySet<string> = new Set([
  ..."and or not let if over for start resolve in deal end repeat while".split(" "),
  ..."else each with self none index pi tick ticks run ending".split(" "),
]);

const ASSIGN_OPERATORS = ["=", "+=", "-=", "*="] as const;
export type AssignOperator = (typeof ASSIGN_OPERATORS)[number];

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

export interface Return {
  type: "return";
  value?: Expression;
  at: number;
}

export interface Ask {
  type: "ask";
  id: Name;
}

/** A statement that may end in a condition. */
export type Action = (
  | Assignment
  | Command
  | Ask
  | Move
  | Spawn
  | Remove
  | Return
  | Say
  | { type: "break"; at: number }
  | { type: "invoke"; call: Call }
) & { condition?: Expression };

export interface Each {
  type: "each";
  /** Or a pile or link. */
  kind: Name | Member;
  as?: Name;
  where?: Expression;
  by?: Expression;
}

export type Opener =
  | { type: "if"; condition: Expression }
  | { type: "while"; condition: Expression }
  | { type: "repeat"; count: Expression; condition?: Expression }
  | Each
  /** Without an index, `kind` is the name of an entity. */
  | { type: "with"; kind: Name; index?: Expression; as?: Name };

export interface Let {
  type: "let";
  name: Name;
  value: Expression;
}

export type Statement = Action | Opener | Let | { type: "else"; condition?: Expression } | { type: "end" };

/** Reads what follows the first word, which stands at `at`. */
type Parser = (tokens: Tokens, at: number) => Statement;

/** Lets the statement end in `if condition`. */
function action(parse: (tokens: Tokens, at: number) => Action): Parser {
  return (tokens, at) => ({ ...parse(tokens, at), condition: optional(tokens, "if") });
}

/** By first word. */
const STATEMENTS = new Map<string, Parser>(
  Object.entries<Parser>({
    end: () => ({ type: "end" }),
    if: (tokens) => ({ type: "if", condition: parseExpression(tokens) }),
    else: (tokens) => ({ type: "else", condition: optional(tokens, "if") }),
    while: (tokens) => ({ type: "while", condition: parseExpression(tokens) }),
    repeat: (tokens) => ({ type: "repeat", count: parseCount(tokens), condition: optional(tokens, "while") }),
    each: parseEach,
    with: parseWith,
    let: parseLet,
    break: action((_, at) => ({ type: "break", at })),
    return: action(parseReturn),
    say: action(parseSay),
    ask: action((tokens) => ({ type: "ask", id: parseName(tokens, "a choice") })),
    start: action((tokens) => ({ type: "start", id: parseName(tokens, "an incident"), delay: optional(tokens, "in") })),
    move: action((tokens) => parseMove(tokens, optionalAs)),
    spawn: action((tokens) => parseSpawn(tokens, optionalAs)),
    remove: action(parseRemove),
    resolve: action((tokens) => ({ type: "resolve", id: parseName(tokens, "an incident") })),
    deal: action((tokens) => ({ type: "deal", id: parseName(tokens, "a card"), delay: optional(tokens, "in") })),
  }),
);

export const FIRST_WORDS: readonly string[] = [...STATEMENTS.keys()];

export function parseStatement(text: string): Statement {
  const tokens = new Tokens(text);
  const statement = parseLine(tokens);
  const slip = tokens.peek().type === "end" ? undefined : slipAfter(statement.type, tokens);
  if (slip) throw new FormulaError(slip, tokens.peek().at);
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

export function optional(tokens: Tokens, keyword: string): Expression | undefined {
  return tokens.accept(keyword) ? parseExpression(tokens) : undefined;
}

function parseLine(tokens: Tokens): Statement {
  const { type, text, at } = tokens.peek();
  if (type !== "word") throw tokens.unexpected("a statement, such as gold += 5");
  // A first word that is not reserved may be a var or a kind, as in `break = 1`.
  const isWritten = [...ASSIGN_OPERATORS, "["].includes(tokens.peek(1).text);
  const parse = isWritten && !RESERVED.has(text) ? undefined : STATEMENTS.get(text);
  const isCall = tokens.peek(1).text === "(" && !RESERVED.has(text) && (!parse || isCallOnly(tokens));
  if (isCall) return action(() => ({ type: "invoke", call: parseCall(tokens) }))(tokens, at);
  if (parse) return parse(tokens, tokens.next().at);
  const slip = isWritten ? undefined : slipAtStart(tokens, FIRST_WORDS);
  if (slip) throw new FormulaError(slip, at);
  return action(parseAssignment)(tokens, at);
}

/** Tells a function called `move`, in `move(2)`, from the statement in `move (n + 1) from deck to hand`. */
function isCallOnly(tokens: Tokens): boolean {
  if (tokens.peek().text === "return" || (tokens.peek().text === "say" && tokens.peek(2).type === "text")) return false;
  return ["", "if"].includes(tokens.peek(afterBrackets(tokens, 1)).text);
}

/** How far ahead the token stands that follows the bracket which opens `ahead`. */
function afterBrackets(tokens: Tokens, ahead: number): number {
  let next = ahead + 1;
  for (let open = 1; open > 0 && tokens.peek(next).type !== "end"; next++)
    open += Number(tokens.peek(next).text === "(") - Number(tokens.peek(next).text === ")");
  return next;
}

/** `return if x > 0` has a condition, and `return if(x > 0, a, b)` a value. */
function parseReturn(tokens: Tokens, at: number): Return {
  const isBare = tokens.peek().type === "end" || (tokens.peek().text === "if" && !startsIfCall(tokens));
  return { type: "return", value: isBare ? undefined : parseExpression(tokens), at };
}

function startsIfCall(tokens: Tokens): boolean {
  if (tokens.peek(1).text !== "(") return false;
  const end = afterBrackets(tokens, 1);
  for (let next = 2; next < end; next = tokens.peek(next).text === "(" ? afterBrackets(tokens, next) : next + 1)
    if (tokens.peek(next).text === ",") return true;
  return false;
}

/** The name that a `let` or an `as` gives. */
function parseNewName(tokens: Tokens, noun: string): Name {
  const name = parseName(tokens, "a name");
  if (RESERVED.has(name.name)) throw new FormulaError(`"${name.name}" is a reserved word`, name.at);
  if (name.name.includes(".")) throw new FormulaError(`the name of ${noun} cannot have a dot`, name.at);
  return name;
}

export function optionalAs(tokens: Tokens): Name | undefined {
  return tokens.accept("as") ? parseNewName(tokens, "an entity") : undefined;
}

function parseLet(tokens: Tokens): Statement {
  const name = parseNewName(tokens, "a let");
  tokens.expect("=");
  return { type: "let", name, value: parseExpression(tokens) };
}

function parseCount(tokens: Tokens): Expression {
  if (tokens.peek().text === "while") throw new FormulaError("to loop with no count, write while alone", 0);
  const count = parseExpression(tokens);
  if (count.type !== "number" || (Number.isInteger(count.value) && count.value >= 0 && count.value <= LIMITS.repeats))
    return count;
  throw new FormulaError(`repeat takes a whole number up to ${grouped(LIMITS.repeats)}, or a formula`, count.at);
}

function parseEach(tokens: Tokens): Each {
  const kind = tokens.peek(1).text === "[" ? parseReference(tokens) : parseName(tokens, "a kind");
  const as = optionalAs(tokens);
  const [where, by] = [optional(tokens, "where"), optional(tokens, "by")];
  return { type: "each", kind, as, where: where ?? optional(tokens, "where"), by };
}

function parseWith(tokens: Tokens): Statement {
  const kind = parseName(tokens, "a kind");
  const index = optional(tokens, "[");
  if (index) tokens.expect("]");
  return { type: "with", kind, index, as: optionalAs(tokens) };
}

function parseAssignment(tokens: Tokens): Assignment {
  const target = parseReference(tokens);
  const operator = ASSIGN_OPERATORS.find((text) => tokens.accept(text));
  if (!operator && tokens.peek().type === "end" && target.type === "name")
    throw new FormulaError(`expected =, +=, -= or *=; to call a function, write ${target.name}()`, tokens.peek().at);
  if (!operator) throw tokens.unexpected("=, +=, -= or *=");
  const value = parseExpression(tokens);
  const { at } = tokens.peek();
  const type = (["over", "for"] as const).find((keyword) => tokens.accept(keyword));
  return { type: "assign", target, operator, value, timing: type && { type, ticks: parseExpression(tokens), at } };
}
