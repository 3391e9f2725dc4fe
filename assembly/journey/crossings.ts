import { lesser } from "../maths";
import { Stream } from "../random/stream";
import { following } from "../run/list";
import { record } from "../run/trace";
import { DayKind, DayTag, endJourney, shortenDay } from "./day";
import { JourneyCause, JourneyNote } from "./notes";
import { journey } from "./state";

/** The odds at every crossing. The rest is the chance of a pass. */
@unmanaged
export class Crossing {
  detour: f64;
  terminal: f64;
  detourMin: f64;
  detourMax: f64;
  detourKind: DayKind;
}

/** One crossing of the route. Its stream is read once, so variants share its draw whichever day they arrive. */
@unmanaged
export class Checkpoint {
  mile: f64;
  /** Multiplies the terminal chance here. */
  risk: f64;
  stream: Stream;
  takesPermit: bool;
  cleared: bool;
}

@unmanaged
export class Bribe {
  cost: f64;
  /** The shares of each chance that a first bribe turns into a pass. */
  terminalCut: f64;
  detourCut: f64;
  diminishing: f64;
}

/** Of the nearest checkpoint of the route that is not yet cleared. */
export function deriveNextCrossing(): void {
  const end = journey.checkpoints.end;
  let nearest = Infinity;
  for (let checkpoint = journey.checkpoints.start; checkpoint !== end; checkpoint = following(checkpoint)) {
    if (!checkpoint.cleared) nearest = lesser(nearest, checkpoint.mile);
  }
  journey.nextCrossingMile = nearest > journey.route.miles ? Infinity : nearest;
}

function nextCheckpoint(): i32 {
  const checkpoints = journey.checkpoints;
  let index = 0;
  while (checkpoints.at(index).cleared || checkpoints.at(index).mile !== journey.nextCrossingMile) index++;
  return index;
}

export function cross<T>(mpd: f64): void {
  if (journey.ledger.miles + mpd >= journey.nextCrossingMile) {
    if (journey.detourDaysLeft === 0) resolveCrossing<T>();
  }
  if (journey.detourDaysLeft > 0) {
    journey.detourDaysLeft--;
    shortenDay(journey.crossing.detourKind, DayTag.Detour);
  }
}

/** One draw falls in the pass, detour or terminal band; its place in the detour band gives the days. @noinline */
function resolveCrossing<T>(): void {
  const index = nextCheckpoint();
  const odds = journey.crossing;
  const checkpoint = journey.checkpoints.at(index);
  let terminal = min(odds.terminal * checkpoint.risk, 1);
  let detour = min(odds.detour, 1 - terminal);

  const bribe = journey.bribe;
  if (bribe && journey.cash.value >= bribe.cost + journey.strategy.bribeReserve) {
    const strength = 1 / (1 + bribe.diminishing * journey.ledger.bribeAttempts);
    terminal *= 1 - bribe.terminalCut * strength;
    detour *= 1 - bribe.detourCut * strength;
    journey.cash.drain<T>(bribe.cost, JourneyCause.Bribe);
    journey.dayTags |= DayTag.Bribe;
  }
  if (checkpoint.takesPermit && journey.permits.value > 0) {
    detour = terminal < 1 ? detour / (1 - terminal) : 0;
    terminal = 0;
    journey.permits.drain<T>(1, JourneyCause.Permit);
    journey.dayTags |= DayTag.Permit;
  }

  const pass = 1 - terminal - detour;
  const u = checkpoint.stream.rareUniform(0);
  checkpoint.cleared = true;
  deriveNextCrossing();
  if (u < pass) {
    journey.dayTags |= DayTag.CrossingPass;
  } else if (u < 1 - terminal) {
    const choices = max(odds.detourMax - odds.detourMin, 0) + 1;
    journey.detourDaysLeft = i32(odds.detourMin + min(floor(((u - pass) / detour) * choices), choices - 1));
    journey.dayTags |= DayTag.CrossingDetour;
  } else {
    endJourney(DayTag.CrossingTerminal);
    journey.turnedBack = 1;
  }
  record<T>(JourneyNote.Crossing, index, journey.dayTags, u, journey.detourDaysLeft);
}
