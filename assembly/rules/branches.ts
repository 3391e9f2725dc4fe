import { setNonce } from "../random/stream";
import { following } from "../run/list";
import { run } from "../run/state";
import { program } from "./program";

/** From here on the run draws the random numbers of another branch. */
export function takeBranch(branch: u32): void {
  run.branch = branch;
  setNonce(run.index, branch, program.sharedBlocks);
  run.rollsDue = 0;
  run.decksDue = 0;
  const end = program.streams.end;
  for (let stream = program.streams.start; stream !== end; stream = following(stream)) stream.forget();
}
