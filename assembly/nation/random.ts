import { uniformOf, WORD_SCALE } from "../random/stream";
import { run } from "../run/state";
import { both, plus, times } from "./pairs";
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

/** The uniforms of this draw and the next, less a half. No step rounds. */
export function dailyShocks(draw: i32): v128 {
  const words = f64x2.convert_low_i32x4_u(v128.load64_zero(today + 4 * draw));
  return plus(times(words, both(WORD_SCALE)), both(WORD_SCALE / 2 - 0.5));
}
