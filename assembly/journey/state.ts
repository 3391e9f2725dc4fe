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

  // Settled each morning, for all the day's phases.
  healthShare: f64;
  sanityShare: f64;
  suppliesShare: f64;

  // Derived again only when the weather, pace, diet, endgame, or a parameter changes.
  weather: Weather;
  pace: Pace;
  /** Above this, the day's draw leaves the weather as it is. */
  changeChance: f64;
  /** Miles, wear and the chance of a breakdown, before the state of the party and its vehicle. */
  dailyMiles: f64;
  dailyWear: f64;
  dailyRisk: f64;
  riskFactor: f64;
  /** What a day on the move costs. */
  dailySupplies: f64;
  dailySanity: f64;
  nextCrossingMile: f64;

  health: Stock;
  sanity: Stock;
  supplies: Stock;
  cash: Stock;
  spares: Stock;
  permits: Stock;
  ledger: Ledger;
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

  // The scenario's tables. A null one switches its phase off.
  route: Route;
  party: Party;
  travel: Travel;
  orders: Orders;
  strategy: Strategy;
  paces: List<Pace>;
  diets: List<Diet>;
  weathers: List<Weather>;
  wearing: Wear;
  breakdown: Breakdown;
  parts: List<Part>;
  repair: Repair;
  mechanic: Mechanic | null;
  crossing: Crossing;
  checkpoints: List<Checkpoint>;
  bribe: Bribe | null;
  endgame: Endgame | null;
  upkeep: Upkeep;
  camp: Camp | null;
  boss: Boss;

  weatherStream: Stream;
  travelStream: Stream;
  breakdownStream: Stream;
  repairStream: Stream;
  encounterStream: Stream;
  bossStream: Stream;
}

export const journey = changetype<Journey>(usize(MODEL_ADDRESS));
