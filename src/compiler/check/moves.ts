// Turns a `move` into IR. Each card taken at random is one `pickEntity` and one `move`.
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { quoted } from "../../scenario/problem.ts";
import { block, choose, compare, constant, declare, get, kindOf, math, NOTHING, set, TRUE } from "../ir/build.ts";
import { listOf } from "../ir/lists.ts";
import { type Exit, type Local, make, type Node } from "../ir/nodes.ts";
import { isPile } from "../ir/piles.ts";
import type { Pile } from "../ir/symbols.ts";
import type { Expression, Member, Name } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Move } from "../syntax/moves.ts";
import { leave, withEntity } from "./blocks.ts";
import type { Checker } from "./checker.ts";
import { collectionNamed } from "./collections.ts";
import { indexIn } from "./lists.ts";
import { ancestor, entityNamed, kindNamed } from "./names.ts";

/** One entity's pile. */
interface Side {
  pile: Pile;
  owner: Node;
}

/** What a statement with `as` has made, for the caller to name. */
export type Naming = (kind: Pile["kind"]) => Local;

/** Up to this literal count, the takes of a tick lie side by side in their stream. */
const MAX_DENSE_TAKES = 64;

/** What a move counts for, towards the limit on one list: its code is that long. */
const OPERATIONS = 20;

const isZero = (node: Node): Node => compare(node, "==", constant(0));
const sizeOf = ({ pile, owner }: Side): Node => make("size", "integer", [owner], { kind: pile.kind, over: pile });

/** An index is evaluated once, and nothing happens if it is `none`, as for a write. */
function withSide(checker: Checker, syntax: Name | Member, build: (side: Side) => Node): Node {
  const entity = syntax.type === "member" ? { type: kindNamed(checker, syntax.kind) } : undefined;
  const { over, holder, kind } = collectionNamed(checker, syntax, entity && get(entity), "pile");
  if (!isPile(over)) {
    const advice = over ? "a link" : `a kind; declare a pile with of = "${kind.id}"`;
    throw new FormulaError(`cards move between piles, and ${quoted(over?.id ?? kind.id)} is ${advice}`, syntax.at);
  }
  const side = { pile: over, owner: holder };
  return entity && syntax.type === "member"
    ? withEntity(indexIn(checker, syntax.index, entity.type), entity, build(side))
    : build(side);
}

export function checkMove(checker: Checker, move: Move, name: Naming): Node {
  return withSide(checker, move.from, (from) =>
    withSide(checker, move.to, (to) => {
      refuseMismatch(move, from.pile, to.pile);
      const named = move.as && name(from.pile.kind);
      const { what } = move;
      const design = designOf(checker, move, from.pile);
      if (design) return moveDesign(from, to, design, named);
      if (move.as && (what === "all" || what.type !== "number" || what.value !== 1))
        throw new FormulaError("as names one card, so it takes move 1; for more, put that in a repeat", move.as.at);
      const count = what === "all" ? undefined : countOf(checker, what, from.pile);
      const sift = move.where ? sifting(checker, move, move.where, from) : NOTHING;
      const isSifted = move.where !== undefined;
      checker.spend(OPERATIONS);
      if (count) return block([sift, takeAtRandom(checker, move, { from, to, count, isSifted, named })]);
      return block([sift, make("move", "void", [from.owner, to.owner], { from: from.pile, to: to.pile, isSifted })]);
    }),
  );
}

function refuseMismatch({ from: source, to: target }: Move, from: Pile, to: Pile): void {
  if (from.kind !== to.kind) {
    const kinds = `${quoted(from.id)} is a pile of ${from.kind.id}, and ${quoted(to.id)} of ${to.kind.id}`;
    throw new FormulaError(`${kinds}; cards move only between piles of one kind`, target.at);
  }
  if (source.type === "name" && target.type === "name" && source.name === target.name)
    throw new FormulaError("this moves a pile onto itself; a pile has no order, so it needs no shuffle", target.at);
}

/** The index of the one design that it moves, if it names one. */
function designOf(checker: Checker, { what, where }: Move, { id, kind }: Pile): Node | undefined {
  if (what === "all") return undefined;
  const named = what.type === "name" ? entityNamed(checker, what) : undefined;
  const own = what.type === "entity" ? kindNamed(checker, what.kind) : named && kindOf(named);
  if (!own) return undefined;
  if (own !== kind) throw new FormulaError(`this is a ${own.id}, and ${quoted(id)} is a pile of ${kind.id}`, what.at);
  if (where) throw new FormulaError("where chooses among cards, and this names its card; end it with if", where.at);
  return what.type === "entity" ? indexIn(checker, what.index, kind) : named;
}

