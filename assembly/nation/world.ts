import { change } from "../run/trace";
import { NationCause } from "./notes";
import { DailyDraw, dailyUniform } from "./random";
import { Accounts, nation } from "./state";

@unmanaged
export class World {
  days: f64;
  shocks: f64;
}

/** A uniform has a variance of 1/12, so steps of this size give the cycle a standard deviation of `shocks`. */
export function moveCycle<T>(): void {
  const world = nation.world;
  const accounts = nation.accounts;
  const shock = world.shocks * sqrt(24 / world.days) * (dailyUniform(DailyDraw.Cycle) - 0.5);
  const cycle = accounts.cycle - accounts.cycle / world.days + shock;
  change<T>(changetype<usize>(accounts) + offsetof<Accounts>("cycle"), cycle, NationCause.World);
  nation.pressures.cycle = cycle;
}
