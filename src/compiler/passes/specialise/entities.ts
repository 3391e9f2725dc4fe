// The rules for finding entities, and for loops over them.
import { block, kindOf, NOTHING } from "../../ir/build.ts";
import { isIndexOrNone } from "../../ir/lists.ts";
import { Effect, make, type Node, type NodeOf } from "../../ir/nodes.ts";
import { COUNT_BYTES, isPile } from "../../ir/piles.ts";
import { ancestorsOf, type Kind } from "../../ir/symbols.ts";
import { both, choice, MAX_COST, nested } from "./branches.ts";
import { field } from "./engine.ts";
import { contains, heldTo, wholes } from "./intervals.ts";
import { CARDS, kept, type LoopNode, membersOf, termFor } from "./members.ts";
import { asType, entitiesOf, type Rewriter, type Rules } from "./rewriter.ts";
import {
  after,
  arithmetic,
  comparison,
  held,
  intervalOf,
  isInteger,
  known,
  literal,
  NOBODY,
  narrowed,
  using,
  ZERO,
} from "./values.ts";

/** `isNamed` is whether the scenario's own node was `isIndexOrNone`, in which case the entity may have been removed. */
function entityAt(kind: Kind, index: Node, isNamed: boolean): Node {
  const entities = entitiesOf(kind);
  const isSure = isInteger(index) && kind.entities.length > 0 && contains(entities, intervalOf(index));
  if (isSure && (isNamed || !kind.roster)) return index;
  const whole = isNamed && !isInteger(index) ? narrowed(index, entitiesOf(kind, -1)) : index;
  const arg = isNamed ? asType(kind, whole) : isInteger(whole) ? asType("integer", whole) : whole;
  return { ...make("entityAt", kind, [arg]), interval: entities };
}

function withEntity(rewriter: Rewriter, { kind, entity, args: [source, body] }: NodeOf<"with">): Node {
  return using(rewriter.value(source), (index) => {
    const isSomeone = comparison(index, "!=", NOBODY);
    if (isSomeone.op === "const" && !isSomeone.value) return NOTHING;
    const interval = intervalOf(index);
    const someone =
      interval.isWhole && interval.low === -1 ? known(index, heldTo(interval, { ...interval, low: 0 })) : index;
    const inner = using(entityAt(kind, someone, isIndexOrNone(source, kind)), (found) => {
      rewriter.name(entity, asType(kind, found));
      return rewriter.rewrite(body);
    });
    // It stays a branch, since the body would read the values of an entity that is not there.
    return nested(isSomeone, inner);
  });
}

/** The loop's holder is worked out once. */
export function withHolder(rewriter: Rewriter, loop: Node, build: (holder: Node) => Node): Node {
  const [source] = loop.args;
  return using(rewriter.rewrite(source), (holder) => build(asType(source.type, holder)));
}

export function unchangedLoop(rewriter: Rewriter, node: LoopNode, holder: Node): Node {
  const [loop, args] = kept(rewriter, node, holder);
  return rewriter.unchanged(loop, undefined, args);
}

function each(rewriter: Rewriter, node: NodeOf<"each">): Node {
  const [, body, order] = node.args;
  return withHolder(rewriter, node, (holder) => {
    const all = node.over || order ? undefined : membersOf(rewriter, node, holder);
    if (!all) return unchangedLoop(rewriter, node, holder);
    return block(all.members.map(({ entity }) => termFor(rewriter, node, entity, body)));
  });
}

function size(rewriter: Rewriter, node: NodeOf<"size">): Node {
  const { kind, over, args } = node;
  if (!over && !kind.roster && !kindOf(args[0]).parent) return literal(kind.entities.length);
  return rewriter.unchanged(node, isPile(over) ? CARDS : wholes(0, kind.entities.length));
}

function sift(rewriter: Rewriter, node: NodeOf<"sift">): Node {
  return withHolder(rewriter, node, (holder) => {
    const all = membersOf(rewriter, node, holder);
    if (!all) return unchangedLoop(rewriter, node, holder);
    const counts = all.members.map(({ entity, copies }) => {
      const meets = termFor(rewriter, node, entity, node.args[1]);
      const counted = meets.effects & Effect.MayFail ? both(comparison(copies, "!=", ZERO), meets) : meets;
      return held(choice(counted, copies, ZERO, MAX_COST.term));
    });
    const total = counts.reduce((sum, [count]) => arithmetic("+", sum, count), ZERO);
    const row = [total, ...counts.map(([count]) => count)];
    return after(
      counts.flatMap(([, setup]) => setup),
      block(row.map((count, place) => field(node.over.sieve.plus(COUNT_BYTES * place), CARDS).set(count))),
    );
  });
}

export const ENTITIES: Rules = {
  entityAt: (rewriter, node) =>
    entityAt(kindOf(node), rewriter.value(node.args[0]), isIndexOrNone(node.args[0], kindOf(node))),
  ancestor(rewriter, node) {
    const entity = rewriter.rewrite(node.args[0]);
    const kind = kindOf(entity);
    if (entity.op !== "const" || kind.roster || kind === node.type)
      return rewriter.unchanged(node, entitiesOf(kindOf(node)), [entity]);
    return literal(ancestorsOf(kind, kindOf(node))[entity.value]);
  },
  with: withEntity,
  each,
  size,
  sift: (rewriter, node) => block([sift(rewriter, node), make("addUpSieve", "void", [], { pile: node.over })]),
  copies: (rewriter, node) => rewriter.unchanged(node, CARDS),
  spawn: (rewriter, node) => rewriter.unchanged(node, entitiesOf(kindOf(node))),
  distance: (rewriter, node) => rewriter.unchanged(node, wholes(-1, node.link.kind.entities.length)),
};
