// Parses `spawn KIND as NAME`, and `remove` with or without a name.
import { type Indexed, type Name, parseExpression, parseName } from "./expression.ts";
import { FormulaError, type Tokens } from "./lexer.ts";

export interface Spawn {
  type: "spawn";
  kind: Name;
  as?: Name;
}

export interface Remove {
  type: "remove";
  /** Without it, the current entity. */
  entity?: Name | Indexed;
  at: number;
}

/** `parseAs` reads an `as`, if there is one. */
export function parseSpawn(tokens: Tokens, parseAs: (tokens: Tokens) => Name | undefined): Spawn {
  const [first, second] = [tokens.peek(), tokens.peek(1)];
  if (first.type === "number") {
    const advice = `put spawn ${second.text || "KIND"} between repeat ${first.text} and end`;
    throw new FormulaError(`spawn makes one entity; for more, ${advice}`, first.at);
  }
  const kind = parseName(tokens, "a kind");
  const as = parseAs(tokens);
  const { text, at } = tokens.peek();
  if (/^(in|within|inside)$/.test(text))
    throw new FormulaError("a newcomer lies within the entity around the spawn, so put this inside a with", at);
  if (/^(with|at|\(|,)$/.test(text)) {
    const advice = `name it, as in spawn ${kind.name} as new, and set new.NAME on the next line`;
    throw new FormulaError(`a newcomer has its kind's start values; to give it others, ${advice}`, at);
  }
  return { type: "spawn", kind, as };
}

export function parseRemove(tokens: Tokens, at: number): Remove {
  const first = tokens.peek();
  if (first.type === "end" || first.text === "if") return { type: "remove", at };
  const entity = first.text === "all" && tokens.peek(1).type === "word" ? undefined : parseExpression(tokens);
  if (tokens.peek().text === "from" || tokens.peek(1).text === "from")
    throw new FormulaError("a card leaves a pile only for another; write move COUNT from PILE to PILE", at);
  if (!entity || tokens.peek().text === "where")
    throw new FormulaError("remove takes one entity; for several, put it inside each KIND where CONDITION", at);
  if (entity.type !== "name" && entity.type !== "entity")
    throw new FormulaError("remove takes an entity, not a number; write remove KIND[INDEX]", first.at);
  return { type: "remove", entity, at };
}
