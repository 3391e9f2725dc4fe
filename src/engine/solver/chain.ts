// A game whose states are all known, and whose play is settled, as a Markov chain in a few flat arrays.
// Where most states hold probability at every tick, a sweep through these is far quicker than a `Spreader`'s queues.
import { type Graph, grown, NodeKind, UNEXPANDED, UNRESOLVED } from "./graph.ts";
import type { Holding, Spreading } from "./spread.ts";

const isMidTick = (kind: number): boolean => kind === NodeKind.Point || kind === NodeKind.Choice;

/** Calls `visit` for each edge that the play follows. A certain step into a tick is skipped. */
function forEdges(
  graph: Graph,
  share: Spreading["share"],
  from: number,
  visit: (to: number, chance: number) => void,
): void {
  const { firstAction, firstEdge, target, chance, kind } = graph;
  const first = firstAction[from];
  const only = firstEdge[first];
  const isCertain = kind[from] === NodeKind.Closed && firstEdge[first + 1] === only + 1 && chance[only] === 1;
  const node = isCertain && isMidTick(kind[target[only]]) && firstAction[target[only]] >= 0 ? target[only] : from;
  for (let place = 0; place < graph.actionsOf[node]; place++) {
    const weight = kind[node] === NodeKind.Choice ? share(node, place) : 1;
    const action = firstAction[node] + place;
    for (let edge = firstEdge[action]; weight > 0 && edge < firstEdge[action + 1]; edge++)
      visit(target[edge], weight * chance[edge]);
  }
}

export class Chain {
  /** By place: the closed states, those within a tick with each before all that it leads to, and then the ends. */
  readonly #nodes: Int32Array;
  readonly #closed: number;
  readonly #going: number;
  readonly #firstEdge: Int32Array;
  #target = new Int32Array(0);
  #chance = new Float64Array(0);
  #now: Float64Array;
  #next: Float64Array;

  /** Undefined if play can reach a state that has not been expanded. */
  static from(graph: Graph, share: Spreading["share"], holding: Holding): Chain | undefined {
    const { kind, firstAction } = graph;
    const [isReached, waysIn] = [new Uint8Array(graph.count), new Int32Array(graph.count)];
    const pending = [...holding.nodes];
    for (const node of pending) isReached[node] = 1;
    const reach = (to: number): void => {
      waysIn[to]++;
      if (!isReached[to] && kind[to] !== NodeKind.Ended) pending.push(to);
      isReached[to] = 1;
    };
    while (pending.length > 0) {
      const node = pending.pop() as number;
      if (firstAction[node] === UNEXPANDED) return undefined;
      forEdges(graph, share, node, reach);
    }

    const reached = (wanted: number): Int32Array =>
      new Int32Array(graph.count).map((_, node) => node).filter((node) => isReached[node] && kind[node] === wanted);
    const [closed, ended] = [reached(NodeKind.Closed), reached(NodeKind.Ended)];
    const nodes = new Int32Array(graph.count);
    nodes.set(closed);
    let going = closed.length;
    const release = (to: number): void => {
      if (--waysIn[to] === 0 && isMidTick(kind[to])) nodes[going++] = to;
    };
    for (let place = 0; place < going; place++) forEdges(graph, share, nodes[place], release);
    // Two places of a tick that look alike could make a circle, which a sweep cannot follow.
    if (waysIn.some((left) => left > 0)) return undefined;
    nodes.set(ended, going);
    return new Chain(graph, share, holding, nodes.subarray(0, going + ended.length), closed.length, going);
  }

  private constructor(
    graph: Graph,
    share: Spreading["share"],
    holding: Holding,
    nodes: Int32Array,
    closed: number,
    going: number,
  ) {
    [this.#nodes, this.#closed, this.#going] = [nodes, closed, going];
    const placeOf = new Int32Array(graph.count);
    for (let place = 0; place < nodes.length; place++) placeOf[nodes[place]] = place;
    let edges = 0;
    const add = (to: number, chance: number): void => {
      this.#target = grown(this.#target, edges);
      this.#chance = grown(this.#chance, edges);
      this.#target[edges] = placeOf[to];
      this.#chance[edges++] = chance;
    };
    this.#firstEdge = new Int32Array(going + 1);
    for (let place = 0; place < going; place++) {
      forEdges(graph, share, nodes[place], add);
      this.#firstEdge[place + 1] = edges;
    }
    [this.#now, this.#next] = [new Float64Array(nodes.length), new Float64Array(nodes.length)];
    for (const [index, node] of holding.nodes.entries()) this.#now[placeOf[node]] = holding.masses[index];
  }

  /** A state that holds less than `least` is not followed. */
  tick(least: number): { ended: Holding; lost: number; remaining: number } {
    const [now, next] = [this.#now, this.#next];
    let lost = this.#sweep(now, 0, this.#closed, least) + this.#sweep(next, this.#closed, this.#going, least);
    [this.#now, this.#next] = [next, now];
    if (this.#nodes[this.#going] === UNRESOLVED) {
      lost += next[this.#going];
      next[this.#going] = 0;
    }
    const ended = this.#holding(this.#going, next.length);
    next.fill(0, this.#going);
    let remaining = 0;
    for (let place = 0; place < this.#closed; place++) remaining += next[place];
    return { ended, lost, remaining };
  }

  get closed(): Holding {
    return this.#holding(0, this.#closed);
  }

  #sweep(masses: Float64Array, from: number, to: number, least: number): number {
    const [firstEdge, target, chance, next] = [this.#firstEdge, this.#target, this.#chance, this.#next];
    let lost = 0;
    for (let place = from; place < to; place++) {
      const mass = masses[place];
      masses[place] = 0;
      if (mass < least) lost += mass;
      else
        for (let edge = firstEdge[place], end = firstEdge[place + 1]; edge < end; edge++)
          next[target[edge]] += mass * chance[edge];
    }
    return lost;
  }

  #holding(from: number, to: number): Holding {
    const masses = this.#now.subarray(from, to);
    return {
      nodes: this.#nodes.subarray(from, to).filter((_, index) => masses[index] > 0),
      masses: masses.filter((mass) => mass > 0),
    };
  }
}
