import { Stream } from "../random/stream";
import { Formula } from "../rules/formula";
import { MODEL_ADDRESS } from "../run/addresses";
import { List, Numbers } from "../run/list";
import { Category, Draws } from "./categories";
import { Coup, Danger, Dangers, Impeachment, Insolvency, Revolution } from "./dangers";
import { INDICATOR_PAIRS, IndicatorRules, Indicators } from "./indicators";
import { Grades, Scoring } from "./score";
import { NationDecision, Quality, SECTOR_PAIRS, SectorRules, Sectors } from "./sectors";
import { Tax, Treasury } from "./treasury";
import { World } from "./world";

export const DAYS_A_YEAR: f64 = 365;

@unmanaged
export class Term {
  days: f64;
  /** These three scale their namesakes in every indicator or sector. */
  noise: f64;
  drift: f64;
  needGrowth: f64;
}

/** The figures that formulas read. Money is in percent of GDP. */
@unmanaged
export class Accounts {
  gdp: f64;
  debt: f64;
  revenue: f64;
  spending: f64;
  interest: f64;
  interestRate: f64;
  deficit: f64;
  /** What the budgets fall short of their needs, summed over the sectors. */
  unmetNeeds: f64;
  /** The deficit that a successor would inherit. */
  legacy: f64;
  cycle: f64;
  /** 0 while the government is secure, 1 near a danger, 2 within one. */
  hold: f64;
  emergency: f64;
}

/** The drivers of indicators besides sectors, taxes and other indicators. Each is 0 when a run starts. */
@unmanaged
export class Pressures {
  deficit: f64;
  cycle: f64;
  highDebt: f64;
  heavyDebt: f64;
  repression: f64;
}

@unmanaged
export class Nation {
  score: f64;
  grade: f64;
  firstDeficit: f64;
  nextEmergency: f64;
  /** Its place among the titles in id order, or -1. */
  title: i32;

  accounts: Accounts;
  pressures: Pressures;
  taxes: List<Tax>;
  dangers: List<Danger>;
  categories: List<Category>;
  decisions: List<NationDecision>;

  term: Term;
  treasury: Treasury;
  world: World;
  quality: Quality;
  dangerRules: Dangers;
  revolution: Revolution;
  coup: Coup;
  impeachment: Impeachment;
  insolvency: Insolvency;
  draws: Draws;
  scoring: Scoring;
  grades: Grades;
  /** Leaves in `pulls` each indicator's sum of its drivers, by its weights. */
  weighDrivers: Formula;
  pulls: Numbers;
  /** These two run once the run has ended. */
  hasFinishedTerm: Formula;
  chooseTitle: Formula;

  stream: Stream;
}

export const nation = changetype<Nation>(usize(MODEL_ADDRESS));

const SECTORS_BYTES: i32 = SECTOR_PAIRS * offsetof<Sectors>();
const SECTOR_RULES_BYTES: i32 = SECTOR_PAIRS * offsetof<SectorRules>();
const INDICATORS_BYTES: i32 = INDICATOR_PAIRS * offsetof<Indicators>();
const INDICATOR_RULES_BYTES: i32 = INDICATOR_PAIRS * offsetof<IndicatorRules>();

/** The pairs of sectors and indicators follow the root at these offsets, which keep their vectors aligned. */
export enum NationPlace {
  Sectors = (offsetof<Nation>() + 15) & ~15,
  SectorRules = NationPlace.Sectors + SECTORS_BYTES,
  Indicators = NationPlace.SectorRules + SECTOR_RULES_BYTES,
  IndicatorRules = NationPlace.Indicators + INDICATORS_BYTES,
  End = NationPlace.IndicatorRules + INDICATOR_RULES_BYTES,
}

export function pairAt<T>(place: NationPlace, pair: i32): T {
  return changetype<T>(usize(MODEL_ADDRESS + place + pair * offsetof<T>()));
}
