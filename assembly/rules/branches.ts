import { setNonce } from "../random/stream";
import { run } from "../run/state";
import { program } from "./program";

/** From here on the run draws the random numbers of another branch. */
export function takeBranch(branch: u32): void {
  run.branch = branch;
  setNonce(run.index, branch, program.sharedBlocks);
  run.rollsDue = 0;
  run.decksDue = 0;
}
