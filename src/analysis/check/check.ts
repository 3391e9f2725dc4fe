// The verdict on the gates of several batches.
import type { GateResult } from "../../batch/gates.ts";
import type { Result } from "../../batch/result.ts";
import { failsCheck } from "../../report/gates.ts";

/** A batch, and the preset or file that it was asked for by. */
export interface Checked {
  source: string;
  result: Result;
}

/** `check --json` prints exactly this. */
export interface Check extends Pick<Result, "format" | "engine"> {
  passed: boolean;
  scenarios: ({ source: string } & Result["scenario"] &
    Pick<Result, "seed" | "runs" | "digest" | "errors" | "warnings">)[];
  gates: ({ scenario: string } & GateResult)[];
}

export function hasPassed(checked: readonly Checked[], strict: boolean): boolean {
  return checked.every(
    ({ result }) => result.errors.length === 0 && !result.gates.some((gate) => failsCheck(gate, strict)),
  );
}

export function checkOf(checked: readonly Checked[], strict: boolean): Check {
  const [{ format, engine }] = checked.map(({ result }) => result);
  return {
    format,
    engine,
    passed: hasPassed(checked, strict),
    scenarios: checked.map(({ source, result: { scenario, seed, runs, digest, errors, warnings } }) => ({
      source,
      ...scenario,
      seed,
      runs,
      digest,
      errors,
      warnings,
    })),
    gates: checked.flatMap(({ source, result }) => result.gates.map((gate) => ({ scenario: source, ...gate }))),
  };
}
