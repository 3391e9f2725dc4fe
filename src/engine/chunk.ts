import { sha256 } from "#hashing";
import * as layout from "../generated/layout.ts";
import type { Instance, RunFault } from "./instance.ts";

/** The digest hashes runs in leaves of this many, so a chunk starts at a multiple of it. */
export const LEAF_RUNS = 64;
export const HASH_BYTES = 32;

/** The results of consecutive runs. */
export interface Chunk {
  firstRun: number;
  runs: number;
  /** One column after another. */
  columns: Float64Array<ArrayBuffer>;
  /** The SHA-256 of each leaf. */
  leaves: Uint8Array<ArrayBuffer>;
  /** For each tally, its total and the number of runs in which it occurred. */
  tallies: Float64Array<ArrayBuffer>;
  /** The first run to fail in each way, and how many did. */
  faults: (RunFault & { count: number })[];
  milliseconds: number;
  /** True if a specialised build gave up on it, and the general one played it again. */
  isReplayed?: boolean;
}

/** Finished runs, which need not be a batch's. */
export type Rows = Pick<Chunk, "runs" | "columns" | "faults">;

export function columnOf(chunk: Rows, column: number): Float64Array {
  return chunk.columns.subarray(column * chunk.runs, (column + 1) * chunk.runs);
}

export function addFault(faults: Chunk["faults"], fault: RunFault, count: number): void {
  const known = faults.find(
    (other) => other.site === fault.site && other.fault === fault.fault && other.inRollout === fault.inRollout,
  );
  if (known) known.count += count;
  else faults.push({ ...fault, count });
}

/** Lent columns lie in the instance's memory, and last only until it plays again. */
export function playChunk(instance: Instance, firstRun: number, runs: number, lendsColumns = false): Chunk {
  const started = performance.now();
  const { width, metricCount, tallyCount } = instance.job;
  const rowBytes = 8 * (1 + metricCount);
  const [talliesBytes, columnsBytes] = [16 * tallyCount, 8 * width * runs];
  const startBytes = instance.programField("stateBytes");
  const header = instance.reserve(layout.Chunk.size + startBytes + talliesBytes + columnsBytes + rowBytes * runs);
  const start = header + layout.Chunk.size;
  const tallies = start + startBytes;
  const columns = tallies + talliesBytes;
  const digestRows = columns + columnsBytes;

  const { view, core } = instance;
  const memory = new Uint8Array(view.buffer as ArrayBuffer);
  memory.fill(0, header, columns);
  for (const [name, value] of Object.entries({ firstRun, runs, columns, digestRows, tallies, start })) {
    view.setInt32(header + layout.Chunk.fields[name as keyof typeof layout.Chunk.fields].offset, value, true);
  }

  const faults: Chunk["faults"] = [];
  instance.onRolloutFault = (fault) => addFault(faults, fault, 1);
  const play = (): void => core.runChunk(header);
  for (let fault = instance.attempt(play); fault; fault = instance.attempt(play)) {
    addFault(faults, fault, 1);
    core.collectRun(header);
  }

  const leaves = new Uint8Array(HASH_BYTES * Math.ceil(runs / LEAF_RUNS));
  for (let first = 0; first < runs; first += LEAF_RUNS) {
    const rows = memory.subarray(
      digestRows + first * rowBytes,
      digestRows + Math.min(first + LEAF_RUNS, runs) * rowBytes,
    );
    leaves.set(sha256(rows), (HASH_BYTES * first) / LEAF_RUNS);
  }
  const values = new Float64Array(memory.buffer, columns, width * runs);
  return {
    firstRun,
    runs,
    columns: lendsColumns ? values : values.slice(),
    leaves,
    tallies: new Float64Array(memory.buffer.slice(tallies, columns)),
    faults,
    milliseconds: performance.now() - started,
  };
}
