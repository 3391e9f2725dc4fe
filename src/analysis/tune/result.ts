// What tuning comes to. `tune --json` prints exactly this.
import type { GateResult } from "../../batch/gates.ts";
import type { Provenance, Result } from "../../batch/result.ts";
import type { Progress } from "../../batch/run.ts";
import type { Bounds } from "../../stats/intervals.ts";
import { type Knob, type Point, untouched } from "./knobs.ts";
import type { Objective } from "./objective.ts";
import { distanceFrom, isNearTarget, type Reading } from "./reading.ts";

export interface TuneChange {
  path: string;
  /** Each scenario's own value, in the order given. Null where it was drawn for each run, or left out. */
  from: (number | null)[];
  /** The scenarios, by place, that it does not move, since the number is or is not a variant's own. Ignore their `from`. */
  beyond?: number[];
  to: number;
  /** The range that was searched. */
  low: number;
  high: number;
}

export interface TunedGate extends GateResult {
  /** The preset or file, as it was named. */
  scenario: string;
  /** Its value without the overlay. */
  before: number | null;
  /** The middle half of its band, or a safe distance from its one bound. Beside an objective, its band. */
  target: { min: number | null; max: number | null };
  /** True if it holds, and its interval reaches the target. */
  onTarget: boolean;
}

/** On the fresh seed, without the overlay and with it. Over several scenarios, it is their mean. */
export interface TunedObjective extends Objective, Bounds {
  before: number | null;
  value: number | null;
}

/** What `check` finds with the overlay, on the scenario's own seed and runs. */
export interface OwnBatch {
  runs: number;
  unmet: GateResult[];
  /** The runs that ended in `error`. */
  errors: number;
}

export interface TuneResult extends Pick<Provenance, "format" | "engine"> {
  /** True if every gate held, warnings included, and no run ended in `error`: on the fresh seed, and in `ownBatch`. */
  passed: boolean;
  /** Empty if none is needed, or none helps. */
  changes: TuneChange[];
  /** As the check found them, with the overlay applied. */
  gates: TunedGate[];
  /** Only with `maximize` or `minimize`. */
  objective?: TunedObjective;
  /** `hash` is without the overlay, and `seed` is the search's. The rest describes the check on the fresh seed. */
  scenarios: (Provenance["scenario"] &
    Pick<Result, "seed" | "runs" | "digest" | "errors"> & { source: string; checkSeed: string; ownBatch: OwnBatch })[];
  /** The sets of numbers tried, and the runs played in all. */
  candidates: number;
  runsPlayed: number;
  warnings: string[];
  /** The changes as commented TOML. */
  overlay: string;
}

/** `runs` is an estimate of the total, which moves until the stage is `checking`. */
export interface TuneProgress extends Progress {
  stage: "measuring" | "searching" | "settling" | "checking";
  candidates: number;
  /** The best candidate so far, on the search's own seed. Absent while `measuring`. */
  best?: {
    changes: TuneChange[];
    gates: TunedGate[];
    /** The sum of the gates' distances from their targets, each in quarters of its band. */
    shortfall: number;
    /** The value of the objective, if there is one. */
    objective?: number;
  };
}

/** A figure without noise gets about six digits. */
const EXACT_SHARE = 1e-4;

export function changesOf(knobs: readonly Knob[], point: Point): TuneChange[] {
  return knobs.flatMap((knob, index) => {
    const [{ path, from, low, high, beyond }, to] = [knob, point[index]];
    return to === null || to === untouched(knob)
      ? []
      : [{ path, from, ...(!!beyond?.size && { beyond: [...beyond] }), to, low, high }];
  });
}

/** `sources` names each reading's scenario. */
export function tunedGates(
  sources: readonly string[],
  before: readonly Reading[],
  after: readonly Reading[],
): TunedGate[] {
  return after.map((reading, index) => {
    const [min, max] = reading.target.map((edge) => (Number.isFinite(edge) ? +edge.toPrecision(12) : null));
    const { gate } = reading;
    return {
      scenario: sources[index],
      ...gate,
      before: before[index].gate.value,
      target: { min, max },
      onTarget: isNearTarget(reading),
    };
  });
}

/** The step that a gate's figures must show: a tenth of its interval's reach, or less to tell them from its band. */
export function resolutionOf({ before, value, low, high, min, max, target }: TunedGate): number {
  const gap = (a: number | null, b: number | null): number => (a === null || b === null ? 0 : Math.abs(a - b));
  const reaches = low !== null && low === high ? [Math.abs(low) * EXACT_SHARE] : [gap(value, low), gap(value, high)];
  const tenths = [...reaches, gap(target.min, min), gap(target.max, max)].map((distance) => distance / 10);
  const misses = [before, value].flatMap((one) => [gap(one, min), gap(one, max)]);
  return Math.min(...[...tenths, ...misses].filter((distance) => distance > 0));
}

/** A gate with no value is left out. */
export function shortfallOf(readings: readonly Reading[], units: readonly number[]): number {
  return readings.reduce(
    (sum, { target, value }, index) => (Number.isNaN(value) ? sum : sum + distanceFrom(target, value) / units[index]),
    0,
  );
}
