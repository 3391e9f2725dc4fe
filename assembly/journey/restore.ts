import { run } from "../run/state";
import { journey } from "./state";

/** For a run that has been given a save's values. False if its days do not add up. */
export function restoreJourney(): bool {
  journey.weather = journey.weathers.at(journey.weatherIndex);
  if (!journey.endgame) journey.inEndgame = 0;
  run.isStale = true;
  return journey.ledger.days === f64(run.clock);
}
