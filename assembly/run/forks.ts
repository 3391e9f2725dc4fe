// A batch whose runs continue from given states, each on a branch of its own.
import { STATE_ADDRESS } from "./addresses";
import { takeBranch } from "./lifecycle";
import { answerTraced, isWaiting } from "./play";
import { program } from "./program";
import { run } from "./state";

/** No game is on this branch or a later one, so looking ahead never sees a game's own luck. */
export const FIRST_FORESIGHT: i32 = 1 << 30;

/** As a block's `moment`: its run has only drawn its inputs, so each fork starts it on its own luck. */
export const UNSTARTED: i32 = -1;

/** A copy of the state block. */
@unmanaged
export class Origin {
  block: usize;
  bytes: i32;
}

/** The origins take turns, and those of one round share a branch, which pairs their luck. False if unstarted. */
export function resumeFork(index: u32): bool {
  const origins = program.origins!;
  const origin = origins.at(index % origins.length);
  memory.copy(STATE_ADDRESS, origin.block, origin.bytes);
  takeBranch(FIRST_FORESIGHT + index / origins.length);
  if (run.moment === UNSTARTED) {
    run.moment = 0;
    return false;
  }
  run.played = false;
  if (isWaiting()) answerTraced(run.answer);
  return true;
}