function countOf(checker: Checker, count: Expression, { kind }: Pile): Node {
  if (count.type === "number" && !(Number.isInteger(count.value) && count.value >= 0 && count.value <= LIMITS.cards))
    throw new FormulaError(`move takes a whole number up to ${grouped(LIMITS.cards)}, a formula, or all`, count.at);
  try {
    const node = checker.finite(count);
    if (listOf(node)?.kind !== kind) return node;
  } catch (error) {
    const isDesign = count.type === "name" && checker.symbols.entities.get(count.name)?.kind === kind;
    if (!(error instanceof FormulaError && isDesign)) throw error;
    throw new FormulaError(`a name here is a count; for that card, write move entities.${count.name}`, count.at);
  }
  throw new FormulaError(`this is an index, not a count; for that card, write move ${kind.id}[INDEX]`, count.at);
}

function moveDesign(from: Side, to: Side, index: Node, named: Local | undefined): Node {
  const design: Local = { type: from.pile.kind };
  const copies = make("copies", "integer", [from.owner, get(design)], { pile: from.pile });
  const moved = make("move", "void", [from.owner, to.owner, get(design)], { from: from.pile, to: to.pile });
  const body = block([moved, named ? set(named, get(design)) : NOTHING]);
  return withEntity(index, design, choose(compare(copies, ">", constant(0)), body));
}

/** Every card is tested before any moves. */
function sifting(checker: Checker, { as }: Move, condition: Expression, { pile, owner }: Side): Node {
  const { lets } = checker;
  const [args, loop] = checker.loop({ kind: pile.kind, holder: owner, over: pile }, (_, entity) => {
    if (as) checker.lets = new Map(lets).set(as.name, entity);
    return [checker.truth(condition)];
  });
  checker.lets = lets;
  return make("sift", "void", args, { ...loop, over: pile });
}

interface Take {
  from: Side;
  to: Side;
  count: Node;
  isSifted: boolean;
  named?: Local;
}

function takeAtRandom(checker: Checker, move: Move, { from, to, count, isSifted, named }: Take): Node {
  const { kind, refill, sieve } = from.pile;
  const { world } = checker.symbols;
  const source = isSifted ? { pile: { ...from.pile, owner: world, address: sieve }, owner: constant(0, world) } : from;
  const exit: Exit = { isUsed: true };
  const refilling =
    refill && !isSifted
      ? make("move", "void", [ancestor(from.owner, refill.owner), from.owner], {
          from: refill,
          to: from.pile,
          isRefill: true,
        })
      : undefined;
  const stopIfEmpty = choose(isZero(sizeOf(source)), leave(exit));

  const design: Local = { type: kind };
  const draw = { kind, entity: { type: kind }, over: source.pile, label: checker.nextLabel(move.from.at) };
  const take = block([
    refilling ? choose(isZero(sizeOf(source)), block([refilling, stopIfEmpty])) : stopIfEmpty,
    declare(design, make("pickEntity", kind, [source.owner, constant(1)], draw)),
    make("move", "void", [from.owner, to.owner, get(design)], {
      from: from.pile,
      to: to.pile,
      isSifted,
      isPicked: true,
    }),
    named ? set(named, get(design)) : NOTHING,
  ]);
  const takes = count.op === "const" ? count.value : from.pile.mostCards;
  checker.steps += checker.repeats * Math.min(takes, from.pile.mostCards) * kind.entities.length;
  return make("exitable", "void", [repeated(take, count)], { exit });
}

function repeated(take: Node, count: Node): Node {
  if (count.op === "const" && Number.isInteger(count.value) && count.value >= 0 && count.value <= MAX_DENSE_TAKES)
    return count.value === 1 ? take : make("repeat", "void", [TRUE, take], { count: count.value });
  const takes: Local = { type: "number" };
  const limited = math("min", math("round", count), constant(LIMITS.cards));
  return block([declare(takes, limited), make("while", "void", [TRUE, take, get(takes)], { maxPasses: LIMITS.cards })]);
}
