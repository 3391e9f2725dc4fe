import { Builtin } from "../rules/endings";
import { program } from "../rules/program";
import { following } from "../run/list";
import { run } from "../run/state";
import { journey } from "./state";

/** The metrics that derive from the ledger and the decks' counters once the run has ended. */
@unmanaged
export class Summary {
  daysSurvived: f64;
  mpd: f64;
  travelRatio: f64;
  survived: f64;
  uniqueEncounters: f64;
  uniquePer20Days: f64;
  rotationEvents: f64;
}

export function finishJourney(): void {
  const ledger = journey.ledger;
  const summary = journey.summary;
  const failed = journey.over || journey.health.value === 0 || journey.sanity.value === 0;
  summary.daysSurvived = ledger.days;
  summary.mpd = ledger.miles / ledger.days;
  summary.travelRatio = (ledger.travelDays + ledger.partialTravelDays) / ledger.days;
  summary.survived = f64(ledger.bossReached !== 0 || (run.ending === Builtin.Timeout && !failed));

  const tallies = program.tallies;
  let seen = 0;
  for (let i = 0; i < program.decks.length; i++) {
    const deck = program.decks.at(i);
    summary.rotationEvents += f64(deck.rotations);
    const end = deck.cards.end;
    for (let card = deck.cards.start; card !== end; card = following(card)) seen += i32(tallies.get(card.tally) > 0);
  }
  summary.uniqueEncounters = f64(seen);
  summary.uniquePer20Days = (20 * summary.uniqueEncounters) / ledger.days;
}
