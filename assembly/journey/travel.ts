import { clamp } from "../maths";
import { signedUniformOf } from "../random/stream";
import { endgameBias } from "./endgame";
import { journey } from "./state";

@unmanaged
export class Travel {
  mpdBase: f64;
  mpdMin: f64;
  mpdMax: f64;
  partialRatio: f64;
  jitter: f64;
  /** The share of speed lost at no health, at no sanity, and under a full load. */
  healthDrag: f64;
  sanityDrag: f64;
  cargoDrag: f64;
}

export function deriveTravel(): void {
  const speed = journey.pace.speed * journey.weather.speed * journey.orders.speed * endgameBias();
  journey.dailyMiles = journey.travel.mpdBase * speed;
}

/** The miles that today would cover as a full day. */
export function planMiles(day: u64, health: f64, sanity: f64, supplies: f64): f64 {
  const travel = journey.travel;
  const fitness = (1 - travel.healthDrag * (1 - health)) * (1 - travel.sanityDrag * (1 - sanity));
  const cargo = 1 - travel.cargoDrag * supplies;
  const road = 1 + travel.jitter * signedUniformOf(journey.travelStream.fetchedWord(day));
  const mpd = clamp(journey.dailyMiles * fitness * (cargo * road), travel.mpdMin, travel.mpdMax);
  journey.dayMpd = mpd;
  return mpd;
}
