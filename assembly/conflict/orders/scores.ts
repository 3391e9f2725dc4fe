// The contest between one force's options: a weighted sum, and noise.
import { greater } from "../../rules/maths";
import { isTraced } from "../../run/trace";
import { Faction } from "../factions";
import { Force } from "../forces";
import { mix, Question } from "../luck";
import { Region } from "../map";
import { conflict } from "../state";
import { Doctrine } from "./doctrine";

export enum Order {
  Hold,
  Defend,
  Advance,
  Withdraw,
  RequestSupport,
}

/** The best option of one order, term by term. */
@unmanaged
export class Score {
  total: f64;
  control: f64;
  supply: f64;
  risk: f64;
  politics: f64;
  noise: f64;
  /** The region's index, or -1 if the order was not open. */
  region: i32;
}

/** Turns a signed word into a number between -1 and 1. */
const SIGNED_SCALE: f64 = 1.0 / 2147483648.0;

/** The weights of the faction that is deciding, and how the options of one of its forces stand. */
@unmanaged
export class Contest {
  control: f64;
  supply: f64;
  politics: f64;
  caution: f64;
  /** The most that noise can add, and the same for each unit of a signed word. */
  spread: f64;
  noiseScale: f64;
  word: u32;

  salt: u32;
  best: f64;
  /** The leading option: its region's address, which is a multiple of 8, plus its order. */
  choice: usize;

  @inline
  get order(): Order {
    return i32(this.choice & 7);
  }

  @inline
  get region(): Region {
    return changetype<Region>(this.choice & ~7);
  }
}

export const contest = changetype<Contest>(memory.data(offsetof<Contest>(), 8));

export function weighFor(faction: Faction, doctrine: Doctrine): void {
  contest.control = doctrine.control;
  contest.supply = doctrine.supply;
  contest.politics = doctrine.politics;
  contest.caution = doctrine.caution;
  contest.spread = faction.spread;
  contest.noiseScale = faction.spread * SIGNED_SCALE;
  contest.word = faction.word;
}

export function openContest<T>(force: Force): void {
  contest.salt = force.salt;
  if (isTraced<T>()) for (let order = 0; order < conflict.scores.length; order++) conflict.scores.at(order).region = -1;
}

/** False if no option with at most this gain could win, so that a batch need not score it. A trace keeps them all. */
export function mayWin<T>(gain: f64): bool {
  return isTraced<T>() || contest.control * gain + contest.spread > contest.best;
}

/** Every contest begins with holding, which is always open. */
export function offer<T>(order: Order, region: Region, gain: f64, supply: f64, risk: f64, cost: f64): void {
  const control = contest.control * gain;
  const shortage = contest.supply * (supply - 1);
  const danger = contest.caution * risk;
  const blame = contest.politics * cost;
  const noise = contest.noiseScale * f64(i32(mix(contest.word, Question.Order + order, contest.salt + region.salt)));
  const total = control + (shortage - blame + noise - danger);
  const choice = changetype<usize>(region) + order;
  if (order === Order.Hold) {
    contest.best = total;
    contest.choice = choice;
  } else {
    // Which option leads is as good as random, so a branch here would often be mispredicted.
    const best = contest.best;
    contest.choice = select<usize>(choice, contest.choice, total > best);
    contest.best = greater(total, best);
  }
  if (isTraced<T>()) keepScore(conflict.scores.at(order), region, total, control, shortage, danger, blame, noise);
}

function keepScore(
  score: Score,
  region: Region,
  total: f64,
  control: f64,
  shortage: f64,
  danger: f64,
  blame: f64,
  noise: f64,
): void {
  if (score.region >= 0 && score.total >= total) return;
  score.region = region.index;
  score.total = total;
  score.control = control;
  score.supply = shortage;
  score.risk = -danger;
  score.politics = -blame;
  score.noise = noise;
}
