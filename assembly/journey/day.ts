import { run } from "../run/state";
import { journey } from "./state";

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

export function openDay(): void {
  journey.dayKind = DayKind.Travel;
  journey.dayTags = 0;
  journey.healthShare = journey.health.value / journey.party.maxHealth;
  journey.sanityShare = journey.sanity.value / journey.party.maxSanity;
  journey.suppliesShare = journey.supplies.value / journey.party.maxSupplies;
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

export function dayHas(tags: i32): bool {
  return (journey.dayTags & tags) !== 0;
}

/** The day's number from 0: the address of its draws. */
export function today(): u64 {
  return u64(run.moment - 1);
}
