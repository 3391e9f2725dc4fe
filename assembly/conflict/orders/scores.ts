// Ranks one force's options: a weighted sum, and noise.

import { greater } from "../../maths";
import { run } from "../../run/state";
import { isTraced } from "../../run/trace";
import { Doctrine, Order, Score } from "../doctrine";
import { mix, Salt } from "../draws";
import { Faction } from "../factions";
import { Force } from "../forces";
import { Region } from "../map";
import { conflict } from "../state";

/** Noise lasts this long, a power of two, so that deciding more often neither makes more mistakes nor dithers. */
const NOISE_TICKS: u32 = 8;
/** Turns a signed word into a number between -1 and 1. */
const SIGNED_SCALE: f64 = 1.0 / 2147483648.0;

/** The weights of the faction that is deciding, and how the options of one of its forces stand. */
@unmanaged
export class Ranking {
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

  @inline
  choose(order: Order, region: Region): void {
    this.choice = changetype<usize>(region) + order;
  }
}

export const ranking = changetype<Ranking>(memory.data(offsetof<Ranking>(), 8));

export function weighFor(faction: Faction, doctrine: Doctrine): void {
  ranking.control = doctrine.control;
  ranking.supply = doctrine.supply;
  ranking.politics = doctrine.politics;
  ranking.caution = doctrine.caution;
  ranking.spread = faction.spread;
  ranking.noiseScale = faction.spread * SIGNED_SCALE;
  ranking.word = faction.stream.word(u32(run.clock) & ~(NOISE_TICKS - 1));
}

export function startRanking<T>(force: Force): void {
  ranking.salt = force.salt;
  if (isTraced<T>()) for (let order = 0; order < conflict.scores.length; order++) conflict.scores.at(order).region = -1;
}

/** False if no option with at most this gain could win, so that a batch need not score it. A trace keeps them all. */
export function mayWin<T>(gain: f64): bool {
  return isTraced<T>() || ranking.control * gain + ranking.spread > ranking.best;
}

/** The same for one advance, with its own noise, supply and cost. Only its risk is left out. */
export function mayWinAdvance<T>(region: Region, gain: f64, supply: f64, cost: f64, isJoint: bool): bool {
  const noise = noiseOf(Order.Advance, region, select<u32>(0, ranking.salt, isJoint));
  const most = ranking.control * gain + (ranking.supply * (supply - 1) - ranking.politics * cost + noise);
  return isTraced<T>() || most > ranking.best;
}

function noiseOf(order: Order, region: Region, salt: u32): f64 {
  return ranking.noiseScale * f64(i32(mix(ranking.word, Salt.Order + order, salt + region.salt)));
}

/** Every ranking begins with holding, which is always open. */
export function offer<T>(order: Order, region: Region, gain: f64, supply: f64, risk: f64, cost: f64): void {
  rank<T>(order, region, gain, supply, risk, cost, ranking.salt);
}

/** An attack has the same noise for every force, so that noise does not split those who would make it. */
export function offerJointly<T>(region: Region, gain: f64, supply: f64, risk: f64, cost: f64): void {
  rank<T>(Order.Advance, region, gain, supply, risk, cost, 0);
}

function rank<T>(order: Order, region: Region, gain: f64, supply: f64, risk: f64, cost: f64, salt: u32): void {
  const control = ranking.control * gain;
  const shortage = ranking.supply * (supply - 1);
  const danger = ranking.caution * risk;
  const blame = ranking.politics * cost;
  const noise = noiseOf(order, region, salt);
  const total = control + (shortage - blame + noise - danger);
  const choice = changetype<usize>(region) + order;
  if (order === Order.Hold) {
    ranking.best = total;
    ranking.choice = choice;
  } else {
    // Which option leads is as good as random, so a branch here would often be mispredicted.
    const best = ranking.best;
    ranking.choice = select<usize>(choice, ranking.choice, total > best);
    ranking.best = greater(total, best);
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
