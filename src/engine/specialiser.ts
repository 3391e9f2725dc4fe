// Decides when a world's batches have earned a specialised build, and for which numbers. No result depends on that.
import { inSlices } from "../common/slices.ts";
import type { Address } from "../compiler/ir/image.ts";
import type { Interval } from "../compiler/ir/nodes.ts";
import type { Compiled } from "../rules/compile.ts";
import type { Placement } from "../rules/memory.ts";
import type { World } from "../rules/specialised/world.ts";
import { type Chunk, LEAF_RUNS } from "./chunk.ts";
import type { Job } from "./job.ts";
import type { SpecialisedModule } from "./runner.ts";
import { numberIn } from "./variants.ts";

export const SPECIALISING = {
  /** Work that would take this long repays a build. */
  milliseconds: 250,
  /** Until then, V8 has not optimised the general build, whose pace is no guide. */
  warmMilliseconds: 20,
  /** A first leaf that may take this many steps does not wait to be measured. */
  leafSteps: 300_000_000,
};
const MAX_REMEMBERED = 200;

interface Build {
  module: SpecialisedModule;
  assumed: [Address, Interval][];
}

/** Of all the batches that share one compilation, as those of a study do. */
interface History {
  build?: Build;
  /** The latest that no build served, and how long those have taken since the last build. */
  unserved: Placement[];
  milliseconds: number;
  mayGuess: boolean;
  isUnsuited: boolean;
}

const histories = new WeakMap<World, History>();
/** Those with a run that fails. Only the general build can say why. */
const withFaults = new WeakSet<Placement>();

function serves({ assumed }: Build, placement: Placement): boolean {
  return assumed.every(([address, { low, high, isWhole }]) => {
    const number = numberIn(placement, address);
    return number >= low && number <= high && (!isWhole || Number.isInteger(number));
  });
}

/** For one batch. */
export class Specialiser {
  module: SpecialisedModule | undefined;
  readonly #world: World;
  readonly #placement: Placement;
  readonly #history: History;
  #runsLeft: number;
  #milliseconds = 0;

  /** Undefined unless the job differs from its compilation only in its numbers and its seed. */
  static async open(job: Job, { world, placement }: Compiled, runs: number): Promise<Specialiser | undefined> {
    const isAlike = job.placement.segments.every(
      (segment, index) => index < 2 || segment === placement.segments[index],
    );
    if (!world || !isAlike || withFaults.has(job.placement)) return undefined;
    const specialiser = new Specialiser(world, job.placement, runs);
    const { stepsPerTick, document } = world.compilation;
    const isHeavy = Math.min(runs, LEAF_RUNS) * stepsPerTick * document.run.max_ticks >= SPECIALISING.leafSteps;
    if (isHeavy && !specialiser.module) await specialiser.#build(specialiser.#history.unserved);
    return specialiser;
  }

  private constructor(world: World, placement: Placement, runs: number) {
    const history = histories.get(world) ?? { unserved: [], milliseconds: 0, mayGuess: true, isUnsuited: false };
    histories.set(world, history);
    [this.#world, this.#placement, this.#history, this.#runsLeft] = [world, placement, history, runs];
    if (history.build && serves(history.build, placement)) this.module = history.build.module;
    else history.unserved = [...history.unserved.slice(-MAX_REMEMBERED), placement];
  }

  async measure({ runs, milliseconds, faults, isReplayed }: Chunk): Promise<void> {
    const history = this.#history;
    this.#runsLeft -= runs;
    if (faults.length > 0) withFaults.add(this.#placement);
    if (isReplayed && faults.length === 0 && history.mayGuess) {
      [history.mayGuess, history.build, this.module] = [false, undefined, undefined];
    }
    if (this.module || withFaults.has(this.#placement)) return;

    this.#milliseconds += milliseconds;
    history.milliseconds += milliseconds;
    const isWarm = this.#milliseconds >= SPECIALISING.warmMilliseconds;
    if (isWarm && (this.#runsLeft * milliseconds) / runs >= SPECIALISING.milliseconds) await this.#build([]);
    else if (history.milliseconds >= SPECIALISING.milliseconds && history.unserved.length > 1)
      await this.#build(history.unserved);
  }

  /** For this batch's numbers, and loosely for those that differ among `others`. */
  async #build(others: readonly Placement[]): Promise<void> {
    const [history, placement] = [this.#history, this.#placement];
    if (history.isUnsuited) return;
    history.milliseconds = 0;
    const { specialising, intervalFor } = await import("../rules/specialised/index.ts");
    const assumed = new Map<number, [Address, Interval]>();
    const numberAt = (address: Address): Interval => {
      if (!assumed.has(address.value))
        assumed.set(address.value, [address, intervalFor([placement, ...others].map((one) => numberIn(one, address)))]);
      return (assumed.get(address.value) as [Address, Interval])[1];
    };
    try {
      const built = await inSlices(specialising(this.#world, { numberAt, mayGuess: history.mayGuess }, placement.end));
      this.module = built && { ...built, formulas: await WebAssembly.compile(built.formulas) };
    } catch {
      // Such as a formula that is too deep for the stack once written out. The general build gives the same results.
    }
    history.isUnsuited = !this.module;
    if (!this.module) return;
    history.build = { module: this.module, assumed: [...assumed.values()] };
  }
}
