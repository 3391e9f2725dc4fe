// How the endings of two scenarios fall together, run by run.
import type { PairedCounts } from "../stats/intervals.ts";
import { MAX_LISTED } from "./fold.ts";

/** The runs that ended one way in A and another in B. */
export interface Flip {
  from: string;
  to: string;
  count: number;
  /** The first 200 of them. */
  runs: number[];
}

export class EndingPairs {
  readonly #a: readonly string[];
  readonly #b: readonly string[];
  /** Only the pairs that have occurred, since a scenario may have many endings. */
  readonly #cells = new Map<number, Flip>();

  constructor(a: readonly string[], b: readonly string[]) {
    this.#a = a;
    this.#b = b;
  }

  addAll(firstRun: number, as: Float64Array, bs: Float64Array): void {
    for (let row = 0; row < as.length; row++) {
      const key = (as[row] * this.#b.length + bs[row]) | 0;
      let cell = this.#cells.get(key);
      if (!cell) {
        cell = { from: this.#a[as[row]], to: this.#b[bs[row]], count: 0, runs: [] };
        this.#cells.set(key, cell);
      }
      if (cell.count++ < MAX_LISTED) cell.runs.push(firstRun + row);
    }
  }

  /** With B first, so that the difference is B less A. */
  countsOf(ending: string): PairedCounts {
    const counts = { both: 0, firstOnly: 0, secondOnly: 0, neither: 0 };
    for (const { from, to, count } of this.#cells.values()) {
      if (to === ending) counts[from === ending ? "both" : "firstOnly"] += count;
      else counts[from === ending ? "secondOnly" : "neither"] += count;
    }
    return counts;
  }

  /** The commonest first. */
  flips(): Flip[] {
    return [...this.#cells.values()].filter(({ from, to }) => from !== to).sort((x, y) => y.count - x.count);
  }
}
