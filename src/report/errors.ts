import type { RunError } from "../engine/faults.ts";
import { describeProblem, printable } from "../scenario/problem.ts";
import { counted, type Paint } from "./layout.ts";

/** Names the run, the tick, the cause and the formula. `opening` stands in for the run. */
export function describeRunError(
  { count, run, tick, entity, formula, inRollout, ...problem }: RunError & { count?: number },
  opening?: string,
): string {
  const moment = `${tick < 0 ? "before the first tick" : `at tick ${tick}`}${entity === null ? "" : `, for ${entity}`}`;
  const which =
    count === undefined
      ? `Run ${run} ended in error ${moment}`
      : inRollout
        ? `${counted(count, "rollout")} failed, which a search takes as the worst result; first in run ${run} ${moment}`
        : `${counted(count, "run")} ended in error, first run ${run} ${moment}`;
  return [
    `${opening ? `${opening} ${moment}` : which}:`,
    `  ${describeProblem(problem)}`,
    ...(formula === null ? [] : [`    ${printable(formula)}`]),
  ].join("\n");
}

/** What must not be missed. `where` says in which batch an error arose. */
export function alerts<Failure extends RunError & { count?: number }>(
  { warnings, errors }: { warnings: readonly string[]; errors: readonly Failure[] },
  paint: Paint,
  where: (error: Failure) => string = () => "",
): string {
  const lines = warnings.map((warning) => paint.yellow(`Warning: ${printable(warning)}.`));
  return [...lines, ...errors.map((error) => paint.red(where(error) + describeRunError(error)))].join("\n");
}
