// Small cases invert the CDF of the draw's own word; large ones take spill words. Bad arguments give NaN.
import { clamp, greater, roundHalfAway } from "../maths";
import { rejectBinomial, rejectPoisson } from "./rejection";
import { openSpill, spillUniform, spillWord } from "./spill";
import { Stream } from "./stream";

/** Below this mean, walking up the CDF beats a cold read of spill words. */
const INVERSION_MEAN: f64 = 40;
/** Outcomes that one word may decide while each keeps at least 4,096 of its values. */
export const OUTCOMES_PER_WORD: f64 = 1048576;
const DICE_ROLLED_SINGLY: f64 = 256;
const FEW_WEIGHTS: i32 = 24;

/** Most draws have the same mean as the one before. */
let lastMean: f64 = 0;
let chanceOfNone: f64 = 1;

export function poisson(mean: f64, stream: Stream, address: u64): f64 {
  if (!(mean >= 0 && mean <= f64.MAX_SAFE_INTEGER)) return NaN;
  if (mean >= INVERSION_MEAN) {
    openSpill(stream, address);
    return rejectPoisson(mean);
  }
  let rest = stream.uniform(address);
  if (mean !== lastMean) {
    lastMean = mean;
    chanceOfNone = Math.exp(-mean);
  }
  let mass = chanceOfNone;
  let count: f64 = 0;
  while (rest > mass) {
    rest -= mass;
    count += 1;
    mass *= mean / count;
  }
  return count;
}

export function binomial(trials: f64, chance: f64, stream: Stream, address: u64): f64 {
  const n = roundHalfAway(trials);
  if (!(n >= 0 && n <= f64.MAX_SAFE_INTEGER && isFinite(chance))) return NaN;
  const p = clamp(chance, 0, 1);
  openSpill(stream, address);
  // Rejection needs no word of the draw's own, and reading one would evict the spill words.
  return sampleBinomial(n, p, n * min(p, 1 - p) < INVERSION_MEAN ? stream.uniform(address) : 0);
}

function sampleBinomial(n: f64, p: f64, u: f64): f64 {
  if (p > 0.5) return n - sampleBinomial(n, 1 - p, 1 - u);
  if (n * p >= INVERSION_MEAN) return rejectBinomial(n, p);
  const odds = p / (1 - p);
  let rest = u;
  let mass = Math.exp(n * Math.log1p(-p));
  let count: f64 = 0;
  while (rest > mass && count < n) {
    rest -= mass;
    mass *= (odds * (n - count)) / (count + 1);
    count += 1;
  }
  return count;
}

export function dice(count: f64, faces: f64, stream: Stream, address: u64): f64 {
  const n = roundHalfAway(count);
  const sides = roundHalfAway(faces);
  if (!(n >= 0 && sides >= 1 && max(n, 1) * sides <= f64.MAX_SAFE_INTEGER)) return NaN;
  openSpill(stream, address);
  if (n > DICE_ROLLED_SINGLY || sides > OUTCOMES_PER_WORD) return n + splitDice(n, sides);

  // Multiplying a word by the sides leaves one die in the high half and fresh bits in the low half.
  let bits = u64(stream.word(address));
  let outcomes: f64 = 1;
  let total: i32 = 0;
  for (let die = i32(n); die > 0; die--) {
    outcomes *= sides;
    if (outcomes > OUTCOMES_PER_WORD) {
      bits = u64(spillWord());
      outcomes = sides;
    }
    bits = u64(u32(bits)) * u64(i32(sides));
    total += i32(bits >> 32);
  }
  return n + f64(total);
}

/** The exact sum of dice numbered from 0, in O(log sides): count those on the top face, then each binary digit. */
function splitDice(count: f64, faces: f64): f64 {
  let n = count;
  let total: f64 = 0;
  let digit: f64 = 1;
  for (let sides = u64(faces); sides > 1; sides >>= 1) {
    if (sides & 1) {
      const onTop = sampleBinomial(n, 1 / f64(sides), spillUniform());
      total += onTop * digit * f64(sides - 1);
      n -= onTop;
    }
    total += digit * sampleBinomial(n, 0.5, spillUniform());
    digit *= 2;
  }
  return total;
}

/** An index by weight among `count` f64 weights, or -1 if none is positive. */
export function pick(weights: usize, count: i32, u: f64): i32 {
  let total: f64 = 0;
  for (let i = 0; i < count; i++) total += greater(load<f64>(weights + 8 * i), 0);
  let rest = u * total;
  let last = -1;
  for (let i = 0; i < count; i++) {
    const weight = load<f64>(weights + 8 * i);
    last = select<i32>(i, last, i32(weight > 0) & i32(rest >= 0));
    rest -= greater(weight, 0);
    // Among a few, going on to the end costs less than a branch that luck decides.
    if (i32(count > FEW_WEIGHTS) & i32(rest < 0)) break;
  }
  return last;
}
