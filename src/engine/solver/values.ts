// Best play by value iteration, one strongly connected component at a time, from the end of the game backwards.
import { type Graph, NodeKind, START, UNEXPANDED } from "./graph.ts";

/** How a choice is made: to make the value large or small, by its script, or at random. */
export const Aim = { Most: 1, Least: -1, Script: 2, Random: 3 } as const;

export interface Play {
  /** For each choice, its `Aim`. */
  aims: Int8Array;
  /** For each choice that is not random, the place of the option taken. It starts as the script's. */
  taken: Int32Array;
  /** For each node. It starts as the goal if the run ended there. */
  values: Float64Array;
}

/** As shares of the goal's range: when values have settled, and how much better an option must be to displace another. */
const [SETTLED, BETTER] = [1e-12, 1e-11];
const NODES_BETWEEN_PAUSES = 50_000;

export function actionValue({ firstEdge, target, chance }: Graph, values: Float64Array, action: number): number {
  let value = 0;
  for (let edge = firstEdge[action], end = firstEdge[action + 1]; edge < end; edge++)
    value += chance[edge] * values[target[edge]];
  return value;
}

/** An option gives way only to a better one. A tie thus stays with whichever first led to the end, and not with delay. */
function nodeValue(graph: Graph, { aims, taken }: Play, values: Float64Array, node: number, margin: number): number {
  const first = graph.firstAction[node];
  if (graph.kind[node] !== NodeKind.Choice) return actionValue(graph, values, first);
  const aim = aims[node];
  const count = graph.actionsOf[node];
  let best = actionValue(graph, values, first + taken[node]);
  if (aim === Aim.Script) return best;
  const current = taken[node];
  for (let action = 0; action < count; action++) {
    if (action === current) continue;
    const value = actionValue(graph, values, first + action);
    if (aim === Aim.Random) best += value;
    else if (aim * (value - best) > margin) {
      best = value;
      taken[node] = action;
    }
  }
  return aim === Aim.Random ? best / count : best;
}

/**
 * Tarjan's algorithm, without recursion. Each component leads only to earlier ones. Its nodes are in the order that the
 * search left them, so that one sweep carries a value back along every edge but those that close a circle.
 */
function componentsOf(graph: Graph): { nodes: Int32Array; ends: Int32Array } {
  const { count, firstAction, firstEdge, target } = graph;
  const [index, low, nextEdge, path, left, nodes, ends] = Array.from({ length: 7 }, () => new Int32Array(count));
  const DONE = count + 1;
  let [visited, depth, stacked, listed, components] = [0, 0, 0, 0, 0];
  const enter = (node: number): void => {
    index[node] = ++visited;
    low[node] = visited;
    nextEdge[node] = firstEdge[firstAction[node]];
    path[depth++] = node;
  };
  for (enter(START); depth > 0; ) {
    const node = path[depth - 1];
    if (nextEdge[node] < firstEdge[firstAction[node] + graph.actionsOf[node]]) {
      const next = target[nextEdge[node]++];
      if (firstAction[next] === UNEXPANDED) continue;
      if (index[next] === 0) enter(next);
      else low[node] = Math.min(low[node], index[next]);
      continue;
    }
    if (--depth > 0) low[path[depth - 1]] = Math.min(low[path[depth - 1]], low[node]);
    left[stacked++] = node;
    if (low[node] < index[node]) continue;
    let first = stacked - 1;
    while (first > 0 && index[left[first - 1]] > index[node]) first--;
    for (let place = first; place < stacked; place++) {
      nodes[listed++] = left[place];
      index[left[place]] = DONE;
    }
    stacked = first;
    ends[components++] = listed;
  }
  return { nodes: nodes.subarray(0, listed), ends: ends.subarray(0, components) };
}

function leadsToItself(graph: Graph, node: number): boolean {
  const first = graph.firstAction[node];
  for (let edge = graph.firstEdge[first]; edge < graph.firstEdge[first + graph.actionsOf[node]]; edge++)
    if (graph.target[edge] === node) return true;
  return false;
}

/** False if some values had not settled after this many sweeps, so that the limit on ticks matters. */
export async function iterate(
  graph: Graph,
  play: Play,
  range: number,
  maxSweeps: number,
  pause: (share: number) => Promise<void> | undefined,
): Promise<boolean> {
  const { nodes, ends } = componentsOf(graph);
  const { values } = play;
  let [hasSettled, work] = [true, 0];
  for (let component = 0, start = 0; component < ends.length; start = ends[component++]) {
    const end = ends[component];
    const isCircular = end - start > 1 || leadsToItself(graph, nodes[start]);
    let change = Infinity;
    for (let sweep = 0; sweep < (isCircular ? maxSweeps : 1) && change > SETTLED * range; sweep++) {
      change = 0;
      for (let place = start; place < end; place++) {
        const node = nodes[place];
        const value = nodeValue(graph, play, values, node, BETTER * range);
        change = Math.max(change, Math.abs(value - values[node]));
        values[node] = value;
      }
      work += end - start;
      if (work < NODES_BETWEEN_PAUSES) continue;
      work = 0;
      await pause(start / nodes.length);
    }
    if (isCircular && change > SETTLED * range) hasSettled = false;
  }
  return hasSettled;
}

/** The value at the start when the run stops after this many ticks, by working backwards from `atTimeout`. */
export function valueWithin(graph: Graph, play: Play, atTimeout: Float64Array, ticks: number, range: number): number {
  const own = { ...play, taken: play.taken.slice() };
  // Within a tick no way leads back, so each node's value follows from those of the nodes that it leads to.
  const order: number[] = [];
  const isListed = new Uint8Array(graph.count);
  const isMidTick = (node: number): boolean =>
    graph.kind[node] === NodeKind.Point || graph.kind[node] === NodeKind.Choice;
  for (let root = 0; root < graph.count; root++) {
    for (const pending = isMidTick(root) ? [root] : []; pending.length > 0; ) {
      const node = pending.pop() as number;
      if (node < 0) order.push(~node);
      if (node < 0 || isListed[node] || graph.firstAction[node] === UNEXPANDED) continue;
      isListed[node] = 1;
      pending.push(~node);
      const first = graph.firstAction[node];
      for (let edge = graph.firstEdge[first]; edge < graph.firstEdge[first + graph.actionsOf[node]]; edge++)
        if (isMidTick(graph.target[edge])) pending.push(graph.target[edge]);
    }
  }
  const closed = [...atTimeout.keys()].filter(
    (node) => graph.kind[node] === NodeKind.Closed && graph.firstAction[node] !== UNEXPANDED,
  );
  const values = atTimeout.slice();
  for (let left = 0, change = Infinity; left <= ticks && change > SETTLED * range; left++) {
    for (const node of order) values[node] = nodeValue(graph, own, values, node, 0);
    const earlier = closed.map((node) => nodeValue(graph, own, values, node, 0));
    change = 0;
    for (let place = 0; place < closed.length; place++) {
      change = Math.max(change, Math.abs(earlier[place] - values[closed[place]]));
      values[closed[place]] = earlier[place];
    }
  }
  return values[START];
}
