// Dice whose single faces matter: those that keep the best or worst, and those that explode.
import { OUTCOMES_PER_WORD } from "./discrete";
import { openSpill, spillWord } from "./spill";
import { Stream } from "./stream";

export const MAX_SPECIAL_DICE: i32 = 256;

const FACES = memory.data(4 * MAX_SPECIAL_DICE, 4);

let bits: u64 = 0;
let outcomes: f64 = 1;

function startRolling(stream: Stream, address: u64): void {
  openSpill(stream, address);
  bits = u64(stream.word(address));
  outcomes = 1;
}

/** The faces are those that `dice` would add up. */
function nextFace(sides: f64): i32 {
  outcomes *= sides;
  if (outcomes > OUTCOMES_PER_WORD) {
    bits = u64(spillWord());
    outcomes = sides;
  }
  bits = u64(u32(bits)) * u64(i32(sides));
  return i32(bits >> 32) + 1;
}

/** Adds a face to the `count` that are held, in falling order. */
export function holdFace(count: i32, face: i32): void {
  let place = FACES + 4 * count;
  for (; place > FACES && load<i32>(place - 4) < face; place -= 4) store<i32>(place, load<i32>(place - 4));
  store<i32>(place, face);
}

/** The sum of the highest `kept` faces held or, if that is negative, of the lowest. */
export function sumOfKept(count: i32, kept: i32): f64 {
  const first = kept > 0 ? 0 : count + kept;
  let total = 0;
  for (let i = first; i < first + abs(kept); i++) total += load<i32>(FACES + 4 * i);
  return f64(total);
}

export function keptDice(count: f64, sides: f64, kept: f64, stream: Stream, address: u64): f64 {
  startRolling(stream, address);
  for (let die = 0; die < i32(count); die++) holdFace(die, nextFace(sides));
  return sumOfKept(i32(count), i32(kept));
}

export function explodingDice(count: f64, sides: f64, stream: Stream, address: u64): f64 {
  startRolling(stream, address);
  let total: f64 = 0;
  for (let left = i32(count); left > 0; ) {
    const face = f64(nextFace(sides));
    total += face;
    if (face < sides) left--;
  }
  return total;
}
