import type { Result } from "../analysis/result.ts";
import { failsCheck, paintedGateLine } from "./gates.ts";
import { counted, type Paint, sections } from "./layout.ts";
import { alerts, title } from "./run.ts";

/** A batch, and the preset or file that it was asked for by. */
export interface Checked {
  source: string;
  result: Result;
}

export function hasPassed(checked: readonly Checked[], strict: boolean): boolean {
  return checked.every(
    ({ result }) => result.errors.length === 0 && !result.gates.some((gate) => failsCheck(gate, strict)),
  );
}

export function checkReport(checked: readonly Checked[], strict: boolean, paint: Paint): string {
  const blocks = checked.map(({ result }) => {
    const lines =
      result.gates.length > 0 ? result.gates.map((gate) => paintedGateLine(gate, paint)) : ["It has no gates."];
    return [title(result, paint), ...lines, alerts(result, paint)].filter(Boolean).join("\n");
  });
  const gates = checked.flatMap(({ result }) => result.gates);
  const errors = checked.reduce((sum, { result }) => sum + result.endings.error.count, 0);
  const warnings = gates.filter((gate) => !gate.passed && !failsCheck(gate, strict)).length;
  const tally = [
    `${gates.filter((gate) => gate.passed).length} of ${counted(gates.length, "gate")} held`,
    ...(warnings > 0 ? [`with ${counted(warnings, "warning")}`] : []),
    ...(errors > 0 ? [`and ${counted(errors, "run")} ended in error`] : []),
  ].join(", ");
  return sections(
    ...blocks,
    hasPassed(checked, strict) ? paint.green(`Passed: ${tally}.`) : paint.red(`Failed: ${tally}.`),
  );
}

export function checkJson(checked: readonly Checked[], strict: boolean): object {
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
