// The phases that a world's compiled tick loop leaves to the core.
import { startDelayed } from "../rules/incidents";
import { drainRequests } from "../rules/requests";
import { applyTimedEffects } from "../rules/timed";
import { Silent } from "../run/trace";
import { finishTick } from "./tick";

export function applyTimedSilently(): void {
  applyTimedEffects<Silent>();
}

export function drainSilently(): void {
  inline.always(drainRequests<Silent>(0));
}

export function startDelayedSilently(): void {
  startDelayed<Silent>();
}

export function finishTickSilently(): void {
  inline.always(finishTick<Silent>(0, 0));
}
