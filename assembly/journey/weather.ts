import { Numbers } from "../run/list";
import { run } from "../run/state";
import { record } from "../run/trace";
import { today } from "./day";
import { JourneyNote } from "./notes";
import { journey } from "./state";

@unmanaged
export class Weather {
  speed: f64;
  wear: f64;
  supplies: f64;
  sanity: f64;
  /** Health lost each day. */
  exposure: f64;
  /** The daily chance of turning into each weather. What is left over is the chance of staying. */
  next: Numbers;
}

/** One step of the Markov chain. The first day keeps the route's starting weather. */
export function changeWeather<T>(): void {
  let rest = journey.weatherStream.fetchedUniform(today());
  if (rest > (run.isStale ? 1 : journey.changeChance)) return;
  if (today() === 0) return;

  const next = journey.weather.next;
  for (let index = 0; index < next.length; index++) {
    rest -= next.get(index);
    if (rest < 0) {
      if (index !== journey.weatherIndex) record<T>(JourneyNote.Weather, index, 0, 0, 0);
      journey.weatherIndex = index;
      run.isStale = true;
      return;
    }
  }
}

export function deriveWeather(): void {
  journey.weather = journey.weathers.at(journey.weatherIndex);
  const next = journey.weather.next;
  let chance: f64 = 0;
  for (let index = 0; index < next.length; index++) chance += next.get(index);
  journey.changeChance = chance;
}
