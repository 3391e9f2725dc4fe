// The rules for loops that give one value: a total, the lowest or highest, or a pick.
import { block, declare, kindOf } from "../../ir/build.ts";
import { type Interval, make, type Node, type NodeOf, termsDraw } from "../../ir/nodes.ts";
import { isPile } from "../../ir/piles.ts";
import { both, choice, isCheap, MAX_COST, selection } from "./branches.ts";
import { forIndexes, variable } from "./engine.ts";
import { unchangedLoop, withHolder } from "./entities.ts";
import {
  ANYTHING,
  between,
  contains,
  exactly,
  INTEGERS,
  isBounded,
  join,
  ofMath,
  TRUTHS,
  wholes,
} from "./intervals.ts";
import { CARDS, kept, type LoopNode, type Member, membersOf, termFor } from "./members.ts";
import { entitiesOf, type Rewriter, type Rules } from "./rewriter.ts";
import {
  after,
  arithmetic,
  comparison,
  hasEffect,
  held,
  intervalOf,
  isInteger,
  isValue,
  known,
  literal,
  NOBODY,
  ONE,
  using,
  ZERO,
} from "./values.ts";

/** Each pass of a roster's loop asks whether anyone is there. Past this many, most go the way that the last did. */
const FEW_INDEXES = 256;

const MASK_BITS = 30;
/** In operations. A value that costs more is worked out only for the candidates that count. */
const CHEAP_VALUE = 3;

const isThere = ({ copies }: Member): Node => comparison(copies, "!=", ZERO);

/** True for a loop over all of a small roster, where nothing draws. */
function scansRoster(loop: LoopNode): boolean {
  const { kind, over, args } = loop;
  const isWhole = kind.roster !== undefined && !over && !kindOf(args[0]).parent;
  return isWhole && kind.entities.length <= FEW_INDEXES && !termsDraw(loop);
}

const atIndex = (entity: Node): Member => ({ entity, copies: known(make("exists", "truth", [entity]), TRUTHS) });

function timesCopies(member: Member, term: Node): Node {
  if (member.copies.type === "truth") return choice(member.copies, term, ZERO, MAX_COST.term);
  const product = arithmetic("*", term, member.copies);
  const isHarmless = isBounded(intervalOf(term)) && !hasEffect(term) && isCheap(term);
  return isHarmless ? product : choice(isThere(member), product, ZERO, MAX_COST.term);
}

/** Of up to this many terms. Adding fractions one by one can round beyond their product, though not to twice that. */
function sumsOf(term: Interval, count: number): Interval {
  const product = ofMath("*", term, wholes(0, count));
  const isExact = term.isWhole && Math.max(-product.low, product.high) <= Number.MAX_SAFE_INTEGER;
  return isExact ? product : ofMath("*", product, between(1, 2, term.isWhole));
}

function total(rewriter: Rewriter, node: NodeOf<"total">): Node {
  const termOf = (member: Member): Node => timesCopies(member, termFor(rewriter, node, member.entity, node.args[1]));
  const count = isPile(node.over) ? CARDS.high : node.kind.entities.length;
  return withHolder(rewriter, node, (holder) => {
    const all = membersOf(rewriter, node, holder);
    if (all)
      return after(
        all.setup,
        all.members.map(termOf).reduce((sum, term) => arithmetic("+", sum, term), ZERO),
      );
    const [loop, args] = kept(rewriter, node, holder);
    const sums = sumsOf(intervalOf(args[1]), count);
    if (!scansRoster(node) || !isInteger(args[1]) || !contains(INTEGERS, sums))
      return rewriter.unchanged(loop, sums, args);
    const sum = variable(sums);
    const add = (entity: Node): Node => {
      const added = make("math", "integer", [sum.get, timesCopies(atIndex(entity), args[1])], { name: "+" });
      return block([declare(loop.entity, entity), sum.set(added)]);
    };
    return after([sum.declare(ZERO), forIndexes(node.kind, add)], sum.get);
  });
}

/** A member as `lowest` or `highest` weighs it. */
interface Candidate {
  entity: Node;
  counts: Node;
  value: Node;
}

/** A value that every candidate beats. */
function worstOf({ beats }: NodeOf<"extreme">, values: readonly Node[]): Node {
  const { low, high } = values.map(intervalOf).reduce(join, exactly(0));
  const beyond = values.every(isInteger) ? Math.max(-low, high) + 1 : Infinity;
  return literal(beats === "<" ? beyond : -beyond);
}

/** The leader and its value, once one more candidate has been weighed. */
function weigh(node: NodeOf<"extreme">, [best, top]: Node[], { entity, counts, value }: Candidate, worst: Node) {
  const [own, setup] = held(choice(counts, value, worst, MAX_COST.term));
  const isLowest = node.beats === "<";
  const better = isInteger(own)
    ? arithmetic(isLowest ? "min" : "max", top, own)
    : known(make("math", "number", [top, own], { name: isLowest ? "lesser" : "greater" }), ANYTHING);
  return { setup, best: selection(comparison(own, node.beats, top), entity, best), top: better };
}

