import { clamp } from "../rules/maths";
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

/** The miles that today would cover as a full day. */
export function planMiles(): void {
  const travel = journey.travel;
  const jitter = 2 * journey.travelLuck - 1;
  const conditions = journey.pace.speed * journey.weather.speed * (journey.orders.speed * endgameBias());
  const fitness =
    (1 - travel.healthDrag * (1 - journey.healthShare)) * (1 - travel.sanityDrag * (1 - journey.sanityShare));
  const road = (1 - travel.cargoDrag * journey.suppliesShare) * (1 + travel.jitter * jitter);
  journey.dayMpd = clamp(travel.mpdBase * conditions * (fitness * road), travel.mpdMin, travel.mpdMax);
}
