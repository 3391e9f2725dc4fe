// A batch whose runs continue from given states, each on a branch of its own.
import { STATE_ADDRESS } from "./addresses";
import { takeBranch } from "./lifecycle";
import { answerTraced, isWaiting } from "./play";
import { program } from "./program";
import { run } from "./state";

/** No game is on this branch or a later one, so looking ahead never sees a game's own luck. */
export const FIRST_FORESIGHT: i32 = 1 << 30;

/** A copy of the state block. */
@unmanaged
export class Origin {
  block: usize;
  bytes: i32;
}

/** The origins take turns, and those of one round share a branch, which pairs their luck. */
export function startFork(index: u32): void {
  const origins = program.origins!;
  const origin = origins.at(index % origins.length);
  memory.copy(STATE_ADDRESS, origin.block, origin.bytes);
  takeBranch(FIRST_FORESIGHT + index / origins.length);
  run.played = false;
  if (isWaiting()) answerTraced(run.answer);
}
