import { lesser } from "../maths";
import { run } from "../run/state";
import { journey } from "./state";

/** The player, as thresholds. Health, sanity and supplies are shares of their maximum. */
@unmanaged
export class Strategy {
  heatedAbove: f64;
  blitzAbove: f64;
  steadyAboveWear: f64;
  meagreBelow: f64;
  heartyAbove: f64;
  restBelowHealth: f64;
  restBelowSanity: f64;
  forageBelow: f64;
  bribeReserve: f64;
  mechanicFromWear: f64;
}

export enum PaceId {
  Steady,
  Heated,
  Blitz,
}

@unmanaged
export class Pace {
  speed: f64;
  wear: f64;
  supplies: f64;
  sanity: f64;
}

export enum DietId {
  Normal,
  Meagre,
  Hearty,
}

@unmanaged
export class Diet {
  supplies: f64;
  sanity: f64;
}

export function choosePace(health: f64, sanity: f64): void {
  const strategy = journey.strategy;
  const condition = lesser(health, sanity);
  let pace = PaceId.Steady;
  if (journey.wear <= strategy.steadyAboveWear) {
    if (condition > strategy.blitzAbove) pace = PaceId.Blitz;
    else if (condition > strategy.heatedAbove) pace = PaceId.Heated;
  }
  if (pace === journey.paceIndex) return;
  run.isStale = true;
  journey.paceIndex = pace;
}

export function chooseDiet(share: f64): void {
  const strategy = journey.strategy;
  let diet = DietId.Normal;
  if (share < strategy.meagreBelow) diet = DietId.Meagre;
  else if (share > strategy.heartyAbove) diet = DietId.Hearty;
  if (diet === journey.dietIndex) return;
  run.isStale = true;
  journey.dietIndex = diet;
}
