// Checks the lines that open a loop or enter an entity.
import { block, choose, declare, get, kindOf, math, TRUE } from "../ir/build.ts";
import { listOfKind } from "../ir/lists.ts";
import { type Exit, type Local, make, type Node } from "../ir/nodes.ts";
import type { Expression, Name } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Each, Opener } from "../syntax/statement.ts";
import type { Checker } from "./checker.ts";
import { collectionNamed } from "./collections.ts";
import { valueOfList } from "./lists.ts";
import { entityNamed, kindNamed } from "./names.ts";

/** Checks what the block holds. */
type Body = () => Node;

/** Lets a `break` leave what `build` makes. */
function breakable(checker: Checker, build: () => Node): Node {
  const exit: Exit = { isUsed: false };
  const loop = checker.within({ loop: exit }, build);
  return exit.isUsed ? make("exitable", "void", [loop], { exit }) : loop;
}

export function leave(exit: Exit): Node {
  exit.isUsed = true;
  return make("exit", "void", [], { exit });
}

export function checkBreak({ frame }: Checker, { at }: { at: number }): Node {
  if (!frame.loop) throw new FormulaError("break leaves a while, repeat or each, and this is in none", at);
  return leave(frame.loop);
}

/** Without a count, it goes on for as long as the condition holds. */
export function checkLoop(
  checker: Checker,
  { count, condition }: { count?: Expression; condition?: Expression },
  body: Body,
): Node {
  const pass = (): Node[] => {
    checker.spend();
    return [condition ? checker.truth(condition) : TRUE, body()];
  };
  return breakable(checker, () => {
    if (count?.type === "number") {
      checker.repeats *= count.value;
      return make("repeat", "void", pass(), { count: count.value });
    }
    const passes: Local = { type: "number" };
    const setPasses = count && declare(passes, math("round", checker.finite(count)));
    const { maxPasses } = checker.symbols;
    const args = checker.within({ passes: checker.frame.passes * maxPasses }, pass);
    const loop = make("while", "void", count ? [...args, get(passes)] : args, { maxPasses });
    return setPasses ? block([setPasses, loop]) : loop;
  });
}

/** Gives an entity its name, for what is checked next in this site. */
function nameEntity(checker: Checker, as: Name | undefined, entity: Local): void {
  if (as) checker.lets = new Map(checker.lets).set(as.name, entity);
}

export function checkEach(checker: Checker, { kind, as, where, by }: Each, body: Body): Node {
  return breakable(checker, () => {
    const [args, loop] = checker.loop(collectionNamed(checker, kind), (_, entity) => {
      nameEntity(checker, as, entity);
      const holds = where && checker.truth(where);
      const order = by ? [checker.finite(by)] : [];
      return [holds ? choose(holds, body()) : body(), ...order];
    });
    return make("each", "void", args, loop);
  });
}

/** Nothing happens if the index is `none`. */
export function withEntity(index: Node, entity: Local, body: Node): Node {
  return make("with", "void", [index, body], { kind: kindOf(get(entity)), entity });
}

export function checkWith(checker: Checker, { kind, index, as }: Extract<Opener, { type: "with" }>, body: Body): Node {
  const named = index ? undefined : entityNamed(checker, kind);
  if (!named && !index) {
    const { kinds, world } = checker.symbols;
    const cells = [...kinds.values(), world].flatMap((holder) => holder.cells.get(kind.name) ?? []);
    const isNumber = checker.lets.has(kind.name) || (cells.length > 0 && !kinds.has(kind.name));
    const example = isNumber
      ? `${cells[0]?.of?.kind?.id ?? "KIND"}[${kind.name}]`
      : `${kindNamed(checker, kind).id}[0]`;
    throw new FormulaError(`with takes a kind and an index, as in with ${example}`, kind.at);
  }
  const entity = { type: named ? named.type : kindNamed(checker, kind) };
  const which = named ?? valueOfList(checker, index as Expression, listOfKind(kindOf(get(entity))));
  nameEntity(checker, as, entity);
  return withEntity(which, entity, checker.inside(entity, body));
}
