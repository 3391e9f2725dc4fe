// Reading a kind's formula, which each of its entities may give in its own words.
import { block, choose, constant, declare, get, kindOf } from "../ir/build.ts";
import { type Local, make, type Node } from "../ir/nodes.ts";
import type { FormulaCase, KindFormula } from "../ir/symbols.ts";
import type { Checker } from "./checker.ts";
import { inline, type Use } from "./inline.ts";

/** Inside the entity, and nothing else: what is named where it is read does not reach in. */
export function checkCase(checker: Checker, one: FormulaCase, entity: Node, use: Omit<Use, "definition">): Node {
  const build = (): Node => {
    checker.entered = [entity];
    checker.lets = new Map();
    const node = checker.site(
      one.path,
      one.text,
      () => checker.finite(one.syntax),
      () => use.label,
    );
    // A fault in a case that stands for many texts is put down to the place that reads it.
    return one.isMerged && node.op === "site" ? node.args[0] : node;
  };
  return inline(checker, { ...use, definition: one }, build, { special: undefined });
}

export function readFormula(checker: Checker, formula: KindFormula, entity: Node, at: number): Node {
  const { name, cases, caseOf } = formula;
  if (cases.length > (checker.widest?.cases.length ?? 0)) checker.widest = formula;
  // Every case has the same label, so an entity's draws do not depend on which formulas the others have.
  const use = { name, at, label: checker.nextPlace(name) };
  const local: Local = { type: entity.type };
  const isPlain = entity.op === "const" || entity.op === "self" || entity.op === "get";
  const inside = isPlain ? entity : get(local);
  const possible = entity.op === "const" ? [cases[caseOf[entity.value]]] : cases;
  const values = possible.map((one) => checkCase(checker, one, inside, use));
  const own = make("column", "number", [inside], { values: caseOf });
  // The kind's own formula is case 0, and a newcomer has that whatever index it takes.
  const which =
    kindOf(entity).roster?.birth === undefined ? own : choose(make("isNewcomer", "truth", [inside]), constant(0), own);
  const type = values.every((value) => value.type === values[0].type) ? values[0].type : "number";
  const value = values.length === 1 ? values[0] : make("switch", type, [which, ...values]);
  return block(isPlain ? [value] : [declare(local, entity), value]);
}
