import { run } from "../run/state";
import { deriveNextCrossing } from "./crossings";
import { JourneyCause } from "./notes";
import { journey } from "./state";
import { deriveWeather } from "./weather";

/** From most miles to none. */
export enum DayKind {
  Travel,
  Partial,
  NonTravel,
}

/** What happened on a day, as bits of its record. */
export enum DayTag {
  Rest = 1 << 0,
  Forage = 1 << 1,
  Delay = 1 << 2,
  Breakdown = 1 << 3,
  FieldRepair = 1 << 4,
  Mechanic = 1 << 5,
  Stranded = 1 << 6,
  CrossingPass = 1 << 7,
  CrossingDetour = 1 << 8,
  CrossingTerminal = 1 << 9,
  Bribe = 1 << 10,
  Permit = 1 << 11,
  Detour = 1 << 12,
  StopCap = 1 << 13,
  Boss = 1 << 14,
  BossWin = 1 << 15,
}

export function openDay<T>(day: u64): void {
  if (!journey.weatherStream.holds(day)) fetchDailyWords();
  if (run.isStale) heedParameters<T>();
  journey.dayKind = DayKind.Travel;
  journey.dayTags = 0;
}

/** @noinline */
function heedParameters<T>(): void {
  keepWithinLimits<T>();
  deriveNextCrossing();
  deriveWeather();
}

/** These streams are read every day, so they move in step and one check serves all three. @noinline */
function fetchDailyWords(): void {
  journey.weatherStream.fetch(today());
  journey.travelStream.fetch(today());
  journey.breakdownStream.fetch(today());
}

/** A rule may have lowered a maximum. */
export function keepWithinLimits<T>(): void {
  const party = journey.party;
  journey.health.keepWithin<T>(party.maxHealth, JourneyCause.Limit);
  journey.sanity.keepWithin<T>(party.maxSanity, JourneyCause.Limit);
  journey.supplies.keepWithin<T>(party.maxSupplies, JourneyCause.Limit);
}

/** Phases can only shorten the day. Its kind is settled before any miles are credited. */
export function shortenDay(kind: DayKind, tags: i32): void {
  journey.dayKind = max<i32>(journey.dayKind, kind);
  journey.dayTags |= tags;
}

/** The boss, a crossing that turns the party back, or a repair that cannot be paid. */
export function endJourney(tags: i32): void {
  shortenDay(DayKind.NonTravel, tags);
  journey.over = true;
  journey.inEndgame = 0;
}

/** A full day's travel and nothing else, as most days are. */
export function isUneventful(): bool {
  return (journey.dayKind | journey.dayTags) === 0;
}

export function dayHas(tags: i32): bool {
  return (journey.dayTags & tags) !== 0;
}

/** The day's number from 0: the address of its draws. */
export function today(): u64 {
  return u64(u32(run.clock - 1));
}
