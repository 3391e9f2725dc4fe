import { sumOf } from "../../common/numbers.ts";
import { alerts } from "../../report/errors.ts";
import { noiseNote, paintedGateLine } from "../../report/gates.ts";
import { counted, type Paint, sections } from "../../report/layout.ts";
import { title } from "../run/report.ts";
import { type Checked, hasPassed } from "./check.ts";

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
