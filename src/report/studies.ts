// Building blocks of the text that the studies print.
import { grouped } from "../scenario/limits.ts";
import { printable } from "../scenario/problem.ts";
import { describeRunError } from "./errors.ts";
import { figure, type Paint } from "./layout.ts";

export function signed(value: number, format: (size: number) => string = figure): string {
  const size = format(Math.abs(value));
  return /[1-9]/.test(size) ? `${value < 0 ? "-" : "+"}${size}` : size;
}

export function span(low: number, high: number, format: (value: number) => string = figure): string {
  return `${format(low)} to ${format(high)}`;
}

/** The line that stands for rows left out of a table. */
export function andMore(count: number, what = ""): string {
  return count > 0 ? `\n... and ${grouped(count)} more${what}, in --json and --csv` : "";
}

/** What must not be missed. `where` says in which batch an error arose. */
export function studyAlerts<Failure extends Parameters<typeof describeRunError>[0]>(
  { warnings, errors }: { warnings: readonly string[]; errors: readonly Failure[] },
  paint: Paint,
  where: (error: Failure) => string = () => "",
): string {
  const lines = warnings.map((warning) => paint.yellow(`Warning: ${printable(warning)}.`));
  return [...lines, ...errors.map((error) => paint.red(where(error) + describeRunError(error)))].join("\n");
}
