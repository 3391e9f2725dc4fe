import { Stream } from "../random/stream";
import { Stock } from "../rules/stock";
import { MODEL_ADDRESS } from "../run/addresses";
import { List } from "../run/list";
import { Boss } from "./boss";
import { Camp } from "./camp";
import { Bribe, Checkpoint, Crossing } from "./crossings";
import { DayKind } from "./day";
import { Endgame } from "./endgame";
import { Summary } from "./metrics";
import { Ledger } from "./record";
import { Mechanic, Repair } from "./repairs";
import { Diet, Pace, Strategy } from "./strategy";
import { Travel } from "./travel";
import { Upkeep } from "./upkeep";
import { Breakdown, Part, Wear } from "./vehicle";
import { Weather } from "./weather";

@unmanaged
export class Route {
  miles: f64;
  milestoneMiles: f64;
  milestoneDay: f64;
}

/** What the party sets out with, and the most that it can hold. */
@unmanaged
export class Party {
  health: f64;
  sanity: f64;
  supplies: f64;
  cash: f64;
  spares: f64;
  permits: f64;
  maxHealth: f64;
  maxSanity: f64;
  maxSupplies: f64;
}

/** Multipliers for incidents to modify. */
@unmanaged
export class Orders {
  speed: f64;
  wear: f64;
  supplies: f64;
}

@unmanaged
export class Journey {
  // State that formulas read.
  wear: f64;
  /** Days that the party must still wait where it is. */
  delay: f64;
  inEndgame: f64;
  stranded: f64;
  turnedBack: f64;
  exposed: f64;
  /** Today's miles if it is a full day, and the miles that its record credited. */
  dayMpd: f64;
  dayMiles: f64;
  dayKind: DayKind;
  dayTags: i32;
  weatherIndex: i32;
  paceIndex: i32;
  dietIndex: i32;

  // Derived again only when the weather, pace, diet, endgame, or a parameter changes.
  weather: Weather;
  pace: Pace;
  /** From this on, the day's word leaves the weather as it is. */
  firstCalmWord: u64;
  exposure: f64;
  /** Miles, wear and the chance of a breakdown, before the state of the party and its vehicle. */
  dailyMiles: f64;
  dailyWear: f64;
  dailyRisk: f64;
  riskFactor: f64;
  /** What a day on the move costs. */
  dailySupplies: f64;
  dailySanity: f64;
  nextCrossingMile: f64;

  summary: Summary;

  // State of the phases' own.
  over: bool;
  broken: bool;
  brokenPart: i32;
  wearWasReset: bool;
  detourDaysLeft: i32;
  nextCampDay: f64;
  /** One bit a day, newest lowest, set for a full stop. */
  recentStops: u64;

  // The scenario's other tables. A null one switches its phase off.
  paces: List<Pace>;
  diets: List<Diet>;
  weathers: List<Weather>;
  parts: List<Part>;
  repair: Repair;
  mechanic: Mechanic | null;
  crossing: Crossing;
  checkpoints: List<Checkpoint>;
  bribe: Bribe | null;
  endgame: Endgame | null;
  camp: Camp | null;
  boss: Boss;

  weatherStream: Stream;
  travelStream: Stream;
  breakdownStream: Stream;
  repairStream: Stream;
  encounterStream: Stream;
  bossStream: Stream;

  @inline
  get healthShare(): f64 {
    return this.health.value / this.party.maxHealth;
  }

  @inline
  get sanityShare(): f64 {
    return this.sanity.value / this.party.maxSanity;
  }

  @inline
  get suppliesShare(): f64 {
    return this.supplies.value / this.party.maxSupplies;
  }

  @inline
  get health(): Stock {
    return placed<Stock>(JourneyPlace.Health);
  }
  @inline
  get sanity(): Stock {
    return placed<Stock>(JourneyPlace.Sanity);
  }
  @inline
  get supplies(): Stock {
    return placed<Stock>(JourneyPlace.Supplies);
  }
  @inline
  get cash(): Stock {
    return placed<Stock>(JourneyPlace.Cash);
  }
  @inline
  get spares(): Stock {
    return placed<Stock>(JourneyPlace.Spares);
  }
  @inline
  get permits(): Stock {
    return placed<Stock>(JourneyPlace.Permits);
  }
  @inline
  get ledger(): Ledger {
    return placed<Ledger>(JourneyPlace.Ledger);
  }
  @inline
  get route(): Route {
    return placed<Route>(JourneyPlace.Route);
  }
  @inline
  get party(): Party {
    return placed<Party>(JourneyPlace.Party);
  }
  @inline
  get travel(): Travel {
    return placed<Travel>(JourneyPlace.Travel);
  }
  @inline
  get orders(): Orders {
    return placed<Orders>(JourneyPlace.Orders);
  }
  @inline
  get strategy(): Strategy {
    return placed<Strategy>(JourneyPlace.Strategy);
  }
  @inline
  get wearing(): Wear {
    return placed<Wear>(JourneyPlace.Wearing);
  }
  @inline
  get breakdown(): Breakdown {
    return placed<Breakdown>(JourneyPlace.Breakdown);
  }
  @inline
  get upkeep(): Upkeep {
    return placed<Upkeep>(JourneyPlace.Upkeep);
  }
}

export const journey = changetype<Journey>(usize(MODEL_ADDRESS));

/** The records that every day reads follow the root at these offsets, which spares each read a pointer. */
export enum JourneyPlace {
  Health = (offsetof<Journey>() + 7) & ~7,
  Sanity = JourneyPlace.Health + offsetof<Stock>(),
  Supplies = JourneyPlace.Sanity + offsetof<Stock>(),
  Cash = JourneyPlace.Supplies + offsetof<Stock>(),
  Spares = JourneyPlace.Cash + offsetof<Stock>(),
  Permits = JourneyPlace.Spares + offsetof<Stock>(),
  Ledger = JourneyPlace.Permits + offsetof<Stock>(),
  Route = JourneyPlace.Ledger + offsetof<Ledger>(),
  Party = JourneyPlace.Route + offsetof<Route>(),
  Travel = JourneyPlace.Party + offsetof<Party>(),
  Orders = JourneyPlace.Travel + offsetof<Travel>(),
  Strategy = JourneyPlace.Orders + offsetof<Orders>(),
  Wearing = JourneyPlace.Strategy + offsetof<Strategy>(),
  Breakdown = JourneyPlace.Wearing + offsetof<Wear>(),
  Upkeep = JourneyPlace.Breakdown + offsetof<Breakdown>(),
  End = JourneyPlace.Upkeep + offsetof<Upkeep>(),
}

function placed<T>(place: JourneyPlace): T {
  return changetype<T>(usize(MODEL_ADDRESS + place));
}
