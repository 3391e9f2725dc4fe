import type { Result } from "../../batch/result.ts";
import { sumOf } from "../../common/numbers.ts";
import { alerts } from "../../report/errors.ts";
import { failsCheck, noiseNote, paintedGateLine } from "../../report/gates.ts";
import { counted, type Paint, sections } from "../../report/layout.ts";
import { title } from "../run/report.ts";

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
  return sections(...blocks, noiseNote(gates, paint), verdict(checked, strict, paint));
}

function verdict(checked: readonly Checked[], strict: boolean, paint: Paint): string {
  const gates = checked.flatMap(({ result }) => result.gates);
  const share = (count: number): string => `${count} of ${counted(gates.length, "gate")}`;
  const missed = gates.filter((gate) => !gate.passed).length;
  if (hasPassed(checked, strict)) {
    return paint.green(
      `Passed: ${share(gates.length - missed)} held${missed > 0 ? `, with ${counted(missed, "warning")}` : ""}.`,
    );
  }
  const errors = sumOf(checked, ({ result }) => result.endings.error.count);
  const causes = [
    missed > 0 && `${share(missed)} did not hold`,
    errors > 0 && `${counted(errors, "run")} ended in error`,
  ];
  return paint.red(`Failed: ${causes.filter(Boolean).join(", and ")}.`);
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
