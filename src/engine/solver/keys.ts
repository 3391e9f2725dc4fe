// A state as a few bytes: the 8-byte units in which its canonical block differs from the template.
import { Effect, NO_ENDING, PROGRAM_ADDRESS, Program, STATE_ADDRESS } from "../../generated/layout.ts";
import type { SolverPlan } from "../../rules/solving.ts";
import { Canonical, type Phase } from "./canonical.ts";
import type { Machine } from "./machine.ts";
import { RUN } from "./words.ts";

const EFFECT_UNITS = Effect.size >> 3;
/** A unit that is a smaller whole number than this is one byte. The tags are followed by 2, 4 and 8 bytes. */
const [TWO_SMALL_WORDS, WHOLE_NUMBER, RAW] = [253, 254, 255];
/** A gap in units is one byte below this, and five from it on. A gap of 0 ends the state. */
const LONG_GAP = 255;

/** A state block. Most of it has a fixed size, and a view of that part can be copied in one call. */
export class Words {
  readonly all: Int32Array;
  readonly #fixed: Int32Array;

  constructor(all: Int32Array, poolWord: number) {
    this.all = all;
    this.#fixed = all.subarray(0, poolWord);
  }

  copyTo(other: Words): void {
    const { all } = this;
    other.#fixed.set(this.#fixed);
    const end = this.#fixed.length + 2 * EFFECT_UNITS * all[RUN.usedEffects];
    for (let word = this.#fixed.length; word < end; word++) other.all[word] = all[word];
  }

  blank(): Words {
    return new Words(new Int32Array(this.all.length), this.#fixed.length);
  }
}

const wordIn = (bytes: Uint8Array, at: number): number =>
  bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);

export class Keys {
  /** The latest key. */
  bytes = new Uint8Array(1024);
  length = 0;
  /** The latest state that was encoded or decoded. */
  readonly numbers: Float64Array;
  readonly words: Int32Array;
  readonly state: Words;
  readonly #canonical: Canonical;
  readonly #machine: Machine;
  readonly #reference: Words;
  /** The units that a key may hold, short of the effects. */
  readonly #units: Int32Array;
  readonly #poolUnit: number;
  #live: Words;

