// A counter is a var that the rules only add to. It stays out of the state: each edge knows what it adds, and each
// node's probability carries the counter's moments with it.
import { PROGRAM_ADDRESS, Program, STATE_ADDRESS } from "../../generated/layout.ts";
import type { SolverPlan } from "../../rules/solving.ts";
import { grown } from "./graph.ts";
import type { Machine } from "./machine.ts";

/** The moments of one counter. While ways are still arriving, the variance is times their probability. */
export const [MEAN, VARIANCE, MIN, MAX, MOMENTS] = [0, 1, 2, 3, 4];

export class Increments {
  readonly count: number;
  /** By edge, then by counter. */
  added = new Float64Array(0);
  readonly #machine: Machine;
  readonly #addresses: number[];
  /** What a state that is loaded from its key has for them. */
  readonly #loaded: Float64Array;
  readonly #onArrival: Float64Array;
  /** By node: what they stand at when a play goes on from there. */
  #before: Float64Array;

  constructor(machine: Machine, { counters }: SolverPlan) {
    const template = machine.field(Program, PROGRAM_ADDRESS, "template") - STATE_ADDRESS;
    this.count = counters.length;
    this.#machine = machine;
    this.#addresses = counters.map(({ address }) => address);
    this.#loaded = Float64Array.from(counters, ({ address }) => machine.view.getFloat64(address + template, true));
    this.#onArrival = new Float64Array(this.count);
    this.#before = new Float64Array(this.count);
  }

  get bytes(): number {
    return this.added.byteLength + (1 + MOMENTS) * this.#before.byteLength;
  }

  /** A node within a tick is reached again by the play that first found it. */
  arrive(node: number, isNew: boolean, isMidTick: boolean): void {
    const { count } = this;
    for (let index = 0; index < count; index++)
      this.#onArrival[index] = this.#machine.view.getFloat64(this.#addresses[index], true);
    if (!isNew) return;
    this.#before = grown(this.#before, (node + 1) * count);
    this.#before.set(isMidTick ? this.#onArrival : this.#loaded, node * count);
  }

  /** The edge of the latest arrival. */
  addEdge(edge: number, from: number): void {
    const { count } = this;
    // The edge for what was cut off may follow, and adds nothing.
    this.added = grown(this.added, (edge + 2) * count);
    for (let index = 0; index < count; index++)
      this.added[edge * count + index] = this.#onArrival[index] - this.#before[from * count + index];
  }
}

export class Carrier {
  /** The numbers for each node. */
  readonly width: number;
  /** The moments at the node whose edges are being followed. */
  readonly source: Float64Array;
  readonly #increments: Increments;
  #moments = new Float64Array(0);

  constructor(increments: Increments) {
    this.#increments = increments;
    this.width = MOMENTS * increments.count;
    this.source = new Float64Array(this.width);
  }

  /** Makes this node, which holds this much probability, the source. */
  take(node: number, mass: number): void {
    const { source, width } = this;
    for (let at = 0; at < width; at++) source[at] = this.#moments[node * width + at];
    for (let at = VARIANCE; at < width; at += MOMENTS) source[at] /= mass;
  }

  /** Brings `added` probability to a node that `held` some, by Chan's formula for pooled variance. */
  follow(edge: number, node: number, held: number, added: number): void {
    const { source, width } = this;
    const { count, added: increments } = this.#increments;
    this.#moments = grown(this.#moments, (node + 1) * width);
    const moments = this.#moments;
    const share = added / (held + added);
    for (let index = 0, from = 0, to = node * width; index < count; index++, from += MOMENTS, to += MOMENTS) {
      if (held === 0) {
        moments.fill(0, to, to + MIN);
        moments[to + MIN] = Infinity;
        moments[to + MAX] = -Infinity;
      }
      const increment = increments[edge * count + index];
      const step = source[from + MEAN] + increment - moments[to + MEAN];
      moments[to + MEAN] += step * share;
      moments[to + VARIANCE] += added * source[from + VARIANCE] + step * step * held * share;
      moments[to + MIN] = Math.min(moments[to + MIN], source[from + MIN] + increment);
      moments[to + MAX] = Math.max(moments[to + MAX], source[from + MAX] + increment);
    }
  }
}
