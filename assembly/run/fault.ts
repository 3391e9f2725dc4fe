import { stop } from "./host";
import { run } from "./state";

export enum Fault {
  None,
  NotFinite,
  DivisionByZero,
  BadIndex,
  BadDraw,
  NoSuchRow,
  TooManyEffects,
  TooManyUnits,
  TooManyPasses,
  NotListed,
  TooManyCards,
  TooManyChoices,
  NoRoom,
  Unsolved,
}

/** Past it, a force is `TooManyUnits`. Each unit may take a step of its own, so this bounds a battle's time. */
export const MAX_DISCRETE_STRENGTH: f64 = 10_000_000;

/** Ends the run in `error`, with `run.site` as the cause. */
export function fail(fault: Fault): void {
  run.fault = fault;
  stop();
}

export function failAt(fault: Fault, site: i32, actor: i32): void {
  run.site = site;
  run.actor = actor;
  fail(fault);
}
