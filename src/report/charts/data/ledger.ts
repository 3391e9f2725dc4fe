import { MAX_LISTED } from "../../../batch/fold.ts";
import { type Chunk, columnOf } from "../../../engine/chunk.ts";
import { Column } from "../../../generated/layout.ts";
import type { Compiled } from "../../../rules/compile.ts";

/** Remembers enough of a batch, in flat memory, to draw its distributions and to name the runs behind any bar. */
export class Ledger {
  /** The first runs with each ending, however late in the batch they came. */
  readonly firstByEnding: { run: number; ticks: number }[][];
  /** For each tally, the chunks that hold its first runs. Which runs they are is found by playing those again. */
  readonly chunksByTally: { firstRun: number; runs: number }[][];

  readonly #sampleSize: number;
  readonly #sampled: Chunk[] = [];
  readonly #runsByTally: number[];

  constructor({ endings, tallied }: Compiled, sampleSize: number) {
    this.firstByEnding = endings.map(() => []);
    this.chunksByTally = tallied.map(() => []);
    this.#runsByTally = tallied.map(() => 0);
    this.#sampleSize = sampleSize;
  }

  add(chunk: Chunk): void {
    const { firstRun, runs, tallies } = chunk;
    if (firstRun < this.#sampleSize) this.#sampled.push(chunk);

    const [endings, ticks] = [columnOf(chunk, Column.Ending), columnOf(chunk, Column.Ticks)];
    for (let row = 0; row < runs; row++) {
      const first = this.firstByEnding[endings[row]];
      if (first.length < MAX_LISTED) first.push({ run: firstRun + row, ticks: ticks[row] });
    }
    for (const [tally, chunks] of this.chunksByTally.entries()) {
      if (tallies[2 * tally] > 0 && this.#runsByTally[tally] < MAX_LISTED) chunks.push({ firstRun, runs });
      this.#runsByTally[tally] += tallies[2 * tally + 1];
    }
  }

  /** One column of the first runs, by run number. There are at most `sampleSize`. */
  column(column: number, runs: number): Float64Array {
    const values = new Float64Array(runs);
    for (const chunk of this.#sampled) {
      if (chunk.firstRun < runs) values.set(columnOf(chunk, column).subarray(0, runs - chunk.firstRun), chunk.firstRun);
    }
    return values;
  }
}
