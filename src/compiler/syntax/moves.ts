// Parses `move WHAT from PILE to PILE`, with its `where` and `as`.
import { type Expression, type Member, type Name, parseExpression, parseReference } from "./expression.ts";
import { FormulaError, type Tokens } from "./lexer.ts";

export interface Move {
  type: "move";
  /** An expression is a count, unless it stands for an entity. */
  what: "all" | Expression;
  from: Name | Member;
  to: Name | Member;
  where?: Expression;
  as?: Name;
}

function parseWhat(tokens: Tokens): Move["what"] {
  const [first, second] = [tokens.peek(), tokens.peek(1)];
  if (first.type === "end" || (first.text === "from" && second.type === "word" && second.text !== "from"))
    throw new FormulaError(`say how many, as in move 1 from ${second.text || "deck"}, or move all`, first.at);
  if (tokens.accept("all")) return "all";
  return parseExpression(tokens);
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
