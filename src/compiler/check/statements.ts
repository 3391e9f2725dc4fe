// Turns a list of statements into IR.
import { atSite, block, choose, constant, declare, get, NOTHING } from "../ir/build.ts";
import { isLiteral, type Local, make, type Node } from "../ir/nodes.ts";
import { DROPPED } from "../ir/symbols.ts";
import type { Line } from "../syntax/blocks.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Action, Command } from "../syntax/statement.ts";
import { checkAssignment } from "./assignments.ts";
import { checkBreak, checkEach, checkLoop, checkWith } from "./blocks.ts";
import type { Checker } from "./checker.ts";
import { subjectOf } from "./labels.ts";
import { symbolNamed } from "./names.ts";

type Checks = { [Type in Action["type"]]: (checker: Checker, action: Action & { type: Type }) => Node };

/** One that names something for the rest of its block, with `as`, adds it to `checker.lets`. */
const ACTIONS: Checks = {
  assign: checkAssignment,
  start: checkCommand,
  resolve: checkCommand,
  deal: checkCommand,
  break: checkBreak,
};

/** What a `while_active` list may do. */
const HELD = new Set(["assign", "break"]);

export function checkBlock(checker: Checker, lines: readonly Line[]): Node {
  const { lets } = checker;
  if (lines.some(({ statement }) => statement.type === "let" || "as" in statement)) checker.lets = new Map(lets);
  const nodes = lines.map((line) => checkOrShare(checker, line));
  checker.lets = lets;
  return block(nodes);
}

/** A deck says `opinion -= 3 over 30` hundreds of times, so the places of such a line share one node. */
function checkOrShare(checker: Checker, line: Line): Node {
  const { entered, self, lets, symbols, frame, unit } = checker;
  if (frame.isHeld || entered.length > 1 || self.type !== symbols.world || lets.size > 0)
    return checkLine(checker, line);
  const known = unit.literals.get(line.statement);
  if (known) {
    checker.spend(known.args.length);
    return atSite({ path: line.path, text: line.text.trim(), owner: symbols.world }, known);
  }
  const node = checkLine(checker, line);
  if (node.op === "site" && isLiteral(node.args[0])) unit.literals.set(line.statement, node.args[0]);
  return node;
}

function checkLine(checker: Checker, line: Line): Node {
  const { statement } = line;
  // What a broken block holds may use a name that its first line gives.
  if (line.isBroken && statement.type !== "let") return NOTHING;
  const { listLabel } = checker.frame;
  const site = (build: () => Node): Node =>
    checker.site(line.path, line.text, build, () => `${listLabel()}:${subjectOf(line)}`);
  const body = (): Node => checkBlock(checker, line.body);
  switch (statement.type) {
    case "let": {
      const local: Local = { type: "number" };
      const node = site(() => declare(local, checker.finite(statement.value)));
      checker.lets.set(statement.name.name, local);
      return node;
    }
    case "if":
    case "else": {
      const { condition } = statement;
      if (!condition) return body();
      const holds = site(() => checker.truth(condition));
      return choose(holds, body(), line.otherwise && checkLine(checker, line.otherwise));
    }
    case "while":
    case "repeat":
      return site(() => checkLoop(checker, statement, body));
    case "each":
      return site(() => checkEach(checker, statement, body));
    case "with":
      return site(() => checkWith(checker, statement, body));
    case "end":
      return NOTHING;
    default:
      return site(() => checkAction(checker, statement));
  }
}

/** The action goes first, because draws are numbered in the order of the text. */
function checkAction(checker: Checker, action: Action): Node {
  if (checker.frame.isHeld && !HELD.has(action.type))
    throw new FormulaError(`while_active holds only modifiers; put ${action.type} in on_start`, 0);
  const node = ACTIONS[action.type](checker, action as never);
  return action.condition ? choose(checker.truth(action.condition), node) : node;
}

function checkCommand(checker: Checker, { type, id, delay }: Command): Node {
  if (type === "deal") {
    const card = symbolNamed(checker.symbols.cards, "card", id);
    const ticks = delay ? checker.finite(delay) : constant(0);
    return card === DROPPED ? NOTHING : make("deal", "void", [ticks], { card });
  }
  const incident = symbolNamed(checker.symbols.incidents, "incident", id);
  const ticks: Local = { type: "number" };
  const setTicks = delay ? declare(ticks, checker.finite(delay)) : NOTHING;
  if (incident === DROPPED) return NOTHING;
  const request = (entity: Node): Node =>
    make("request", "void", delay ? [entity, get(ticks)] : [entity], { action: type, incident });
  return block([setTicks, checker.enclosingOrEach(incident.kind, request)]);
}
