// Turns a list of statements into IR.
import { dotted } from "../../scenario/data.ts";
import { quoted } from "../../scenario/problem.ts";
import { atSite, block, choose, combine, constant, declare, finite, get, NOTHING, set, TRUE } from "../ir/build.ts";
import { isLiteral, type Local, make, type Node } from "../ir/nodes.ts";
import { DROPPED, isWritable } from "../ir/symbols.ts";
import type { Line } from "../syntax/blocks.ts";
import type { Expression, Member, Name } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Action, Assignment, Command, Statement } from "../syntax/statement.ts";
import type { Checker } from "./checker.ts";
import { kindNamed, type Reference, resolve, resolveIn, symbolNamed } from "./names.ts";

/**
 * `isHeld` makes each assignment a modifier that lasts until its incident resolves. A deck says `opinion -= 3 over 30`
 * hundreds of times, so the places of such a line share one of the `literals`.
 */
export function checkList(
  checker: Checker,
  lines: readonly Line[],
  isHeld: boolean,
  literals: Map<Statement, Node>,
): Node {
  function checkBlock(body: readonly Line[]): Node {
    const { lets } = checker;
    if (body.some(({ statement }) => statement.type === "let")) checker.lets = new Map(lets);
    const nodes = body.map(checkOrShare);
    checker.lets = lets;
    return block(nodes);
  }

  function checkOrShare(line: Line): Node {
    const { entered, self, lets, symbols } = checker;
    if (isHeld || entered.length > 1 || self.type !== symbols.world || lets.size > 0) return checkLine(line);
    const known = literals.get(line.statement);
    if (known) {
      checker.spend(known.args.length);
      return atSite({ path: line.path, text: line.text.trim(), owner: symbols.world }, known);
    }
    const node = checkLine(line);
    if (node.op === "site" && isLiteral(node.args[0])) literals.set(line.statement, node.args[0]);
    return node;
  }

  function checkLine(line: Line): Node {
    const { statement } = line;
    const site = (build: () => Node): Node =>
      checker.site(line.path, line.text, build, () => `${dotted(checker.path)}:${subjectOf(line)}`);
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
        if (!condition) return checkBlock(line.body);
        const holds = site(() => checker.truth(condition));
        return choose(holds, checkBlock(line.body), line.otherwise && checkLine(line.otherwise));
      }
      case "repeat":
        return site(() => {
          const { count, condition } = statement;
          checker.repeats *= count;
          checker.spend();
          return make("repeat", "void", [condition ? checker.truth(condition) : TRUE, checkBlock(line.body)], {
            count,
          });
        });
      case "each":
        return site(() => checker.each(kindNamed(checker, statement.kind), () => checkBlock(line.body)));
      case "with":
        return site(() =>
          withEntity(checker, statement, (entity) => checker.inside(entity, () => checkBlock(line.body))),
        );
      case "end":
        return NOTHING;
      default:
        return site(() => checkAction(checker, statement, isHeld));
    }
  }

  return checkBlock(lines);
}

/** What a line's draws are labelled by, so that a line about something else moves none of them. */
function subjectOf({ statement, body }: Line): string {
  if (statement.type === "let") return `let ${statement.name.name}`;
  if ("id" in statement) return `${statement.type} ${statement.id.name}`;
  if (statement.type !== "assign") return `${statement.type} ${body.length > 0 ? subjectOf(body[0]) : ""}`;
  const { target } = statement;
  return target.type === "name" ? target.name : `${target.kind.name}.${target.field.name}`;
}

function withEntity(checker: Checker, syntax: { kind: Name; index: Expression }, build: (entity: Local) => Node): Node {
  const kind = kindNamed(checker, syntax.kind);
  const entity = { type: kind };
  return make("with", "void", [checker.value(syntax.index), build(entity)], { kind, entity });
}

/** The action goes first, because draws are numbered in the order of the text. */
function checkAction(checker: Checker, action: Action, isHeld: boolean): Node {
  if (isHeld && action.type !== "assign")
    throw new FormulaError(`while_active holds only modifiers; put ${action.type} in on_start`, 0);
  const node = action.type === "assign" ? checkAssignment(checker, action, isHeld) : checkCommand(checker, action);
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

/** Resolves what a statement writes, and builds on it. A write to the index `none` does nothing. */
export function withTarget(checker: Checker, target: Name | Member, build: (target: Reference) => Node): Node {
  if (target.type === "name") return build(writable(resolve(checker, target), target));
  const { field } = target;
  return withEntity(checker, target, (entity) => build(writable(resolveIn(checker, [get(entity)], field), field)));
}

function writable(reference: Reference, { name, at }: Name): Reference {
  const { role } = reference.cell;
  if (isWritable(reference.cell)) return reference;
  const refusal = role.type === "fixed" ? role.refusal : "the model sets it";
  throw new FormulaError(`${quoted(name)} cannot be changed: ${refusal}`, at);
}

function checkAssignment(checker: Checker, assignment: Assignment, isHeld: boolean): Node {
  const { target, operator, value, timing } = assignment;
  const local = target.type === "name" ? checker.lets.get(target.name) : undefined;
  if (timing && (local || isHeld)) {
    const reason = local
      ? "a let lasts only to the end of its list"
      : "while_active already lasts as long as its incident";
    throw new FormulaError(`${timing.type} does not apply here: ${reason}`, timing.at);
  }
  if (local) return set(local, finite(combine(operator, get(local), checker.value(value))));

  return withTarget(checker, target, ({ cell, entity }) => {
    if (timing?.type === "over") {
      if (operator !== "+=" && operator !== "-=")
        throw new FormulaError("over spreads an amount, so it takes += or -=", timing.at);
    } else if (timing || isHeld) {
      checkModifier(assignment, cell);
    }
    const args = [entity, timing || isHeld ? checker.finite(value) : checker.value(value)];
    if (timing) args.push(checker.finite(timing.ticks));
    return make("assign", "void", args, { cell, operator, timing: timing?.type ?? (isHeld ? "held" : "now") });
  });
}

function checkModifier({ target, operator, timing }: Assignment, { name, role }: Reference["cell"]): void {
  if (role.type !== "parameter") {
    const instead = timing
      ? "make it a param, or use over"
      : "make it a param, or change it in on_start and on_resolve";
    throw new FormulaError(`only a parameter takes a modifier, and ${quoted(name)} is a var; ${instead}`, target.at);
  }
  if (operator === "=") throw new FormulaError("a modifier adds or multiplies: use +=, -= or *=", target.at);
}
