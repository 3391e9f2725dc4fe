import { finishModel, startModel } from "../models";
import { Builtin } from "../rules/endings";
import { fill } from "../rules/fills";
import { runList } from "../rules/requests";
import { STATE_ADDRESS } from "./addresses";
import { resumeFork } from "./forks";
import { following } from "./list";
import { program } from "./program";
import { NO_ENDING, run } from "./state";

/** A row is these two, then the metrics in name order, the uncertain inputs and the probes. */
export enum Column {
  Ending,
  Ticks,
  FirstMetric,
}

export function startRun<T>(index: u32): void {
  if (!program.origins) drawInputs(index);
  else if (resumeFork(index)) return;
  startModel();
  fill(program.starts);
  runList<T>(program.start, 0);
}

/** A run that has its uncertain inputs, and has yet to start. */
export function drawInputs(index: u32): void {
  memory.copy(STATE_ADDRESS, program.template, program.stateBytes);
  run.index = index;
  run.ending = NO_ENDING;
  takeBranch(0);
  fill(program.uncertain);
}

/** From here on the run draws the luck of another branch. */
export function takeBranch(branch: u32): void {
  run.branch = branch;
  run.rollsDue = 0;
  const end = program.streams.end;
  for (let stream = program.streams.start; stream !== end; stream = following(stream)) stream.forget();
}

export function finishRun(): void {
  finishModel();
  fill(program.metrics);
  closeRow();
}

/** Completes the row of a run that a fault stopped, even one raised by a metric. */
export function abandonRun(): void {
  run.ending = Builtin.Error;
  for (let i = 0; i < program.metricCount; i++) program.row.set(Column.FirstMetric + i, NaN);
  closeRow();
}

function closeRow(): void {
  const row = program.row;
  row.set(Column.Ending, run.ending);
  row.set(Column.Ticks, run.ticks);
  fill(program.probes);
  // The digest needs one zero. It has one NaN already: a missing value is always the literal.
  for (let column = 0; column < row.length; column++) {
    const bits = load<u64>(row.addressOf(column));
    store<u64>(row.addressOf(column), select<u64>(bits, 0, bits << 1 !== 0));
  }
}
