// The contest between one force's options: a weighted sum, and noise.
import { run } from "../../run/state";
import { isTraced } from "../../run/trace";
import { Force } from "../forces";
import { mix, Question } from "../luck";
import { Region } from "../map";
import { conflict } from "../state";
import { Doctrine } from "./plan";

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

/** There is always this much noise for each unit of weight, so that luck breaks a tie, and never a name or a rounding error. */
const LEAST_NOISE: f64 = 1e-9;

let bestTotal: f64 = 0;
let word: u32 = 0;
let spread: f64 = 0;

export function openContest<T>(force: Force, doctrine: Doctrine): void {
  const weights = doctrine.control + doctrine.supply + doctrine.caution + doctrine.politics;
  spread = doctrine.noise + LEAST_NOISE * (weights > 0 ? weights : 1);
  bestTotal = -Infinity;
  word = force.stream.word(run.moment);
  if (isTraced<T>()) for (let order = 0; order < conflict.scores.length; order++) conflict.scores.at(order).region = -1;
}

/** The best offer so far stands as the force's `sent` order. */
export function offer<T>(
  force: Force,
  order: Order,
  region: Region,
  gain: f64,
  supply: f64,
  risk: f64,
  cost: f64,
): void {
  const doctrine = changetype<Doctrine>(force.faction.doctrine);
  const control = doctrine.control * gain;
  const shortage = doctrine.supply * (supply - 1);
  const danger = doctrine.caution * risk;
  const blame = doctrine.politics * cost;
  const noise = spread * (2 * mix(word, Question.Order + order, region.salt) - 1);
  const total = control + shortage - danger - blame + noise;
  if (total > bestTotal) {
    bestTotal = total;
    force.sent = order;
    force.sentTarget = region;
  }

  if (!isTraced<T>()) return;
  const score = conflict.scores.at(order);
  if (score.region >= 0 && score.total >= total) return;
  score.region = region.index;
  score.total = total;
  score.control = control;
  score.supply = shortage;
  score.risk = -danger;
  score.politics = -blame;
  score.noise = noise;
}
