import { Column, finishRun, startRun } from "./lifecycle";
import { program } from "./program";
import { NO_ENDING, run } from "./state";
import { tick } from "./tick";
import { Silent } from "./trace";

/** Consecutive runs and the buffers for their results. */
@unmanaged
export class Chunk {
  firstRun: u32;
  runs: i32;
  done: i32;
  /** One column after another, each `runs` long. */
  columns: usize;
  /** Row after row, as the digest hashes them: the ending's code, then the metrics. */
  digestRows: usize;
  /** For each tally, its total and the number of runs in which it occurred. */
  tallies: usize;
}

/** Plays the chunk's remaining runs. After a fault, the host abandons that run, collects it and calls again. */
export function runChunk(chunk: Chunk): void {
  while (chunk.done < chunk.runs) {
    startRun<Silent>(chunk.firstRun + chunk.done);
    while (run.ending === NO_ENDING) tick<Silent>();
    finishRun();
    collectRun(chunk);
  }
}

export function collectRun(chunk: Chunk): void {
  const row = program.row;
  for (let column = 0; column < row.length; column++) {
    store<f64>(chunk.columns + 8 * (column * chunk.runs + chunk.done), row.get(column));
  }

  const digestRow = chunk.digestRows + 8 * chunk.done * (1 + program.metricCount);
  store<f64>(digestRow, program.endings.at(run.ending).code);
  for (let metric = 0; metric < program.metricCount; metric++) {
    store<f64>(digestRow + 8 * (1 + metric), row.get(Column.FirstMetric + metric));
  }

  const tallies = program.tallies;
  for (let i = 0; i < tallies.length; i++) {
    const totals = chunk.tallies + 16 * i;
    store<f64>(totals, load<f64>(totals) + tallies.get(i));
    store<f64>(totals + 8, load<f64>(totals + 8) + f64(tallies.get(i) > 0));
  }
  chunk.done++;
}
