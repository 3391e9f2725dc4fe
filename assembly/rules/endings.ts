import { NO_ENDING, run } from "../run/state";
import { Silent } from "../run/trace";
import { evaluate } from "./formula";
import { Hook } from "./hooks";
import { program } from "./program";

/** The first entries of `program.endings`. The scenario's own follow in id order. */
export enum Builtin {
  Timeout,
  Draw,
  Error,
}

@unmanaged
export class Ending {
  priority: f64;
  /** Stands for it in the digest. It derives from the id, so adding an ending renumbers no other. */
  code: f64;
  /** Equal for endings with the same winner; 0 for none. */
  winner: i32;
}

let topPriority: f64 = 0;

export function checkEndings<H>(hooks: H): void {
  if (!program.screensEndings) offerEndings();
  else if (hooks.call<Silent>(Hook.MayEnd)) offerEndings();
  if (run.clock < program.maxTicks) return;
  if (run.ending === NO_ENDING) run.ending = Builtin.Timeout;
}

function offerEndings(): void {
  if (program.offerEndings) evaluate(program.offerEndings, 0);
}

/** Takes each ending that holds, in id order. */
export function offerEnding(index: i32): void {
  const offered = program.endings.at(index);
  if (run.ending === NO_ENDING || offered.priority > topPriority) {
    run.ending = index;
    topPriority = offered.priority;
  } else if (offered.priority === topPriority) {
    const sameWinner = offered.winner !== 0 && offered.winner === program.endings.at(run.ending).winner;
    if (!sameWinner) run.ending = Builtin.Draw;
  }
}
