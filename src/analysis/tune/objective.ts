// What `--maximize` or `--minimize` asks for. It is compiled as one more gate, which no report shows.
import type { GateResult } from "../../batch/gates.ts";
import { sumOf } from "../../common/numbers.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { InputError, problemsOf, quoted } from "../../scenario/problem.ts";
import type { Bounds } from "../../stats/intervals.ts";
import type { TuneRequest } from "./command.ts";
import type { Reading } from "./reading.ts";

export interface Objective {
  direction: "maximize" | "minimize";
  formula: string;
}

/** The objective as one batch of each scenario found it. It is the mean of theirs. */
export interface Score {
  /** Negated for `minimize`, so that more is always better. NaN if it has no value. */
  value: number;
  /** As for a gate's reading. */
  noise: number;
  fullNoise: number;
}

const GATE_ID = "(objective)";

export const isObjective = ({ id }: Pick<GateResult, "id">): boolean => id === GATE_ID;

export const signOf = ({ direction }: Objective): number => (direction === "maximize" ? 1 : -1);

export function objectiveOf({ maximize, minimize }: TuneRequest): Objective | undefined {
  if (maximize !== undefined) return { direction: "maximize", formula: maximize };
  return minimize === undefined ? undefined : { direction: "minimize", formula: minimize };
}

/** Its runs and its digest are the same. Throws an InputError if the formula is not one that a gate could have. */
export async function withObjective(loaded: Loaded, { direction, formula }: Objective): Promise<Loaded> {
  const gates = { [GATE_ID]: { value: formula, min: 0 } };
  const measured = await reload(loaded, [{ name: `--${direction}`, data: { gates } }]).catch((error: unknown) => {
    throw new InputError(problemsOf(error).map(({ message }) => ({ field: direction, key: quoted(formula), message })));
  });
  if (measured.compiled.gates.find(isObjective)?.aggregates.length) return measured;
  throw new InputError({
    field: direction,
    key: quoted(formula),
    message: "this does not depend on the runs; use mean, sum, median, quantile or rate, as in mean(ticks)",
  });
}

export function scoreOf(objective: Objective, readings: readonly Reading[]): Score {
  const mean = (key: keyof Score): number => sumOf(readings, (reading) => reading[key]) / readings.length;
  return { value: signOf(objective) * mean("value"), noise: mean("noise"), fullNoise: mean("fullNoise") };
}

/** Scenarios share their luck, so the ends of their intervals are averaged as if their errors all agreed. */
export function estimateOf(results: readonly GateResult[]): Bounds & { value: number | null } {
  const mean = (key: "value" | "low" | "high"): number | null =>
    results.some((one) => one[key] === null) ? null : sumOf(results, (one) => one[key] ?? 0) / results.length;
  return { value: mean("value"), low: mean("low"), high: mean("high") };
}
