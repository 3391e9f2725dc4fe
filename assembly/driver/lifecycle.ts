import { takeBranch } from "../rules/branches";
import { Builtin } from "../rules/endings";
import { fill } from "../rules/fills";
import { evaluate } from "../rules/formula";
import { Hook } from "../rules/hooks";
import { program } from "../rules/program";
import { runList } from "../rules/requests";
import { STATE_ADDRESS } from "../run/addresses";
import { Task } from "../run/checkpoint";
import { FIRST_LOOKAHEAD_BRANCH, UNSTARTED } from "../run/forks";
import { NO_ENDING, run } from "../run/state";
import { isTraced, Silent } from "../run/trace";
import { hooks } from "./models";
import { answerTraced, isWaiting } from "./play";
import { playTask } from "./tasks";

/** A row is these two, then the metrics in name order, the uncertain inputs and the probes. */
export enum Column {
  Ending,
  Ticks,
  FirstMetric,
}

export function startRun<T>(index: u32): void {
  if (!program.origins) drawInputs(index);
  else if (resumeFork(index)) return;
  if (program.stopsAtChoices) playTask(Task.Start, isTraced<T>());
  else inline.always(beginRun<T>());
}

export function beginRun<T>(): void {
  hooks.call<T>(Hook.Start);
  fill(program.starts);
  runList<T>(program.start, 0);
  if (program.afterStart) evaluate(program.afterStart, 0);
}

/** The origins take turns, and those of one round share a branch, which pairs their draws. False if unstarted. */
function resumeFork(index: u32): bool {
  const origins = program.origins!;
  const origin = origins.at(index % origins.length);
  memory.copy(STATE_ADDRESS, origin.block, origin.bytes);
  takeBranch(FIRST_LOOKAHEAD_BRANCH + index / origins.length);
  if (run.clock === UNSTARTED) {
    run.clock = 0;
    return false;
  }
  run.played = false;
  if (isWaiting()) answerTraced(run.answer);
  return true;
}

/** A run that has its uncertain inputs, and has yet to start. */
export function drawInputs(index: u32): void {
  memory.copy(STATE_ADDRESS, program.template, program.stateBytes);
  run.index = index;
  run.ending = NO_ENDING;
  takeBranch(0);
  fill(program.uncertain);
}

export function finishRun(): void {
  hooks.call<Silent>(Hook.Finish);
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
