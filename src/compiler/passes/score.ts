// Rewrites a list of effects so that it adds up what its writes are worth. They are made, for later statements to see.

import {
  block,
  choose,
  combine,
  compare,
  constant,
  declare,
  finite,
  get,
  kindOf,
  math,
  NOTHING,
  read,
  set,
} from "../ir/build.ts";
import { Effect, type IrFunction, type Local, make, type Node, type NodeOf, withArgs } from "../ir/nodes.ts";
import { namersWithin, rostersWithin } from "../ir/rosters.ts";
import type { Cell, Roster, Span } from "../ir/symbols.ts";

/** What each unit added to a cell is worth: for one entity, or without `index` for all. */
export interface Worth {
  cell: Cell;
  index?: number;
  worth: Node;
}

export type Written = Cell | Span;

/** The new list adds to `score`, and leaves what is `written` changed. */
export function scoring(
  effects: Node,
  worths: readonly Worth[],
  score: Local,
  functionAt: (formula: number) => IrFunction,
): { list: Node; written: Written[] } {
  const written = new Set<Written>();

  function creditsFor(cell: Cell, entity: Node, gain: Node): Node[] {
    // Of two names for one value, such as `gold` and `vars.gold`, the later counts.
    const own = new Map(worths.filter((one) => one.cell === cell).map(({ index, worth }) => [index, worth]));
    return [...own].map(([index, worth]) => {
      const add = set(score, math("+", get(score), math("*", worth, gain)));
      return index === undefined ? add : choose(compare(entity, "==", constant(index)), add);
    });
  }

  /** A newcomer's values are a gain. */
  function creditStart({ cell, args: [entity, value] }: NodeOf<"overwrite">): Node {
    const start: Local = { type: "number" };
    written.add(cell);
    const credits = creditsFor(cell, entity, math("-", get(start), read(cell, entity)));
    return block([declare(start, value), ...credits, make("overwrite", "void", [entity, get(start)], { cell })]);
  }

  /** Those of a removed entity, and of all within it, are a loss. */
  function lossOf(entity: Node): Node {
    const { cells, roster } = kindOf(entity);
    const own = [...cells.values()].flatMap((cell) => creditsFor(cell, entity, math("negate", read(cell, entity))));
    const within = (roster?.inner ?? []).map((kind) => {
      const member = { type: kind };
      return make("each", "void", [entity, lossOf(get(member))], { kind, entity: member });
    });
    return block([...own, ...within]);
  }

  function tryRemoval(node: NodeOf<"remove">): Node {
    const [entity] = node.args;
    for (const one of [...rostersWithin(kindOf(entity)), ...namersWithin(kindOf(entity))]) written.add(one);
    return choose(make("exists", "truth", [entity]), block([lossOf(entity), { ...node, isTried: true }]));
  }

  /** Written out here, so that its draws can be forced too. */
  function inlined(node: Node, self: Node): Node {
    if (node.op === "self") return self;
    if (node.op === "let" && node.args[0].op === "call") return inlined(node.args[0], self);
    if (node.op === "call") return inlined(functionAt(node.formula).body, inlined(node.args[0], self));
    return withArgs(
      node,
      node.args.map((arg) => inlined(arg, self)),
    );
  }

  function credit({ cell, operator, timing, args: [entity, value] }: NodeOf<"assign">): Node {
    const amount: Local = { type: "number" };
    const result = combine(operator, read(cell, entity), get(amount));
    const gain =
      operator === "+="
        ? get(amount)
        : operator === "-="
          ? math("negate", get(amount))
          : math("-", result, read(cell, entity));
    const credits = creditsFor(cell, entity, gain);
    if (timing !== "over") {
      const bounded = make("bounded", "number", [entity, finite(result)], { cell });
      credits.push(make("overwrite", "void", [entity, bounded], { cell }));
      written.add(cell);
    }
    return block([declare(amount, finite(value)), ...credits]);
  }

  function rewrite(node: Node): Node {
    if (node.op === "assign") return credit(node);
    if (!(node.effects & Effect.Writes)) return node;
    if (node.op === "request" || node.op === "deal" || node.op === "ask") return NOTHING;
    if (node.op === "announce") return NOTHING;
    if (node.op === "overwrite") return creditStart(node);
    if (node.op === "remove") return tryRemoval(node);
    if (node.op === "let" && node.args[0].op === "call") return rewrite(inlined(node, NOTHING));
    if (node.op === "spawn" || node.op === "stock") {
      written.add(node.op === "stock" ? node.pile : (kindOf(node).roster as Roster));
      return node;
    }
    if (node.op === "sift") return node;
    if (node.op === "move") {
      written.add(node.from).add(node.to);
      return { ...node, isTried: true };
    }
    const args = node.args.map(rewrite);
    if (node.op === "block") return block(args);
    // What is left of `deal riot if chance(0.5)` need not be drawn.
    const isIdle = args.every((arg) => arg === NOTHING || (arg.type !== "void" && !(arg.effects & Effect.MayFail)));
    return isIdle && node.op !== "with" && node.op !== "while" ? NOTHING : withArgs(node, args);
  }

  return { list: rewrite(effects), written: [...written] };
}

