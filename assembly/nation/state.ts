import { Stream } from "../random/stream";
import { Formula } from "../rules/formula";
import { MODEL_ADDRESS } from "../run/addresses";
import { List } from "../run/list";
import { Category, Draws } from "./categories";
import { Coup, Danger, Dangers, Impeachment, Insolvency, Revolution } from "./dangers";
import { Indicator } from "./indicators";
import { Grades, Scoring } from "./score";
import { NationDecision, Quality, Sector } from "./sectors";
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
  sectors: List<Sector>;
  taxes: List<Tax>;
  indicators: List<Indicator>;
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
  /** These two run once the run has ended. */
  hasFinishedTerm: Formula;
  chooseTitle: Formula;

  stream: Stream;
}

export const nation = changetype<Nation>(usize(MODEL_ADDRESS));
