// How the studies (compare, sweep, sensitivity and deck) run from the command line.
import { type Command, InvalidArgumentError } from "commander";
import type { Result } from "../batch/result.ts";
import type { Plan } from "../batch/run.ts";
import type { Host } from "../engine/batch.ts";
import type { Loaded } from "../engine/load.ts";
import { planOf } from "../lab/options.ts";
import { describeRunError } from "../report/errors.ts";
import { type BatchFlags, filesOf, givenValue, withBatchFlags } from "./flags.ts";
import { withHost } from "./host.ts";
import { withOptionalOutput } from "./output.ts";
import { withProgress } from "./progress.ts";
import { ExitCode, print, printJson } from "./terminal.ts";

export interface StudyFlags extends BatchFlags {
  csv?: string;
}

interface StudySteps<T> {
  play(host: Host, plan: Plan): Promise<T>;
  errors(result: T): Result["errors"];
  csv(result: T): string;
  text(result: T): string;
}

export function withStudyFlags(command: Command, row: string): Command {
  return withBatchFlags(command).option("--csv <file>", `write one row for each ${row}`, givenValue);
}

export function oneMetric(text: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("This command takes one metric at a time.");
  return givenValue(text);
}

/** The first scenario gives the seed and the number of runs. */
export async function runStudy<T>(
  scenarios: readonly Loaded[],
  flags: StudyFlags,
  steps: StudySteps<T>,
): Promise<void> {
  const [first] = scenarios;
  const result = await withOptionalOutput(flags.csv, filesOf(scenarios), async (write) => {
    const played = await withHost(flags, (host) =>
      withProgress(first.name, (onProgress) => steps.play(host, planOf(first, { jobs: flags.jobs, onProgress }))),
    );
    await write?.(steps.csv(played));
    return played;
  });

  const errors = steps.errors(result);
  if (errors.length > 0) process.exitCode = ExitCode.Failed;
  if (!flags.json) return print(steps.text(result));
  printJson(result);
  process.stderr.write(errors.map((error) => `${describeRunError(error)}\n`).join(""));
}
