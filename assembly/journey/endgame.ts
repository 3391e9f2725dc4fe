import { run } from "../run/state";
import { record } from "../run/trace";
import { DayKind, DayTag } from "./day";
import { JourneyCause, JourneyNote } from "./notes";
import { journey } from "./state";
import { setWear } from "./vehicle";

export enum WearMode {
  None,
  Suppress,
  Shave,
  Reset,
}

@unmanaged
export class Endgame {
  miles: f64;
  bias: f64;
  /** At most `stopCap` full stops in any `stopWindow` days. */
  stopCap: f64;
  stopWindow: f64;
  suppression: f64;
  shave: f64;
  wearMode: WearMode;
}

export function updateEndgame<T>(): void {
  const endgame = journey.endgame;
  if (!endgame) return;
  if (journey.ledger.miles < endgame.miles) return;
  if (journey.inEndgame > 0) return;
  if (journey.over) return;
  journey.inEndgame = 1;
  run.isStale = true;
  record<T>(JourneyNote.Endgame, 0, 0, 0, 0);
}

function graceIs(mode: WearMode): bool {
  return journey.inEndgame !== 0 && journey.endgame!.wearMode === mode;
}

export function endgameBias(): f64 {
  return journey.inEndgame !== 0 ? journey.endgame!.bias : 1;
}

export function breakdownSuppression(): f64 {
  return graceIs(WearMode.Suppress) ? journey.endgame!.suppression : 0;
}

export function shaveWear<T>(): void {
  if (journey.dayKind !== DayKind.Partial) return;
  if (graceIs(WearMode.Shave)) setWear<T>(journey.wear * journey.endgame!.shave, JourneyCause.Grace);
}

export function resetWearOnce<T>(): void {
  if (journey.wearWasReset || !graceIs(WearMode.Reset)) return;
  journey.wearWasReset = true;
  setWear<T>(0, JourneyCause.Grace);
}

/** A stop beyond the cap becomes a partial day. A day that ends the journey has already left the endgame. */
export function capStops(): void {
  if (journey.dayKind !== DayKind.NonTravel) return;
  if (journey.inEndgame === 0) return;
  const endgame = journey.endgame!;
  const earlierDays = (u64(1) << (u64(endgame.stopWindow) - 1)) - 1;
  if (f64(popcnt(journey.recentStops & earlierDays)) >= endgame.stopCap) {
    journey.dayKind = DayKind.Partial;
    journey.dayTags |= DayTag.StopCap;
  }
}
