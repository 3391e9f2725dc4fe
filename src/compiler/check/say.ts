import { TRUE } from "../ir/build.ts";
import { listOf, listOfKind } from "../ir/lists.ts";
import { make, type Node } from "../ir/nodes.ts";
import type { NameList } from "../ir/symbols.ts";
import type { Expression } from "../syntax/expression.ts";
import type { Say } from "../syntax/say.ts";
import type { Checker } from "./checker.ts";
import { valueOfList } from "./lists.ts";
import { entityNamed, kindNamed } from "./names.ts";

const NO_DRAWS = "a say cannot draw, since it changes no run; draw into a let first";

/** A value, and the names by which it is told. `index` asks for the number. */
function checkValue(checker: Checker, syntax: Expression): [Node, NameList | undefined] {
  if (syntax.type === "entity") {
    const list = listOfKind(kindNamed(checker, syntax.kind));
    return [valueOfList(checker, syntax.index, list), list];
  }
  const value = (syntax.type === "name" && entityNamed(checker, syntax)) || checker.finite(syntax);
  return [value, syntax.type === "name" && /(^|\.)index$/.test(syntax.name) ? undefined : listOf(value)];
}

export function checkSay(checker: Checker, { words, values, condition }: Say & { condition?: Expression }): Node {
  return checker.within({ noDraws: NO_DRAWS }, () => {
    const checked = values.map((syntax) => checkValue(checker, syntax));
    const args = [condition ? checker.truth(condition) : TRUE, ...checked.map(([value]) => value)];
    return make("say", "void", args, { saying: { words, lists: checked.map(([, list]) => list) } });
  });
}
