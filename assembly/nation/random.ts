import { uniformOf } from "../random/stream";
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

/** The address of today's random words. */
let today: usize = 0;

export function fetchDraws(): void {
  const first = u64(run.clock) * DRAWS_A_DAY;
  nation.stream.fetch(first);
  today = nation.stream.placeOf(first);
}

export function dailyUniform(draw: i32): f64 {
  return uniformOf(load<u32>(today + 4 * draw));
}