  constructor(machine: Machine, plan: SolverPlan, isTimed: boolean) {
    const program = (name: keyof typeof Program.fields): number => machine.field(Program, PROGRAM_ADDRESS, name);
    this.#machine = machine;
    this.#canonical = new Canonical(machine, plan, isTimed);
    this.#poolUnit = this.#canonical.poolWord >> 1;
    const maxEffects = machine.view.getInt32(program("effects"), true);
    this.numbers = new Float64Array(this.#poolUnit + maxEffects * EFFECT_UNITS);
    this.words = new Int32Array(this.numbers.buffer);
    this.state = new Words(this.words, this.#canonical.poolWord);
    this.#live = this.#liveWords();
    this.#reference = this.state.blank();
    const reference = this.#reference.all;
    reference.set(new Int32Array(machine.view.buffer, program("template"), program("stateBytes") >> 2));
    reference[this.#canonical.poolWord - 2] = maxEffects;
    reference[RUN.ending] = NO_ENDING;
    reference[RUN.clock] = 1;

    const isIgnored = new Uint8Array(this.#poolUnit);
    for (const [first, end] of this.#canonical.ignored) isIgnored.fill(1, first >> 1, end >> 1);
    this.#units = Int32Array.from([...isIgnored.keys()].filter((unit) => !isIgnored[unit]));
  }

  #liveWords(): Words {
    return new Words(
      new Int32Array(this.#machine.view.buffer, STATE_ADDRESS, this.words.length),
      this.#canonical.poolWord,
    );
  }

  /** Starts a key with the run's present state. */
  encode(phase: Phase): void {
    // Memory that grows leaves its old views empty.
    if (this.#live.all.length === 0) this.#live = this.#liveWords();
    this.#live.copyTo(this.state);
    const units = this.#units;
    const reference = this.#reference.all;
    const { words } = this;
    const end = this.#poolUnit + this.#canonical.rewrite(words, this.numbers, phase) * EFFECT_UNITS;
    if (this.bytes.length < 14 * end + 1) this.bytes = new Uint8Array(28 * end + 1);

    this.length = 0;
    let last = -1;
    for (let place = 0, all = units.length + end - this.#poolUnit; place < all; place++) {
      const unit = place < units.length ? units[place] : this.#poolUnit + place - units.length;
      if (words[2 * unit] === reference[2 * unit] && words[2 * unit + 1] === reference[2 * unit + 1]) continue;
      // No rule can tell -0 from 0.
      if (this.numbers[unit] === 0 && (reference[2 * unit] | reference[2 * unit + 1]) === 0) continue;
      this.#addUnit(unit, last);
      last = unit;
    }
    this.bytes[this.length++] = 0;
  }

  #addUnit(unit: number, last: number): void {
    const low = this.words[2 * unit];
    const high = this.words[2 * unit + 1];
    const { bytes } = this;
    bytes[this.length++] = Math.min(unit - last, LONG_GAP);
    if (unit - last >= LONG_GAP) this.addWord(unit);
    const value = this.numbers[unit];
    if (value === (value | 0) && value >= 0 && value < TWO_SMALL_WORDS) bytes[this.length++] = value;
    else if (((low | high) & ~255) === 0) {
      bytes[this.length++] = TWO_SMALL_WORDS;
      bytes[this.length++] = low;
      bytes[this.length++] = high;
    } else if (value === (value | 0)) {
      bytes[this.length++] = WHOLE_NUMBER;
      this.addWord(value);
    } else {
      bytes[this.length++] = RAW;
      this.addWord(low);
      this.addWord(high);
    }
  }

  /** Also for what tells one place of a tick from another, after the state. */
  addWord(word: number): void {
    if (this.length + 4 > this.bytes.length) {
      const larger = new Uint8Array(2 * this.bytes.length);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    for (let shift = 0; shift < 32; shift += 8) this.bytes[this.length++] = word >> shift;
  }

  /** One of two independent hashes of the latest key. */
  hash(seed: number): number {
    const { bytes, length } = this;
    let hash = seed;
    for (let index = 0; index < length; index++) {
      hash = Math.imul(hash ^ bytes[index], 0x9e3779b1 + 2 * seed);
      hash ^= hash >>> 15;
    }
    return Math.imul(hash, 0x85ebca6b) ^ (hash >>> 13);
  }

  /** Reads the key that starts here into `state`. */
  decode(bytes: Uint8Array, start: number): void {
    const { words, numbers } = this;
    this.#reference.copyTo(this.state);
    let filled = 2 * this.#poolUnit;
    let at = start;
    for (let unit = -1, gap = bytes[at++]; gap !== 0; gap = bytes[at++]) {
      unit = gap === LONG_GAP ? wordIn(bytes, at) : unit + gap;
      if (gap === LONG_GAP) at += 4;
      while (filled < 2 * unit + 2) words[filled++] = 0;
      const tag = bytes[at++];
      if (tag < TWO_SMALL_WORDS) numbers[unit] = tag;
      else if (tag === WHOLE_NUMBER) numbers[unit] = wordIn(bytes, at);
      else {
        words[2 * unit] = tag === RAW ? wordIn(bytes, at) : bytes[at];
        words[2 * unit + 1] = tag === RAW ? wordIn(bytes, at + 4) : bytes[at + 1];
      }
      if (tag >= TWO_SMALL_WORDS) at += 2 << (tag - TWO_SMALL_WORDS);
    }
    const count = 2 * (this.#poolUnit + words[RUN.usedEffects] * EFFECT_UNITS);
    while (filled < count) words[filled++] = 0;
  }

  /** Makes this the run's state. */
  load(state: Words): void {
    state.copyTo(this.#live);
  }
}
