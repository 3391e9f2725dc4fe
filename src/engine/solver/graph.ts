// The states of a game and the ways between them, in typed arrays.
import type { Keys } from "./keys.ts";

/** The close of a tick, a point within one, a choice, and the end of a run. */
export const NodeKind = { Closed: 0, Point: 1, Choice: 2, Ended: 3 } as const;

/** The run before it starts, and where the probability goes that is not followed. */
export const [START, UNRESOLVED] = [0, 1];
export const UNEXPANDED = -1;

type Numbers = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** With room for this index. */
export function grown<T extends Numbers>(array: T, index: number): T {
  if (index < array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.ceil(1.5 * index) + 1024);
  larger.set(array);
  return larger;
}

export class Graph {
  count = 0;
  kind = new Uint8Array(0);
  /** Node n's key is `keyBytes` from `keyStart[n]` up to `keyStart[n + 1]`. */
  keyBytes = new Uint8Array(0);
  keyStart = new Uint32Array(0);
  /** A node within a tick is reached again by replay: from its parent, by the outcomes in its record. */
  parent = new Int32Array(0);
  /** The number of those outcomes, the outcomes, and for a choice its player, its script's answer and its options. */
  records = new Int32Array(0);
  recordStart = new Int32Array(0);

  /** A choice has one action for each option, and any other node has one. */
  firstAction = new Int32Array(0);
  actionsOf = new Int32Array(0);
  actionCount = 0;
  /** Action a's edges run from `firstEdge[a]` up to `firstEdge[a + 1]`. */
  firstEdge = new Int32Array(1);
  edgeCount = 0;
  target = new Int32Array(0);
  chance = new Float64Array(0);

  /** Pairs of a hash and a node plus one. */
  #table = new Int32Array(2048);

  constructor() {
    for (const kind of [NodeKind.Closed, NodeKind.Ended]) this.#add(kind, new Uint8Array(0), 0);
  }

  /** The node with the latest key, which is `count - 1` if it is new. */
  intern(keys: Keys, kind: number): number {
    const hash = keys.hash(1);
    const { bytes, length } = keys;
    const table = this.#table;
    const stored = this.keyBytes;
    const mask = table.length - 2;
    let slot = (hash << 1) & mask;
    for (; table[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (table[slot] !== hash) continue;
      const node = table[slot + 1] - 1;
      const start = this.keyStart[node];
      let same = 0;
      while (same < length && stored[start + same] === bytes[same]) same++;
      if (same === length && this.keyStart[node + 1] - start === length) return node;
    }
    const node = this.#add(kind, bytes, length);
    table[slot] = hash;
    table[slot + 1] = node + 1;
    if (4 * this.count > table.length) this.#rehash();
    return node;
  }

  #add(kind: number, bytes: Uint8Array, length: number): number {
    const node = this.count++;
    if (node + 1 >= this.kind.length) {
      this.kind = grown(this.kind, node + 1);
      this.keyStart = grown(this.keyStart, node + 1);
      this.parent = grown(this.parent, node + 1);
      this.recordStart = grown(this.recordStart, node + 1);
      this.actionsOf = grown(this.actionsOf, node + 1);
      this.firstAction = grown(this.firstAction, node + 1);
    }
    const start = this.keyStart[node];
    this.keyBytes = grown(this.keyBytes, start + length);
    for (let index = 0; index < length; index++) this.keyBytes[start + index] = bytes[index];
    this.keyStart[node + 1] = start + length;
    this.recordStart[node + 1] = this.recordStart[node];
    this.kind[node] = kind;
    this.actionsOf[node] = 1;
    this.firstAction[node] = UNEXPANDED;
    return node;
  }

  #rehash(): void {
    const [old, table] = [this.#table, new Int32Array(2 * this.#table.length)];
    const mask = table.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & mask;
      while (table[slot + 1] !== 0) slot = (slot + 2) & mask;
      table[slot] = old[from];
      table[slot + 1] = old[from + 1];
    }
    this.#table = table;
  }

  /** Adds to the newest node's record. */
  record(value: number): void {
    const at = this.recordStart[this.count]++;
    this.records = grown(this.records, at);
    this.records[at] = value;
  }

  /** Where a choice's player lies in `records`. Its script's answer and its options follow. */
  choiceAt(node: number): number {
    return this.recordStart[node] + 1 + this.records[this.recordStart[node]];
  }

  addEdge(target: number, chance: number): void {
    if (this.edgeCount === this.target.length) {
      this.target = grown(this.target, this.edgeCount);
      this.chance = grown(this.chance, this.edgeCount);
    }
    this.target[this.edgeCount] = target;
    this.chance[this.edgeCount++] = chance;
  }

  /** The edges added since the last call make one action. */
  closeAction(): void {
    this.firstEdge = grown(this.firstEdge, ++this.actionCount);
    this.firstEdge[this.actionCount] = this.edgeCount;
  }

  get bytes(): number {
    return this.keyStart[this.count] + 4 * this.recordStart[this.count] + 12 * this.edgeCount + 64 * this.count;
  }
}
