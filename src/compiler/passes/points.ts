// Marks the points of a list at which the exact solver may merge the ways that lead there, and those of choices.
// Such a point lies between statements, where nothing but the state block, loops and locals bears on what follows.
import { block, get } from "../ir/build.ts";
import { Effect, type IrFunction, type Local, make, type Node, walk, withArgs } from "../ir/nodes.ts";
import { Stage } from "../ir/symbols.ts";

const LOOPS = new Set(["repeat", "while", "each"]);
/** These lists run from the queue of requests, which is drained at several places in a tick. */
const QUEUED = new Set<unknown>(["on_start", "while_active", "on_resolve"]);

interface Span {
  written: number;
  read: number;
}

/** When each local is first written and last read, counting nodes in the order that they run. */
function spansOf(body: Node): { spans: Map<Local, Span>; starts: Map<Node, number> } {
  const [spans, starts] = [new Map<Local, Span>(), new Map<Node, number>()];
  let now = 0;
  function visit(node: Node): void {
    const start = ++now;
    starts.set(node, start);
    for (const [index, arg] of node.args.entries()) {
      if (index === 1 && "entity" in node) spans.set(node.entity, { written: now, read: 0 });
      visit(arg);
    }
    if ((node.op === "let" || node.op === "set") && !spans.has(node.local))
      spans.set(node.local, { written: now, read: 0 });
    const read = node.op === "get" ? spans.get(node.local) : undefined;
    if (read) read.read = now;
    if (!LOOPS.has(node.op)) return;
    // What a loop reads from outside itself, it may read again in its next pass.
    for (const span of spans.values()) if (span.written < start && span.read > start) span.read = now;
  }
  visit(body);
  return { spans, starts };
}

const isChoosing = (node: Node): boolean => node.op === "let" && node.args[0].op === "choose";
const ownDraws = ({ args }: Node): boolean =>
  args.some(({ type, effects }) => type !== "void" && effects & Effect.Draws);

export function markPoints(functions: readonly IrFunction[]): IrFunction[] {
  const called = new Set<number>();
  for (const { body } of functions) walk(body, (node) => node.op === "call" && called.add(node.formula - 1));
  let points = 0;

  return functions.map((ir, index) => {
    const { body, stage = Stage.Playing, isSilent, isTrial, path } = ir;
    if (body.type !== "void" || stage !== Stage.Playing || isSilent || isTrial || called.has(index)) return ir;
    const { spans, starts } = spansOf(body);
    const isQueued = path[0] === "incidents" && QUEUED.has(path[2]);

    function pointAt(node: Node): Node {
      const now = starts.get(node) as number;
      const live = [...spans].filter(([, { written, read }]) => written < now && read >= now).map(([local]) => local);
      const hasLocals = live.some(({ type }) => typeof type !== "object");
      return make("point", "void", live.map(get), { id: ++points, isQueued, isChoice: isChoosing(node), hasLocals });
    }

    function mark(node: Node): Node {
      if (node.type !== "void" || node.args.length === 0) return node;
      // While options are being listed and drawn, or cards sifted, part of the state lies elsewhere.
      if (node.args.some(isChoosing)) {
        const steps = node.args.slice(0, -1).flatMap((arg) => (isChoosing(arg) ? [pointAt(arg), arg] : arg));
        return withArgs(node, [...steps, mark(node.args[node.args.length - 1])]);
      }
      const isSifting = node.args.some(({ op }) => op === "sift");
      const marked = isSifting ? node : withArgs(node, node.args.map(mark));
      return (isSifting ? node.effects & Effect.Draws : ownDraws(node)) ? block([pointAt(node), marked]) : marked;
    }
    return { ...ir, body: mark(body) };
  });
}
