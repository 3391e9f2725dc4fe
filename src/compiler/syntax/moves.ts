// Parses `move WHAT from PILE to PILE`, with its `where` and `as`.
import { type Expression, type Member, type Name, parseExpression, parseName, parseReference } from "./expression.ts";
import { FormulaError, type Tokens } from "./lexer.ts";

/** `card[i]` */
export interface Indexed {
  type: "indexed";
  kind: Name;
  index: Expression;
  at: number;
}

export interface Move {
  type: "move";
  /** An expression is a count, unless it is a name that stands for an entity. */
  what: "all" | Indexed | Expression;
  from: Name | Member;
  to: Name | Member;
  where?: Expression;
  as?: Name;
}

/** True at `card[i]`, and false at `card[i].cost`. */
export function isAtIndexed(tokens: Tokens): boolean {
  if (tokens.peek().type !== "word" || tokens.peek(1).text !== "[") return false;
  let [ahead, depth] = [2, 1];
  for (; depth > 0 && tokens.peek(ahead).type !== "end"; ahead++)
    depth += Number(tokens.peek(ahead).text === "[") - Number(tokens.peek(ahead).text === "]");
  return tokens.peek(ahead).text !== ".";
}

export function parseIndexed(tokens: Tokens): Indexed {
  const kind = parseName(tokens, "a kind");
  tokens.expect("[");
  const index = parseExpression(tokens);
  tokens.expect("]");
  return { type: "indexed", kind, index, at: kind.at };
}

function parseWhat(tokens: Tokens): Move["what"] {
  const [first, second] = [tokens.peek(), tokens.peek(1)];
  if (first.type === "end" || (first.text === "from" && second.type === "word" && second.text !== "from"))
    throw new FormulaError(`say how many, as in move 1 from ${second.text || "deck"}, or move all`, first.at);
  if (tokens.accept("all")) return "all";
  return isAtIndexed(tokens) ? parseIndexed(tokens) : parseExpression(tokens);
}

function expectFrom(tokens: Tokens, what: Move["what"]): void {
  if (tokens.accept("from")) return;
  const [{ type, text, at }, next] = [tokens.peek(), tokens.peek(1)];
  let advice = "a move reads move COUNT from PILE to PILE";
  if (text === "to" && what !== "all" && what.type === "name")
    advice = `to move a whole pile, write move all from ${what.name} to ${next.text}`;
  else if (/^cards?$/.test(text)) advice = `leave out "${text}"`;
  else if (type === "word" && next.text === "from") {
    const design = text.includes(".") ? text : `entities.${text}`;
    advice = `for cards of one design, end the move with where index == ${design}.index`;
  }
  throw new FormulaError(`expected "from"; ${advice}`, at);
}

function parsePile(tokens: Tokens): Name | Member {
  if (tokens.peek().type !== "word") throw tokens.unexpected("a pile");
  return parseReference(tokens);
}

/** `parseAs` reads an `as`, if there is one. */
export function parseMove(tokens: Tokens, parseAs: (tokens: Tokens) => Name | undefined): Move {
  const what = parseWhat(tokens);
  expectFrom(tokens, what);
  const from = parsePile(tokens);
  if (tokens.peek().text === "where")
    throw new FormulaError("where comes last: move COUNT from PILE to PILE where CONDITION", tokens.peek().at);
  if (!tokens.accept("to"))
    throw new FormulaError('expected "to"; a move reads move COUNT from PILE to PILE', tokens.peek().at);
  const to = parsePile(tokens);
  const as = parseAs(tokens);
  const where = tokens.accept("where") ? parseExpression(tokens) : undefined;
  return { type: "move", what, from, to, where, as: as ?? parseAs(tokens) };
}
