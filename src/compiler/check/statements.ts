// Turns a list of statements into IR.

import { atSite, block, choose, constant, declare, get, NOTHING } from "../ir/build.ts";
import { isLiteral, type Local, make, type Node } from "../ir/nodes.ts";
import { DROPPED } from "../ir/symbols.ts";
import type { Line } from "../syntax/blocks.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Action, Command, Let } from "../syntax/statement.ts";
import { checkAsk } from "./asks.ts";
import { checkAssignment } from "./assignments.ts";
import { checkBreak, checkEach, checkLoop, checkWith } from "./blocks.ts";
import { checkCallInto, checkCallStatement, checkReturn } from "./calls.ts";
import type { Checker } from "./checker.ts";
import { subjectOf } from "./labels.ts";
import { checkMove, type Naming } from "./moves.ts";
import { symbolNamed } from "./names.ts";
import { checkSay } from "./say.ts";
import { checkRemove, checkSpawn } from "./spawning.ts";

type Check<A> = (checker: Checker, action: A, name: Naming) => Node;
type Checks = { [A in Action as A["type"]]: Check<A> };

const ACTIONS: Checks = {
  assign: checkAssignment,
  start: checkCommand,
  resolve: checkCommand,
  deal: checkCommand,
  ask: checkAsk,
  break: checkBreak,
  return: checkReturn,
  invoke: checkCallStatement,
  say: checkSay,
  move: checkMove,
  spawn: checkSpawn,
  remove: checkRemove,
};

/** What a `while_active` list may do. */
const HELD = new Set(["assign", "break", "return", "invoke"]);

export function checkBlock(checker: Checker, lines: readonly Line[]): Node {
  const { lets } = checker;
  if (lines.some(({ statement }) => statement.type === "let" || "as" in statement)) checker.lets = new Map(lets);
  checker.depth++;
  const nodes = lines.flatMap((line) => checkOrShare(checker, line));
  checker.depth--;
  checker.lets = lets;
  return block(nodes);
}

/** A deck says `opinion -= 3 over 30` hundreds of times, so the places of such a line share one node. */
function checkOrShare(checker: Checker, line: Line): Node | Node[] {
  if (line.statement.type === "let") return checkLet(checker, line, line.statement);
  const { entered, self, lets, symbols, frame, unit } = checker;
  if (frame.isHeld || frame.uses.length > 0 || entered.length > 1 || self.type !== symbols.world || lets.size > 0)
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

function atLine(checker: Checker, line: Line, build: () => Node): Node {
  const { listLabel } = checker.frame;
  return checker.site(line.path, line.text, build, () => `${listLabel()}:${subjectOf(line)}`);
}

function checkLet(checker: Checker, line: Line, { name, value }: Let): Node[] {
  const local: Local = { type: "number" };
  const called = value.type === "call" ? checker.symbols.functions.get(value.name) : undefined;
  const nodes =
    value.type === "call" && Array.isArray(called?.body)
      ? [declare(local, constant(0)), atLine(checker, line, () => checkCallInto(checker, called, value, local))]
      : [atLine(checker, line, () => declare(local, checker.finite(value)))];
  checker.lets.set(name.name, local);
  return nodes;
}

function checkLine(checker: Checker, line: Line): Node {
  const { statement } = line;
  // What a broken block holds may use a name that its first line gives.
  if (line.isBroken) return NOTHING;
  const site = (build: () => Node): Node => atLine(checker, line, build);
  const body = (): Node => checkBlock(checker, line.body);
  switch (statement.type) {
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
    case "let":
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
  let made: Local | undefined;
  const name: Naming = (kind) => {
    made = { type: kind };
    return made;
  };
  const { lets } = checker;
  let named: Local | undefined;
  try {
    const done = (ACTIONS[action.type] as Check<Action>)(checker, action, name);
    // A batch does not evaluate even the condition of a say.
    const node = action.condition && action.type !== "say" ? choose(checker.truth(action.condition), done) : done;
    if (!made) return node;
    named = { type: made.type, mayBeNone: action.type !== "spawn" || action.condition !== undefined };
    return declare(named, block([declare(made, constant(-1, made.type)), node, get(made)]));
  } finally {
    // Even a faulty line gives its name, so that one mistake gives one message.
    if (made && "as" in action && action.as) lets.set(action.as.name, named ?? made);
  }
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
