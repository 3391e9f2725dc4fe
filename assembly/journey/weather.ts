import { Numbers } from "../run/list";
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
  const next = journey.weather.next;
  if (today() === 0) return;
  let rest = journey.weatherLuck;
  for (let index = 0; index < next.length; index++) {
    rest -= next.get(index);
    if (rest < 0) {
      if (index !== journey.weatherIndex) record<T>(JourneyNote.Weather, index, 0, 0, 0);
      setWeather(index);
      return;
    }
  }
}

export function setWeather(index: i32): void {
  journey.weatherIndex = index;
  journey.weather = journey.weathers.at(index);
}
