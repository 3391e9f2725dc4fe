import { clamp } from "../maths";
import { Builtin } from "../rules/endings";
import { run } from "../run/state";
import { record } from "../run/trace";
import { DayTag, endJourney, keepWithinLimits } from "./day";
import { JourneyNote } from "./notes";
import { countBoss } from "./record";
import { journey } from "./state";

/** The chance of winning: a base, what each full pool adds, and what each point of wear takes. */
@unmanaged
export class Boss {
  base: f64;
  health: f64;
  sanity: f64;
  supplies: f64;
  wear: f64;
  min: f64;
  max: f64;
}

export function hasArrived(): bool {
  if (journey.ledger.miles < journey.route.miles) return false;
  return journey.detourDaysLeft === 0 && journey.nextCrossingMile === Infinity;
}

/** @noinline */
export function faceBoss<T>(): void {
  const boss = journey.boss;
  const readiness =
    boss.health * journey.healthShare + boss.sanity * journey.sanityShare + boss.supplies * journey.suppliesShare;
  const chance = clamp(boss.base + readiness - boss.wear * journey.wear, boss.min, boss.max);
  const won = journey.bossStream.rareUniform(0) < chance;
  endJourney(won ? DayTag.Boss | DayTag.BossWin : DayTag.Boss);
  record<T>(JourneyNote.Boss, i32(won), 0, chance, 0);
}

/** A party that has arrived but will see no morning fights that evening. The day keeps its kind and its miles. @noinline */
export function faceBossAtDusk<T>(): bool {
  if (journey.over || !hasArrived()) return false;
  if (run.ending !== Builtin.Timeout && journey.health.value > 0 && journey.sanity.value > 0) return false;
  const kind = journey.dayKind;
  keepWithinLimits<T>();
  faceBoss<T>();
  journey.dayKind = kind;
  countBoss(journey.ledger);
  return true;
}
