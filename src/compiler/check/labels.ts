// What a line's draws are labelled by, so that a line about something else moves none of them.
import type { Line } from "../syntax/blocks.ts";
import type { Member, Name } from "../syntax/expression.ts";

const UNNAMED = new Set(["say", "break", "return"]);

/** A block borrows the name of its first line, but of none that only tells or leaves. */
function isSkipped(line: Line): boolean {
  const inner = linesWithin(line);
  return UNNAMED.has(line.statement.type) || (inner.length > 0 && inner.every(isSkipped));
}

function linesWithin({ body, otherwise }: Line): Line[] {
  return otherwise ? [...body, ...linesWithin(otherwise)] : body;
}

const nameOf = (named: Name | Member): string =>
  named.type === "name" ? named.name : `${named.kind.name}.${named.field.name}`;

export function subjectOf({ statement, body }: Line): string {
  if (statement.type === "let") return `let ${statement.name.name}`;
  if (statement.type === "invoke") return `${statement.call.name}()`;
  if ("id" in statement) return `${statement.type} ${statement.id.name}`;
  if (statement.type === "assign") return nameOf(statement.target);
  if (statement.type === "spawn") return `spawn ${statement.kind.name}`;
  if (statement.type === "move") return `move ${nameOf(statement.from)}`;
  const first = body.find((line) => !isSkipped(line));
  return `${statement.type} ${first ? subjectOf(first) : ""}`;
}
