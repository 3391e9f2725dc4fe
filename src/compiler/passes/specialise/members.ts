// What a loop covers, one by one, where that is few enough to write out.
import { LIMITS } from "../../../scenario/limits.ts";
import { get, kindOf } from "../../ir/build.ts";
import { Effect, isSame, type Loop, make, type Node, termsDraw } from "../../ir/nodes.ts";
import { isPile } from "../../ir/piles.ts";
import { ancestorsOf, type Link } from "../../ir/symbols.ts";
import { wholes } from "./intervals.ts";
import { asType, inside, type Rewriter } from "./rewriter.ts";
import { sizeOf } from "./survey.ts";
import { comparison, held, itemOf, known, literal, ONE } from "./values.ts";

export type LoopNode = Loop & Node;

export interface Member {
  entity: Node;
  /** How many times it counts, which may be none. */
  copies: Node;
}

/** `setup` comes first. */
export interface Members {
  setup: Node[];
  members: Member[];
}

const [MAX_MEMBERS, MAX_NEIGHBOURS] = [24, 8];
const MAX_LOOP_NODES = 1600;
export const CARDS = wholes(0, LIMITS.cards);

/** An entity stands in for the neighbours that it lacks. */
function neighboursOf(link: Link, holder: Node): Members | undefined {
  const degrees = Int32Array.from(link.neighbours, ({ length }) => length);
  const most = degrees.reduce((a, b) => Math.max(a, b), 0);
  if (most > MAX_NEIGHBOURS) return undefined;
  const columns = Array.from({ length: most }, (_, place) =>
    Int32Array.from(link.neighbours, (others, own) => others[place] ?? own),
  );
  const entities = columns.map((column) => held(itemOf(column, holder)));
  const [degree, setup] = held(itemOf(degrees, holder));
  return {
    setup: [...setup, ...entities.flatMap(([, statements]) => statements)],
    members: entities.map(([entity], place) => ({ entity, copies: comparison(degree, ">", literal(place)) })),
  };
}

function allOf({ kind, over }: Loop, holder: Node): Members | undefined {
  if (kind.roster) return undefined;
  if (over && !isPile(over)) return neighboursOf(over, holder);
  const outer = kindOf(holder);
  const isWhole = over || !outer.parent;
  if (isWhole ? kind.entities.length > MAX_MEMBERS : holder.op !== "const") return undefined;
  const ancestors = isWhole ? undefined : ancestorsOf(kind, outer);
  const indexes = [...kind.entities.keys()].filter((index) => !ancestors || ancestors[index] === holder.interval?.low);
  const members = indexes.map((index) => {
    const entity = asType(kind, literal(index));
    return { entity, copies: over ? known(make("copies", "integer", [holder, entity], { pile: over }), CARDS) : ONE };
  });
  return members.length <= MAX_MEMBERS ? { setup: [], members } : undefined;
}

/** A card or a neighbour draws by its place in the loop, so a loop over those that draws stays a loop. */
export function membersOf(rewriter: Rewriter, loop: LoopNode, holder: Node): Members | undefined {
  const terms = loop.args.slice(1);
  if (rewriter.setting.room <= 0 || (loop.over && termsDraw(loop))) return undefined;
  const all = allOf(loop, holder);
  const size = (all?.members.length ?? 0) * terms.reduce((sum, term) => sum + sizeOf(term), 1);
  return all && size <= MAX_LOOP_NODES && rewriter.takeRoom(size) ? all : undefined;
}

/** Rewrites one of the loop's terms for one entity, with the draws that the loop would give it. */
export function termFor(rewriter: Rewriter, loop: LoopNode, entity: Node, term: Node): Node {
  const [outer, node] = [rewriter.holder, asType(loop.kind, entity)];
  rewriter.name(loop.entity, node);
  if (loop.over) return rewriter.rewrite(term);
  const body = inside(
    node,
    rewriter.drawingAs({ source: get(loop.entity), node }, () => rewriter.rewrite(term)),
  );
  if (!(body.effects & Effect.Draws) || isSame(loop.args[0], outer.source)) return body;
  const count = kindOf(outer.node).entities.length;
  return { ...make("pass", body.type, [outer.node, body], { count }), interval: body.interval };
}

/** The loop itself, and its rewritten arguments. */
export function kept<L extends LoopNode>(rewriter: Rewriter, loop: L, holder: Node): [loop: L, args: Node[]] {
  const entity = rewriter.freshEntity(loop.entity, loop.kind);
  const terms = (): Node[] => loop.args.slice(1).map((term) => rewriter.rewrite(term));
  const inner = { source: get(loop.entity), node: rewriter.named(loop.entity) };
  return [
    { ...loop, entity, isOwn: isSame(loop.args[0], rewriter.holder.source), isByCopy: termsDraw(loop) },
    [holder, ...(loop.over ? terms() : rewriter.drawingAs(inner, terms))],
  ];
}
