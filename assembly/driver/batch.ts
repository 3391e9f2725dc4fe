import { FOREVER } from "../maths";
import { windowsGenerated } from "../random/stream";
import { takeBranch } from "../rules/branches";
import { program } from "../rules/program";
import { STATE_ADDRESS } from "../run/addresses";
import { NO_ENDING, run } from "../run/state";
import { Silent } from "../run/trace";
import { Column, finishRun, startRun } from "./lifecycle";
import { playSilently } from "./play";
import { tickUntil } from "./tick";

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
  /** Room for a state block, which holds the start of every run once `hasStart` is set. */
  start: usize;
  hasStart: bool;
}

/** Plays the chunk's remaining runs. After a fault, the host abandons that run, collects it and calls again. */
export function runChunk(chunk: Chunk): void {
  while (chunk.done < chunk.runs) {
    startNext(chunk);
    if (program.stopsAtChoices) playSilently(FOREVER);
    else if (run.ending === NO_ENDING) tickUntil(FOREVER);
    finishRun();
    collectRun(chunk);
  }
}

/** A start that draws nothing is the same in every run, so it is played once. */
function startNext(chunk: Chunk): void {
  const index = chunk.firstRun + chunk.done;
  if (chunk.hasStart) {
    memory.copy(STATE_ADDRESS, chunk.start, program.stateBytes);
    run.index = index;
    takeBranch(0);
    return;
  }
  const windows = windowsGenerated();
  startRun<Silent>(index);
  if (windowsGenerated() !== windows || program.origins || program.stopsAtChoices || run.usedEffects > 0) return;
  memory.copy(chunk.start, STATE_ADDRESS, program.stateBytes);
  chunk.hasStart = true;
}

export function collectRun(chunk: Chunk): void {
  const row = program.row;
  const width = row.length;
  const columnBytes = 8 * chunk.runs;
  let cell = chunk.columns + 8 * chunk.done;
  for (let column = 0; column < width; column++, cell += columnBytes) store<f64>(cell, row.get(column));

  const digestRow = chunk.digestRows + 8 * chunk.done * (1 + program.metricCount);
  store<f64>(digestRow, program.endings.at(run.ending).code);
  // For a few numbers, a loop is quicker than the call that `memory.copy` makes.
  for (let metric = 0, count = program.metricCount; metric < count; metric++)
    store<u64>(digestRow + 8 * metric, load<u64>(row.addressOf(Column.FirstMetric + metric)), 8);

  addTallies(chunk.tallies);
  chunk.done++;
}

/** A tally is whole, so capped at 1 it says whether it occurred. Both totals take one addition. */
function addTallies(totals: usize): void {
  const tallies = program.tallies;
  const end = tallies.addressOf(tallies.length);
  let tally = tallies.addressOf(0);
  if (tally === end) return;
  do {
    const both = f64x2.pmin(v128.load64_splat(tally), f64x2(Infinity, 1));
    v128.store(totals, f64x2.add(v128.load(totals), both));
    totals += 16;
    tally += 8;
  } while (tally < end);
}
