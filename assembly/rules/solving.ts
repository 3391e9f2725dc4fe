// What the exact solver needs of the core. It plays ticks with the host deciding every draw.
import { clamp, roundHalfAway } from "../maths";
import { listCounts, listDice, listKept, MAX_KEPT_TOTALS, Outcomes, reachOf } from "../random/outcomes";
import { force, model, reach } from "../run/host";
import { Numbers } from "../run/list";
import { program } from "./program";
import { queueOwner } from "./requests";
import { mix } from "./trial";

/** A draw, as the host is asked for it. `Pick` gives the address of weights and their count, and `Card` of running totals. */
export enum Forced {
  Chance,
  Pick,
  Card,
  Dice,
  KeptDice,
  ExplodingDice,
  Poisson,
  Binomial,
}

/** The most outcomes of one draw. */
export const MAX_LISTED: i32 = 1_000_000;
const MAX_DICE_WORK: f64 = 2e8;

/** Only the world model, which is the first, can be solved. The other cores thus lose these branches. */
export function isSolving(): bool {
  return model === 0 && program.isSolving;
}

export function forceChance(p: f64): bool {
  return force(Forced.Chance, p, 0, 0, 0) !== 0;
}

export function forceCard(totals: Numbers): i32 {
  return i32(force(Forced.Card, f64(totals.addressOf(0)), totals.length, 0, 0));
}

/** One of `count` places from 0, by this uniform or else as the solver says. */
export function placeBy(u: f64, count: i32): i32 {
  return isSolving() ? i32(force(Forced.Dice, 1, count, 0, 0)) - 1 : i32(u * f64(count));
}

/** A hash of what a list holds outside the state block: where it has got to, and the locals that it will read. */
let place: u64 = 0;

export function beginPlace(point: i32, entity: i32, isQueued: bool): void {
  place = mix(isQueued ? queueOwner() : 0, f64(point) + f64(entity) / 1048576);
}

export function placeValue(value: f64): void {
  place = mix(place, value);
}

export function placeValues(first: usize, count: i32, stride: i32): void {
  for (let i = 0; i < count; i++) placeValue(load<f64>(first + i * stride));
}

export function placeWord(which: i32): i32 {
  return i32(place >> (32 * which));
}

/** A point at which ways through a tick may meet. */
export function reachPlace(hasLocals: bool): void {
  reach(hasLocals);
}

export enum Listing {
  Done,
  BadArgument,
  TooMany,
}

/** Of exploding dice it lists how many top faces come up. */
export function listOutcomes(outcomes: Outcomes, draw: Forced, a: f64, b: f64, c: f64): Listing {
  if (draw === Forced.Poisson)
    return a >= 0 && a <= f64.MAX_SAFE_INTEGER ? listSpread(outcomes, a, sqrt(a), Infinity, a, 0) : Listing.BadArgument;
  const n = roundHalfAway(a);
  if (draw === Forced.Binomial) {
    if (!(n >= 0 && n <= f64.MAX_SAFE_INTEGER && isFinite(b))) return Listing.BadArgument;
    const p = clamp(b, 0, 1);
    if (p === 1) return listSpread(outcomes, n, -1, n, 0, 0);
    // A short list is whole, so that even all successes have their probability.
    return listSpread(
      outcomes,
      n * p,
      max(sqrt(n * p * (1 - p)), min(n, 1000) / 10),
      n,
      (n * p) / (1 - p),
      p / (1 - p),
    );
  }
  const sides = roundHalfAway(b);
  if (!(n >= 0 && sides >= 1 && max(n, 1) * sides <= f64.MAX_SAFE_INTEGER)) return Listing.BadArgument;
  if (draw === Forced.ExplodingDice) {
    const p = 1 / sides;
    return listSpread(outcomes, (n * p) / (1 - p), (3 * sqrt(n * p)) / (1 - p) + 2, Infinity, n * p, -p);
  }
  const totals = (draw === Forced.KeptDice ? abs(c) : n) * (sides - 1) + 1;
  if (totals > (draw === Forced.KeptDice ? MAX_KEPT_TOTALS : MAX_LISTED) || n * totals > MAX_DICE_WORK)
    return Listing.TooMany;
  if (draw === Forced.KeptDice) listKept(outcomes, i32(n), i32(sides), i32(c));
  else listDice(outcomes, n, sides);
  return Listing.Done;
}

function listSpread(outcomes: Outcomes, mean: f64, sd: f64, most: f64, rate: f64, odds: f64): Listing {
  if (2 * reachOf(sd) + 1 > MAX_LISTED) return Listing.TooMany;
  listCounts(outcomes, mean, sd, most, rate, odds);
  return Listing.Done;
}
