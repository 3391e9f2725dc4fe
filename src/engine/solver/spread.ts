// Pushes probability through one tick, from the states that closed the last to those that close this one.

import { Carrier } from "./counters.ts";
import type { Expander } from "./expander.ts";
import { grown, NodeKind, START, UNEXPANDED, UNRESOLVED } from "./graph.ts";

/** Nodes, each with the probability that has come to it. */
export interface Holding {
  nodes: Int32Array;
  masses: Float64Array;
  /** Those of the counters, node by node. At the start there are none. */
  moments?: Float64Array;
}

export const atStart = (): Holding => ({ nodes: Int32Array.of(START), masses: Float64Array.of(1) });

export interface Spreading {
  carriesCounters: boolean;
  /** The share of a choice's probability that takes this option. */
  share(node: number, action: number): number;
  /** How much probability to pass on from a node that holds this much. At 0 it stays there. */
  passes(node: number, mass: number): number;
  /** Called every so often, to check limits and let other work run. */
  pause(): Promise<void> | undefined;
}

const EDGES_BETWEEN_PAUSES = 20_000;

export class Spreader {
  /** Edges followed so far. */
  work = 0;
  readonly #expander: Expander;
  readonly #rules: Spreading;
  readonly #carrier?: Carrier;
  #mass = new Float64Array(UNRESOLVED + 1);
  /** Above that of every node known to lead to it in its tick, so that all its probability arrives before it moves on. */
  #level = new Int32Array(UNRESOLVED + 1);
  readonly #waiting: number[][] = [];
  #closed: number[] = [];
  #ended: number[] = [];
  #stayed = 0;
  #pauseAt = 0;

  constructor(expander: Expander, rules: Spreading) {
    this.#expander = expander;
    this.#rules = rules;
    if (rules.carriesCounters && expander.increments) this.#carrier = new Carrier(expander.increments);
  }

  /** `lost` is what was not followed. */
  async tick({ nodes, masses, moments }: Holding): Promise<{ closed: Holding; ended: Holding; lost: number }> {
    [this.#closed, this.#ended, this.#stayed] = [[], [], 0];
    const carrier = this.#carrier;
    for (let index = 0; index < nodes.length; index++) {
      if (moments) carrier?.source.set(moments.subarray(index * carrier.width, (index + 1) * carrier.width));
      this.#spread(nodes[index], masses[index], 0);
      if (this.work > this.#pauseAt) await this.#pause();
    }
    for (let level = 1; level < this.#waiting.length; level++) {
      const waiting = this.#waiting[level] ?? [];
      for (let index = 0; index < waiting.length; index++) {
        this.#spread(waiting[index], this.#take(waiting[index]), level);
        if (this.work > this.#pauseAt) await this.#pause();
      }
    }
    this.#waiting.length = 0;
    const lost = this.#stayed + this.#take(UNRESOLVED);
    const [closed, ended] = [this.#closed, this.#ended.filter((node) => node !== UNRESOLVED)].map((held) =>
      this.#holding(held),
    );
    return { closed, ended, lost };
  }

  /** In order of number, so that the next tick reads the graph from front to back. */
  #holding(held: number[]): Holding {
    const nodes = Int32Array.from(held).sort();
    const masses = new Float64Array(nodes.length);
    const carrier = this.#carrier;
    const moments = carrier && new Float64Array(nodes.length * carrier.width);
    for (let index = 0; index < nodes.length; index++) {
      masses[index] = this.#take(nodes[index]);
      if (carrier) moments?.set(carrier.source, index * carrier.width);
    }
    return { nodes, masses, moments };
  }

  #pause(): Promise<void> | undefined {
    this.#pauseAt = this.work + EDGES_BETWEEN_PAUSES;
    return this.#rules.pause();
  }

  #take(node: number): number {
    const mass = this.#mass[node];
    this.#mass[node] = 0;
    this.#carrier?.take(node, mass);
    return mass;
  }

  #spread(node: number, held: number, level: number): void {
    const { graph } = this.#expander;
    const mass = this.#rules.passes(node, held);
    if (mass === 0) {
      this.#stayed += held;
      return;
    }
    if (graph.firstAction[node] === UNEXPANDED) this.#expander.expand(node);
    if (graph.count > this.#mass.length) {
      this.#mass = grown(this.#mass, graph.count);
      this.#level = grown(this.#level, this.#mass.length - 1);
    }
    const first = graph.firstAction[node];
    if (graph.kind[node] !== NodeKind.Choice) this.#follow(first, mass, level);
    else
      for (let action = graph.actionsOf[node] - 1; action >= 0; action--)
        this.#follow(first + action, mass * this.#rules.share(node, action), level);
  }

  #follow(action: number, mass: number, level: number): void {
    if (mass === 0) return;
    const { firstEdge, target, chance } = this.#expander.graph;
    const masses = this.#mass;
    const carrier = this.#carrier;
    const end = firstEdge[action + 1];
    this.work += end - firstEdge[action];
    for (let edge = firstEdge[action]; edge < end; edge++) {
      const node = target[edge];
      const added = mass * chance[edge];
      if (masses[node] === 0 && added > 0) this.#enqueue(node, level);
      if (carrier && added > 0) carrier.follow(edge, node, masses[node], added);
      masses[node] += added;
    }
  }

  #enqueue(node: number, after: number): void {
    const kind = this.#expander.graph.kind[node];
    if (kind === NodeKind.Closed) this.#closed.push(node);
    else if (kind === NodeKind.Ended) this.#ended.push(node);
    else {
      const level = Math.max(this.#level[node], after + 1);
      this.#level[node] = level;
      while (this.#waiting.length <= level) this.#waiting.push([]);
      this.#waiting[level].push(node);
    }
  }
}
