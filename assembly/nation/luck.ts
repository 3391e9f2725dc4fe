import { run } from "../run/state";
import { nation } from "./state";

/** A day's draws. Each indicator has its own, from `Noise` on. */
export enum DailyDraw {
  Cycle,
  Revolution,
  Coup,
  Noise,
}

/** It divides a stream's window, so one fetch serves a whole day. */
const DRAWS_A_DAY: u64 = 16;

export function fetchDraws(): void {
  nation.stream.fetch(u64(run.moment) * DRAWS_A_DAY);
}

export function drawn(draw: i32): f64 {
  return nation.stream.fetchedUniform(u64(run.moment) * DRAWS_A_DAY + draw);
}