const LOOPS = new Set(["repeat", "while", "each", "total", "extreme", "pickEntity", "sift"]);

/**
 * Forces each draw of a scoring list. The core merges the trials that reach one state, so each draw lists what is
 * live there: the locals in scope and the written cells, of those that may be read from its statement on.
 */
export function forceDraws(list: Node, written: readonly Written[]): Node {
  const lastRead = new Map<Cell | Local, number>();
  const inScope: Local[] = [];
  const draws: { live: (Written | Local)[]; locals: Local[]; statement: number }[] = [];
  // The statements of a loop count as one, since each may run after any other.
  let statement = 0;

  // So do those of a function inside a formula, whose other operands wait unseen.
  function visit(node: Node, isInLoop: boolean, isInValue: boolean): Node {
    if (node.op === "say") return NOTHING;
    if (node.op === "site" && !isInLoop && !isInValue) statement++;
    if (node.op === "read" || node.op === "get") lastRead.set(node.op === "read" ? node.cell : node.local, statement);
    // Adding to a value reads it, but the score depends on it only if something else does.
    if (node.op === "overwrite") return withArgs(node, [visit(node.args[0], isInLoop, true), node.args[1]]);
    if (node.args.length === 0) return node;

    const outer = inScope.length;
    const args = node.args.map((arg, index) => {
      if (index === 1 && "entity" in node) inScope.push(node.entity);
      return visit(
        arg,
        isInLoop || LOOPS.has(node.op),
        isInValue || node.type !== "void" || (arg.type !== "void" && node.op !== "if"),
      );
    });
    if (node.op === "let") inScope.push(node.local);
    else if (node.op !== "site") inScope.length = outer;
    if (node.op === "site") return { ...node, args, isInValue };
    if (node.op !== "draw" && node.op !== "pickEntity") return withArgs(node, args);
    const live: (Written | Local)[] = [];
    draws.push({ live, locals: [...inScope], statement });
    return { ...node, args, live };
  }

  const forced = visit(list, false, false);
  for (const { live, locals, statement: from } of draws) {
    const isRead = (value: Written | Local): boolean => "bytes" in value || (lastRead.get(value) ?? -1) >= from;
    const cells = written.filter(isRead);
    live.push(...locals.filter(isRead), ...(cells.some(hasBoundFormula) ? written : cells));
  }
  return forced;
}

/** Such a bound may read any other cell. */
function hasBoundFormula(written: Written): boolean {
  if ("bytes" in written) return false;
  const { role } = written;
  return role.type === "var" && (typeof role.min === "number" || typeof role.max === "number");
}
