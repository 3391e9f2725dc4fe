// Checks what a statement writes.
import { quoted } from "../../scenario/problem.ts";
import { combine, finite, get, set } from "../ir/build.ts";
import { listOf, listOfKind } from "../ir/lists.ts";
import { make, type Node } from "../ir/nodes.ts";
import { isWritable } from "../ir/symbols.ts";
import type { Member, Name } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Assignment } from "../syntax/statement.ts";
import { withEntity } from "./blocks.ts";
import type { Checker } from "./checker.ts";
import { refuseGradual, valueOfList } from "./lists.ts";
import { kindNamed, prefixEntity, type Reference, resolve, resolveIn } from "./names.ts";

/** Resolves what a statement writes, and builds on it. A write to the index `none` does nothing. */
export function withTarget(checker: Checker, target: Name | Member, build: (target: Reference) => Node): Node {
  if (target.type === "member") {
    const { kind, index, field } = target;
    const entity = { type: kindNamed(checker, kind) };
    return withEntity(
      valueOfList(checker, index, listOfKind(entity.type)),
      entity,
      build(writable(resolveIn(checker, [get(entity)], field), field)),
    );
  }
  const named = prefixEntity(checker, target);
  if (!named?.mayBeNone) return build(writable(resolve(checker, target), target));
  const entity = { type: named.type };
  const lets = new Map([[target.name.split(".")[0], entity]]);
  const { symbols, stage, entered } = checker;
  return withEntity(get(named), entity, build(writable(resolve({ symbols, stage, entered, lets }, target), target)));
}

function writable(reference: Reference, { name, at }: Name): Reference {
  const { role } = reference.cell;
  if (isWritable(reference.cell)) return reference;
  const refusal = role.type === "fixed" ? role.refusal : "the model sets it";
  throw new FormulaError(`${quoted(name)} cannot be changed: ${refusal}`, at);
}

export function checkAssignment(checker: Checker, assignment: Assignment): Node {
  const { isHeld } = checker.frame;
  const { target, operator, value, timing } = assignment;
  const local = target.type === "name" ? checker.lets.get(target.name) : undefined;
  if (local?.over) throw new FormulaError(`${quoted((target as Name).name)} is not a number here`, target.at);
  if (local && typeof local.type === "object") {
    const { name } = target as Name;
    throw new FormulaError(
      `"${name}" names a ${local.type.id}; write one of its values, as in ${name}.NAME`,
      target.at,
    );
  }
  if (timing && (local || isHeld)) {
    const reason = local
      ? "a let lasts only to the end of its list"
      : "while_active already lasts as long as its incident";
    throw new FormulaError(`${timing.type} does not apply here: ${reason}`, timing.at);
  }
  if (local) {
    const node = finite(combine(operator, get(local), valueOfList(checker, value, local.of)));
    if ((listOf(node) ?? local.of) !== local.of) local.of = undefined;
    return set(local, node);
  }

  return withTarget(checker, target, ({ cell, entity }) => {
    refuseGradual(cell, assignment, isHeld);
    if (timing?.type === "over") {
      if (operator !== "+=" && operator !== "-=")
        throw new FormulaError("over spreads an amount, so it takes += or -=", timing.at);
    } else if (timing || isHeld) {
      checkModifier(assignment, cell);
    }
    const args = [entity, timing || isHeld ? checker.finite(value) : valueOfList(checker, value, cell.of)];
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
