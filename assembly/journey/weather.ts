import { uniformOf, wordsUpTo } from "../random/stream";
import { Numbers } from "../run/list";
import { run } from "../run/state";
import { record } from "../run/trace";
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
export function changeWeather<T>(day: u64): void {
  const word = journey.weatherStream.fetchedWord(day);
  if (u64(word) >= journey.firstCalmWord) return;
  if (day !== 0) stepWeather<T>(uniformOf(word));
}

/** @noinline */
function stepWeather<T>(u: f64): void {
  const next = journey.weather.next;
  const count = next.length;
  let rest = u;
  let index = 0;
  // Counting the weathers that the draw passes over leaves no branch to mispredict.
  let passed = 0;
  do {
    rest -= next.get(index);
    passed += i32(rest >= 0);
  } while (++index < count);
  if (passed === count) return;
  if (passed !== journey.weatherIndex) record<T>(JourneyNote.Weather, passed, 0, 0, 0);
  journey.weatherIndex = passed;
  run.isStale = true;
  deriveWeather();
}

export function deriveWeather(): void {
  journey.weather = journey.weathers.at(journey.weatherIndex);
  const next = journey.weather.next;
  let chance: f64 = 0;
  for (let index = 0, count = next.length; index < count; index++) chance += next.get(index);
  journey.firstCalmWord = wordsUpTo(chance);
}