function extreme(rewriter: Rewriter, node: NodeOf<"extreme">): Node {
  const [, term, condition] = node.args;
  const candidateOf = (member: Member): Candidate => ({
    entity: member.entity,
    counts: both(isThere(member), condition ? termFor(rewriter, node, member.entity, condition) : ONE, MAX_COST.term),
    value: termFor(rewriter, node, member.entity, term),
  });
  return withHolder(rewriter, node, (holder) => {
    const all = membersOf(rewriter, node, holder);
    if (!all)
      return scansRoster(node)
        ? search(node, (step) => forIndexes(node.kind, (entity) => step(candidateOf(atIndex(entity)))))
        : unchangedLoop(rewriter, node, holder);
    const candidates = all.members.map(candidateOf).filter(({ counts }) => !isValue(counts, 0));
    if (suitsMask(node, candidates)) {
      const candidateAt = (entity: Node): Candidate => ({
        entity,
        counts: ONE,
        value: termFor(rewriter, node, entity, term),
      });
      return after(all.setup, searchMask(node, candidates, candidateAt));
    }
    const worst = worstOf(
      node,
      candidates.map(({ value }) => value),
    );
    const statements = [...all.setup];
    let leader = [NOBODY, worst];
    for (const candidate of candidates) {
      const { setup, best, top } = weigh(node, leader, candidate, worst);
      const next = [best, top].map(held);
      statements.push(...setup, ...next.flatMap(([, naming]) => naming));
      leader = next.map(([use]) => use);
    }
    return after(statements, leader[0]);
  });
}

/** `loop` takes one step, for whichever candidate is next. */
function search(node: NodeOf<"extreme">, loop: (step: (candidate: Candidate) => Node) => Node): Node {
  const leader = variable(entitiesOf(node.kind, -1));
  const start = [leader.declare(NOBODY)];
  const passes = loop((candidate) => {
    const worst = worstOf(node, [candidate.value]);
    const value = variable(join(intervalOf(worst), intervalOf(candidate.value)));
    start.push(value.declare(worst));
    const { setup, best, top } = weigh(node, [leader.get, value.get], candidate, worst);
    return block([...setup, leader.set(best), value.set(top)]);
  });
  return after([...start, passes], leader.get);
}

const mayBeMissing = ({ op, args }: Node): boolean => op === "missing" || args.some(mayBeMissing);

/** A mask tests every condition before any value, which would let a missing value take a fault's place. */
function suitsMask(node: NodeOf<"extreme">, candidates: readonly Candidate[]): boolean {
  const [, , condition] = node.args;
  const isCostly = ({ entity, value }: Candidate): boolean =>
    entity.op === "const" && entity.value < MASK_BITS && !isCheap(value, CHEAP_VALUE);
  return !!condition && candidates.length > 0 && candidates.every(isCostly) && !termsDraw(node) && !mayBeMissing(node);
}

/** Sets a bit for each candidate that counts, and works out only their values. */
function searchMask(
  node: NodeOf<"extreme">,
  all: readonly Candidate[],
  candidateAt: (entity: Node) => Candidate,
): Node {
  const bits = all.map(({ entity, counts }) => arithmetic("*", counts, literal(2 ** intervalOf(entity).low)));
  const mask = variable(wholes(0, 2 ** MASK_BITS));
  const lowest = known(make("lowestBit", "integer", [mask.get]), entitiesOf(node.kind));
  const others = make("math", "integer", [mask.get, arithmetic("-", mask.get, ONE)], { name: "&" });
  return search(node, (step) => {
    const pass = using(lowest, (entity) => block([mask.set(others), step(candidateAt(entity))]));
    const loop = make("loop", "void", [comparison(mask.get, "!=", ZERO), pass]);
    return block([mask.declare(bits.reduce((a, b) => arithmetic("+", a, b))), loop]);
  });
}

function pickEntity(rewriter: Rewriter, node: NodeOf<"pickEntity">): Node {
  const [, weight] = node.args;
  // A literal weight makes every card of a pile alike, and one is then picked in another way.
  const isAnyCard = isPile(node.over) && weight.op === "const";
  return withHolder(rewriter, node, (holder) => {
    const all = isAnyCard ? undefined : membersOf(rewriter, node, holder);
    if (!all || all.members.length === 0) {
      const [loop, [, own]] = kept(rewriter, node, holder);
      return rewriter.unchanged(loop, undefined, [holder, own.op === "const" && !isAnyCard ? block([own]) : own]);
    }
    const weights = all.members.map((member) =>
      timesCopies(member, arithmetic("max", termFor(rewriter, node, member.entity, weight), ZERO)),
    );
    const drawn = make("draw", "integer", weights, { name: "pick", label: node.label });
    const [place, setup] = held(rewriter.unchanged(drawn, wholes(-1, weights.length - 1), weights));
    const isByIndex = all.members.every(({ entity }, index) => isValue(entity, index));
    const entityAt = (others: Node, { entity }: Member, index: number): Node =>
      selection(comparison(place, "==", literal(index)), entity, others);
    return after([...all.setup, ...setup], isByIndex ? place : all.members.reduce(entityAt, NOBODY));
  });
}

export const REDUCTIONS: Rules = { total, extreme, pickEntity };
