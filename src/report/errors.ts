import type { RunError } from "../engine/faults.ts";
import { describeProblem, printable } from "../scenario/problem.ts";
import { counted } from "./layout.ts";

/** Names the run, the tick, the cause and the formula. */
export function describeRunError({
  count,
  run,
  tick,
  entity,
  formula,
  ...problem
}: RunError & { count?: number }): string {
  const moment = `${tick < 0 ? "before the first tick" : `at tick ${tick}`}${entity === null ? "" : `, for ${entity}`}`;
  const which =
    count === undefined
      ? `Run ${run} ended in error ${moment}`
      : `${counted(count, "run")} ended in error, first run ${run} ${moment}`;
  return [
    `${which}:`,
    `  ${describeProblem(problem)}`,
    ...(formula === null ? [] : [`    ${printable(formula)}`]),
  ].join("\n");
}
