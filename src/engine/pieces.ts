// One run with a search can take seconds, so such a batch is played in pieces of a leaf, which are joined here.
import { sha256 } from "#hashing";
import { sumOf } from "../common/numbers.ts";
import { Column } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { digestCode } from "../rules/endings.ts";
import { addFault, type Chunk, columnOf, LEAF_RUNS } from "./chunk.ts";

export function searches({ players }: Compiled): boolean {
  return players.some(({ policy }) => policy === "search");
}

/** The fewest runs that a worker is asked for. */
export function grainOf(compiled: Compiled): number {
  return searches(compiled) ? 1 : LEAF_RUNS;
}

export class Joiner {
  readonly #compiled: Compiled;
  readonly #end: number;
  readonly #pieces: Chunk[] = [];

  /** The batch stops before run `end`. */
  constructor(compiled: Compiled, end: number) {
    this.#compiled = compiled;
    this.#end = end;
  }

  /** Those that wait for the rest of their leaf. */
  get runs(): number {
    return sumOf(this.#pieces, ({ runs }) => runs);
  }

  /** Takes chunks and pieces in run order, and gives a chunk whenever one is whole. */
  add(piece: Chunk): Chunk | undefined {
    const end = piece.firstRun + piece.runs;
    this.#pieces.push(piece);
    if (end % LEAF_RUNS !== 0 && end < this.#end) return undefined;
    const whole = this.#pieces.length === 1 ? piece : this.#joined();
    this.#pieces.length = 0;
    return whole;
  }

  #joined(): Chunk {
    const { runs } = this;
    const { width, metrics } = this.#compiled.columns;
    const [{ firstRun, tallies: first }] = this.#pieces;
    const [columns, tallies] = [new Float64Array(width * runs), new Float64Array(first.length)];
    const faults: Chunk["faults"] = [];
    for (const piece of this.#pieces) {
      for (let column = 0; column < width; column++)
        columns.set(columnOf(piece, column), column * runs + piece.firstRun - firstRun);
      for (const [index, count] of piece.tallies.entries()) tallies[index] += count;
      for (const fault of piece.faults) addFault(faults, fault, fault.count);
    }

    // The rows that the core hashes. They are copied as bits, since an engine may alter a NaN.
    const rows = new Float64Array(runs * (1 + metrics.length));
    const [from, to] = [columns, rows].map(({ buffer }) => new BigUint64Array(buffer));
    for (let run = 0, at = 0; run < runs; run++) {
      rows[at++] = digestCode(this.#compiled.endings[columns[Column.Ending * runs + run]]);
      for (let metric = 0; metric < metrics.length; metric++)
        to[at++] = from[(Column.FirstMetric + metric) * runs + run];
    }
    const leaves = new Uint8Array(sha256(new Uint8Array(rows.buffer)));
    const milliseconds = sumOf(this.#pieces, (piece) => piece.milliseconds);
    return { firstRun, runs, columns, leaves, tallies, faults, milliseconds };
  }
}
