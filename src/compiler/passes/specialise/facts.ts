// What each cell and each changing local can hold. The functions are read again and again until that stops growing.
import { onceForEachPair } from "../../../common/collections.ts";
import type { Steps } from "../../../common/slices.ts";
import { GUESSED_LIMIT } from "../../../generated/layout.ts";
import type { Address } from "../../ir/image.ts";
import type { Interval, Local } from "../../ir/nodes.ts";
import { addressOf, type Cell } from "../../ir/symbols.ts";
import { type Column, columnOf } from "./columns.ts";
import { between, contains, exactly, heldTo, join, wholes } from "./intervals.ts";

/** What is known of the scenario before its functions are read. */
export interface Given {
  /** The number at this address as every run starts. */
  numberAt(address: Address): Interval;
  /** The cell of a number of the scenario. */
  slotAt(address: Address): Cell | undefined;
  /** Each cell that can change in a run, with what it can hold besides what functions write, if anything. */
  changing: ReadonlyMap<Cell, Interval | undefined>;
  /** Those that the core reads or writes as f64. */
  shared: ReadonlySet<Cell>;
  /** Whether a whole number that nothing bounds may be taken to stay small. The build gives up if one does not. */
  mayGuess: boolean;
}

type Holder = Cell | Local;

export const GUESS = wholes(-GUESSED_LIMIT, GUESSED_LIMIT);
/** An interval that has grown in this many readings is taken to grow without end. */
const PATIENCE = 3;

function widened(before: Interval, now: Interval): Interval {
  const low = now.low === before.low ? now.low : ([0, -1].find((end) => end <= now.low) ?? -Number.MAX_VALUE);
  return between(low, now.high === before.high ? now.high : Math.max(now.high, Number.MAX_VALUE), now.isWhole);
}

export class Facts {
  readonly given: Given;
  /** For what follows from `given` alone, and so is the same in every reading. */
  readonly once = onceForEachPair();
  #intervals = new Map<Holder, Interval>();
  /** What has been written in this reading. */
  #written = new Map<Holder, Interval>();
  readonly #grown = new Set<Holder>();
  readonly #growths = new Map<Holder, number>();
  /** Those for which a guess could not be checked, or is sure to be wrong. */
  readonly #unguessed: Set<Holder>;
  #isSettled = false;

  constructor(given: Given) {
    this.given = given;
    this.#unguessed = new Set(given.shared);
  }

  /** False if that takes more than `maxReadings`. */
  *settle(readAll: () => Steps<unknown>, maxReadings: number): Steps<boolean> {
    for (let reading = 0; reading < maxReadings; reading++) {
      this.#written = new Map();
      for (const [cell, interval] of this.given.changing) if (interval) this.write(cell, interval);
      this.#grown.clear();
      yield* readAll();
      if (this.#grown.size > 0) continue;
      // Widening overshoots a bound, and the writes that follow from it do not.
      this.#intervals = this.#written;
      this.#isSettled = true;
      return true;
    }
    return false;
  }

  /** One that has yet to be written is read again once it has been. */
  intervalOf(holder: Holder): Interval {
    return this.#intervals.get(holder) ?? exactly(0);
  }

  write(holder: Holder, value: Interval): void {
    if (this.#isSettled) return;
    const isUnguessable = !value.isWhole || value.low > GUESS.high || value.high < GUESS.low;
    // Its earlier writes have been held to the guess, so they must be read again.
    if (isUnguessable && !this.#unguessed.has(holder))
      for (const set of [this.#unguessed, this.#grown]) set.add(holder);
    const before = this.#intervals.get(holder);
    const guessed = (interval: Interval): Interval =>
      this.given.mayGuess && !this.#unguessed.has(holder) ? heldTo(interval, GUESS) : interval;
    const kept = guessed(value);
    this.#written.set(holder, join(kept, this.#written.get(holder) ?? kept));
    if (before && contains(before, kept)) return;

    const growths = (this.#growths.get(holder) ?? 0) + (this.#grown.has(holder) ? 0 : 1);
    const joined = join(kept, before ?? kept);
    this.#growths.set(holder, growths);
    this.#grown.add(holder);
    this.#intervals.set(holder, before && growths > PATIENCE ? guessed(widened(before, joined)) : joined);
  }

  /** Undefined if a run can change it. */
  columnOf(cell: Cell): Column | undefined {
    const { changing, numberAt } = this.given;
    if (changing.has(cell)) return undefined;
    const listed = (): Column => columnOf(cell.kind.entities.map((_, index) => numberAt(addressOf(cell, index))));
    return this.once(cell, "column", listed);
  }

  /** The cell as this build keeps it. The core resets a newcomer's values eight bytes at a time. */
  stored(cell: Cell): Cell {
    const { changing, shared } = this.given;
    if (!changing.has(cell) || shared.has(cell) || !contains(GUESS, this.intervalOf(cell))) return cell;
    return this.once(cell, "integer", () => ({ ...cell, isInteger: true, stride: cell.kind.roster ? 8 : 4 }));
  }
}
