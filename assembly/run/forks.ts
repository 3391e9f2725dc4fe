// A batch whose runs continue from given states, each on a branch of its own.

/** No game is on this branch or a later one, so looking ahead never sees a game's own draws. */
export const FIRST_LOOKAHEAD_BRANCH: i32 = 1 << 30;

/** The runs that a large deck's report plays for itself are on this branch, and their forks on those after it. */
export const FIRST_TRIAL_BRANCH: i32 = 0x70000000;

/** A search's rollouts have the branches from here on. */
export const FIRST_SEARCH_BRANCH: u32 = 0x80000000;

/** As a block's `clock`: its run has only drawn its inputs, so each fork starts it with draws of its own. */
export const UNSTARTED: i32 = -1;

/** A copy of the state block. */
@unmanaged
export class Origin {
  block: usize;
  bytes: i32;
}
