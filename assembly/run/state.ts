import { STATE_ADDRESS } from "./addresses";
import { Fault } from "./fault";

export const NO_ENDING: i32 = -1;

@unmanaged
export class Run {
  /** `tick` and `ticks`, as formulas read them. */
  tick: f64;
  ticks: f64;
  /** For durations and draws: 0 while the run starts, then t + 1 during tick t. */
  clock: i32;

  /** The nonce of every stream. Branch 0 is the real run; each fork takes another. */
  index: u32;
  branch: u32;

  ending: i32;
  fault: Fault;
  /** The formula now acting and the entity it acts for: the cause of an effect, a change or a fault. */
  site: i32;
  actor: i32;

  /** The first clock value at which an incident may need more than its roll. */
  incidentsDue: i32;
  /** The first at which a roll could succeed, unless a chance or the branch changes. */
  rollsDue: i32;
  /** Likewise for a deck. */
  decksDue: i32;

  /** The first at which a share is paid or a modifier expires, and the first for the latter alone. */
  timedDue: i32;
  expiryDue: i32;
  /** The `turn` of the next timed effect. */
  turns: i32;

  /** Set when a parameter changes. A model clears it once it has derived its figures again. */
  isStale: bool;

  /** The first free `Effect`. Like `holder` and `waiting`, it is the address of one of the rules' records, or 0. */
  freeEffects: usize;
  usedEffects: i32;
  /** The `Occurrence` of the incident whose `while_active` list is running. */
  holder: usize;

  /** In play a person answers, so a tick can stop at the card `waiting` and resume at `nextDeck`. */
  played: bool;
  waiting: usize;
  nextDeck: i32;
  /** The uniform by which the deck would pick a random answer to it. */
  answerUniform: f64;
  /** It can also stop at a decision. This is the index of the one after it, or 0. */
  nextDecision: i32;
  /** For whichever waits: an option's index or an `Answer`. */
  answer: i32;
  /** A projection leaves every later decision's numbers as they stand. */
  skipsDecisions: bool;
  /** The `Player` at whose choice the run has stopped, and whether for a person rather than a search. */
  asksPerson: bool;
  asking: usize;
  /** The size of the checkpoint that then follows the effects in use. */
  checkpointBytes: i32;
}

export const run = changetype<Run>(usize(STATE_ADDRESS));
