import { NO_LIMIT, setStock } from "../rules/stock";
import { run } from "../run/state";
import { faceBoss, hasArrived } from "./boss";
import { makesCamp, waitOutDelay } from "./camp";
import { cross } from "./crossings";
import { DayKind, isUneventful, openDay, shortenDay, today } from "./day";
import { capStops, shaveWear, updateEndgame } from "./endgame";
import { recordDay } from "./record";
import { repair } from "./repairs";
import { journey } from "./state";
import { chooseDiet, choosePace } from "./strategy";
import { deriveTravel, planMiles } from "./travel";
import { deriveUpkeep, payUpkeep } from "./upkeep";
import { addWear, deriveStrain, rollBreakdown } from "./vehicle";
import { changeWeather } from "./weather";

export function startJourney(): void {
  run.isStale = true;
  const party = journey.party;
  setStock(journey.health, party.health, party.maxHealth);
  setStock(journey.sanity, party.sanity, party.maxSanity);
  setStock(journey.supplies, party.supplies, party.maxSupplies);
  setStock(journey.cash, party.cash, NO_LIMIT);
  setStock(journey.spares, party.spares, NO_LIMIT);
  setStock(journey.permits, party.permits, NO_LIMIT);
}

/**
 * One day. Orders and encounters follow it, as the shared incidents and cards. Its phases hand on their figures as values,
 * since each trip through memory would lengthen the chain that the whole day waits on.
 * @noinline
 */
export function tickJourney<T>(): void {
  const day = today();
  openDay<T>(day);
  changeWeather<T>(day);
  updateEndgame<T>();
  const health = journey.healthShare;
  const sanity = journey.sanityShare;
  const supplies = journey.suppliesShare;
  choosePace(health, sanity);
  chooseDiet(supplies);
  if (run.isStale) deriveConditions();
  const mpd = planMiles(day, health, sanity, supplies);

  // A run outlasts its journey only if the scenario has dropped the ending that should have held.
  if (journey.over) shortenDay(DayKind.NonTravel, 0);
  else if (hasArrived()) faceBoss<T>();
  else if (journey.broken) repair<T>();
  else if (journey.delay >= 1) waitOutDelay<T>();
  else if (!inline.always(makesCamp<T>(health, sanity, supplies))) inline.always(setOut<T>(day, mpd));

  // With its kind and tags as constants, the usual day compiles to a few sums.
  if (isUneventful()) {
    inline.always(recordDay<T>(DayKind.Travel, 0, mpd));
    inline.always(payUpkeep<T>(DayKind.Travel, 0));
  } else {
    closeEventfulDay<T>();
  }
}

/** @noinline */
function closeEventfulDay<T>(): void {
  capStops();
  recordDay<T>(journey.dayKind, journey.dayTags, journey.dayMpd);
  if (journey.over) return;
  shaveWear<T>();
  payUpkeep<T>(journey.dayKind, journey.dayTags);
}

/** Most days are like the one before, so what they share is worked out only when something changes. */
function deriveConditions(): void {
  run.isStale = false;
  journey.pace = journey.paces.at(journey.paceIndex);
  deriveTravel();
  deriveStrain();
  deriveUpkeep();
}

function setOut<T>(day: u64, mpd: f64): void {
  rollBreakdown<T>(day, addWear<T>());
  if (journey.broken) repair<T>();
  else cross<T>(mpd);
}

/** False unless one of the model's own endings could hold. */
export function mayEnd(): bool {
  return bool(i32(journey.over) | i32(journey.health.value * journey.sanity.value <= 0));
}
