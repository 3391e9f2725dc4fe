import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { atOnce, type Steps } from "../common/slices.ts";
import { addFault, type Chunk, columnOf } from "../engine/chunk.ts";
import { Builtin, Column } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { Sample } from "../stats/sample.ts";

export interface Example {
  run: number;
  ticks: number;
  ending: string;
}

/** A list of runs stops at this many. */
export const MAX_LISTED = 200;

const SAMPLE_RUNS = 100_000;
/** A scenario with hundreds of columns keeps fewer runs of each. */
const SAMPLE_VALUES = 20_000_000;
/** Percentiles are exact for as long as all of a batch's values number no more than this. */
const EXACT_VALUES = 100_000_000;
/** Columns fill up at different runs, since sorting them all in one chunk would stall a page. */
const [STAGGER_RUNS, STAGGERS] = [2048, 16];

/** How many of a batch's runs to keep, at `width` values each. */
export function sampleSizeOf(runs: number, width: number): number {
  return Math.min(runs, SAMPLE_RUNS, Math.ceil(SAMPLE_VALUES / width));
}

/** The values of each group, in their own order. */
function groupBy(groups: Float64Array, values: Float64Array, groupCount: number): Float64Array[] {
  const ends = new Int32Array(groupCount + 1);
  for (let row = 0; row < groups.length; row++) ends[groups[row] + 1]++;
  for (let group = 1; group < groupCount; group++) ends[group] += ends[group - 1];
  // Each group's end now stands at its start, and moves on as the group fills.
  const sorted = new Float64Array(values.length);
  for (let row = 0; row < groups.length; row++) sorted[ends[groups[row]]++] = values[row];
  return Array.from({ length: groupCount }, (_, group) => sorted.subarray(ends[group - 1] ?? 0, ends[group]));
}

function zeroMissing(values: Float64Array): void {
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) values[row] = 0;
}

/** Folds a batch's chunks, in run order, in flat memory. */
export class Fold {
  runs = 0;
  /** How many of the first runs are kept side by side. */
  readonly sampleSize: number;
  /** By column. The ending and the ticks are folded into `ticksByEnding` instead. */
  readonly samples: Sample[];
  readonly ticksByEnding: Sample[];
  readonly tallies: Float64Array;
  readonly faults: Chunk["faults"] = [];
  shortest: Example | undefined;
  longest: Example | undefined;

  readonly #compiled: Compiled;
  readonly #digest = sha256.create();
  /** The first runs of those columns whose values are wanted side by side. */
  readonly #firstRuns = new Map<number, Float64Array>();
  /** In a sum a missing value is 0, so that the number of runs that have one counts toward its spread. */
  readonly #summed: ReadonlySet<number>;

  constructor(compiled: Compiled, runs: number) {
    const { width, firstProbe } = compiled.columns;
    this.#compiled = compiled;
    // A probe is kept twice: in its sample, and in run order.
    this.sampleSize = sampleSizeOf(runs, 2 * width - firstProbe);
    const exact = Math.min(SAMPLE_RUNS, Math.ceil(EXACT_VALUES / width));
    this.samples = Array.from(
      { length: width },
      (_, column) => new Sample(exact + STAGGER_RUNS * (column % STAGGERS), runs),
    );
    this.ticksByEnding = compiled.endings.map(() => new Sample(SAMPLE_RUNS));
    const summed = compiled.gates.flatMap(({ aggregates }) => aggregates.filter(({ type }) => type === "sum"));
    this.#summed = new Set(summed.map(({ probe }) => firstProbe + probe));
    this.tallies = new Float64Array(2 * compiled.tallied.length);
    for (let column = 0; column < width; column++) {
      if (column < Column.FirstMetric || column >= firstProbe)
        this.#firstRuns.set(column, new Float64Array(this.sampleSize));
    }
  }

  add(chunk: Chunk): void {
    atOnce(this.adding(chunk));
  }

  /** A column that fills up is sorted, which takes a while. Nothing may be read until the last step. */
  *adding(chunk: Chunk): Steps {
    this.#digest.update(chunk.leaves);
    for (const column of this.#summed) zeroMissing(columnOf(chunk, column));
    for (let column = Column.FirstMetric; column < this.samples.length; column++) {
      this.samples[column].addAll(columnOf(chunk, column));
      yield;
    }
    for (let index = 0; index < chunk.tallies.length; index++) this.tallies[index] += chunk.tallies[index];
    for (const fault of chunk.faults) addFault(this.faults, fault, fault.count);
    if (chunk.firstRun < this.sampleSize) {
      for (const [column, kept] of this.#firstRuns)
        kept.set(columnOf(chunk, column).subarray(0, this.sampleSize - chunk.firstRun), chunk.firstRun);
    }

    const [endings, ticks] = [columnOf(chunk, Column.Ending), columnOf(chunk, Column.Ticks)];
    const lengths = groupBy(endings, ticks, this.ticksByEnding.length);
    for (const [ending, sample] of this.ticksByEnding.entries()) sample.addAll(lengths[ending]);
    this.#keepExtremes(chunk.firstRun, endings, ticks);
    this.runs += chunk.runs;
  }

  #keepExtremes(firstRun: number, endings: Float64Array, ticks: Float64Array): void {
    const example = (row: number): Example => ({
      run: firstRun + row,
      ticks: ticks[row],
      ending: this.#compiled.endings[endings[row]],
    });
    let least = this.shortest?.ticks ?? Infinity;
    let most = this.longest?.ticks ?? -Infinity;
    for (let row = 0; row < ticks.length; row++) {
      if ((ticks[row] >= least && ticks[row] <= most) || endings[row] === Builtin.Error) continue;
      least = Math.min(least, ticks[row]);
      most = Math.max(most, ticks[row]);
      if (!this.shortest || ticks[row] < this.shortest.ticks) this.shortest = example(row);
      if (!this.longest || ticks[row] > this.longest.ticks) this.longest = example(row);
    }
  }

  /** The ending, the ticks or a probe of the first `sampleSize` runs, or of those folded so far. */
  firstRuns(column: number): Float64Array {
    return (this.#firstRuns.get(column) as Float64Array).subarray(0, this.runs);
  }

  /** Whether luck can move a column's value, even if it has not yet. */
  isRandom(column: number): boolean {
    return this.#compiled.isRandom(column);
  }

  /** How many runs have had each ending. */
  get endingCounts(): number[] {
    return this.ticksByEnding.map(({ moments }) => moments.n);
  }

  get digest(): string {
    return bytesToHex(this.#digest.clone().digest());
  }
}
