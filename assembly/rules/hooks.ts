/** The points at which a model acts, in the order of a run. Its `hooks.ts` handles those that it needs. */
export enum Hook {
  Start,
  /** Its own phases, before the scenario's statements. */
  Tick,
  /** Returns true if those phases include the incidents. */
  RunsIncidents,
  /** Sets the factor of each category of cards, just before a deck is weighed. */
  WeighCards,
  /** `index` is the card's category, or -1. */
  CardPlayed,
  /** `index` is the decision's. */
  DecisionMade,
  /** Just before the endings. */
  Settle,
  /** Returns true if one of the model's own endings could hold. Only a model that `screensEndings` is asked. */
  MayEnd,
  /** An ending holds. Returns true if the model has acted on that, so that the endings must be judged again. */
  Ending,
  /** Before the metrics are read. */
  Finish,
  /** A statement writes to state that the model keeps consistent. `index` is the model's own code for the field. */
  Write,
  /** Works out again what a save leaves out. Returns true if the saved values contradict each other. */
  Restore,
}
