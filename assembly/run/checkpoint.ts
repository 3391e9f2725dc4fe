// A choice can come in the middle of any list, and wasm cannot keep a call stack for later. So a tick that has to stop
// at one is abandoned, and played again from a checkpoint with the answers so far. It makes the same draws each time.

/** What is played from a checkpoint. */
export enum Task {
  Start,
  Tick,
  /** The answer to a card or a decision, and the rest of its tick. */
  Answer,
  /** The rest of a tick, from a given deck and decision. */
  Rest,
}

/** How many choices of one tick may be searched, or answered by a person. */
export const MAX_REPLIES: i32 = 10_000;

/** As an answer: whatever the scenario would answer in a batch. */
export const SCRIPTED: i32 = -1;

/** The answer to one choice, and how the run goes on from it. */
@unmanaged
export class Reply {
  /** Which of the task's choices it answers, from 1. */
  ask: i32;
  /** The option's tally, or `SCRIPTED`. */
  option: i32;
  branch: u32;
  played: bool;
  skipsDecisions: bool;
  /** What a search spent on it. */
  rollouts: i32;
  failures: i32;
}

/** A copy of the state block follows it, and then the replies. */
@unmanaged
export class TickCheckpoint {
  task: Task;
  first: i32;
  second: i32;
  isTraced: bool;
  blockBytes: i32;
  replyCount: i32;

  /** The choices met, and the replies used, since the task was last begun. */
  asks: i32;
  replied: i32;
  /** While this is set, notes are ignored: they have been heard before, or belong to a rollout. */
  isMuted: bool;
  /** Of the choice that waits for a person. Its offers follow the replies. */
  offerCount: i32;

  @inline
  get block(): usize {
    return changetype<usize>(this) + usize(CHECKPOINT_HEADER);
  }

  @inline
  reply(index: i32): Reply {
    return changetype<Reply>(this.block + usize(this.blockBytes) + usize(index) * offsetof<Reply>());
  }

  @inline
  get bytes(): i32 {
    return i32(changetype<usize>(this.reply(this.replyCount)) - changetype<usize>(this));
  }
}

export const CHECKPOINT_HEADER: i32 = 40;
