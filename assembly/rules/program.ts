import { SharedBlocks } from "../random/shared-blocks";
import { PROGRAM_ADDRESS } from "../run/addresses";
import { TickCheckpoint } from "../run/checkpoint";
import { Origin } from "../run/forks";
import { List, Numbers } from "../run/list";
import { Deck } from "./cards";
import { Decision } from "./decisions";
import { Chain, Effect } from "./effects";
import { Ending } from "./endings";
import { Fill } from "./fills";
import { Formula } from "./formula";
import { Choosing } from "./players";
import { Scope } from "./scopes";

/** The root of a compiled scenario. It never changes, though much of what it points at is run state. */
@unmanaged
export class Program {
  maxTicks: i32;
  /** A phase is skipped where the scenario has no table for it. */
  hasKinds: bool;
  hasIncidents: bool;
  hasDecks: bool;
  hasDecisions: bool;
  /** True if any incident lists what it will read. */
  prefetches: bool;
  /** True if a player searches, or is a person. */
  stopsAtChoices: bool;
  /** The exact solver sets these: it decides every draw, and wants to hear of the next point where ways may meet. */
  isSolving: bool;
  wantsPoints: bool;

  /** The state block as every run starts it. */
  template: usize;
  stateBytes: i32;
  /** The pool of effects, which directly follows the state block. */
  effects: List<Effect>;
  sharedBlocks: SharedBlocks | null;
  /** Set for a batch whose runs continue from given states. */
  origins: List<Origin> | null;

  uncertain: List<Fill>;
  starts: List<Fill>;
  metrics: List<Fill>;
  probes: List<Fill>;

  start: Formula;
  /** Notes what metrics need of the state that the first tick finds. */
  afterStart: Formula;
  /** A specialised build's whole tick, as a loop. It takes the clock value to stop at in place of an entity. */
  tickLoop: Formula;
  tick: Formula;
  late: Formula;
  /** The world first, then kinds from the outside in. */
  scopes: List<Scope>;
  /** The same again, for those with a tick list. */
  tickingKinds: List<Scope>;
  /** Offers each incident whose roll succeeds, in every scope. Returns the next clock value at which one could. */
  rollIncidents: Formula;
  decks: List<Deck>;
  decisions: List<Decision>;
  /** Both are 0 in a scenario with no players. */
  choosing: Choosing;
  checkpoint: TickCheckpoint;
  /** It first notes what metrics need of the tick. */
  offerEndings: Formula;
  /** True if that formula only tests the model's own endings, so it can wait until the model says that one may hold. */
  screensEndings: bool;
  endings: List<Ending>;

  shares: Chain;
  timedModifiers: Chain;
  requests: Chain;
  delayedStarts: Chain;

  /** How often each incident, card and option has occurred in this run. */
  tallies: Numbers;
  /** The run's results, ordered as in `Column`. */
  row: Numbers;
  metricCount: i32;
}

export const program = changetype<Program>(usize(PROGRAM_ADDRESS));
