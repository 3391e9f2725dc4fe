import type { Command } from "commander";
import { type Checked, checkJson, checkReport, hasPassed } from "../../report/check.ts";
import { type BatchFlags, filesOf, givenValue, loadAll, withBatchFlags } from "../flags.ts";
import { withOutput } from "../output.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";
import { playWithProgress } from "./run.ts";

async function check(names: string[], flags: BatchFlags & { junit?: string; strict?: boolean }): Promise<void> {
  const { strict = false } = flags;
  const scenarios = await loadAll(names, flags);
  const playAll = async (): Promise<Checked[]> => {
    const checked: Checked[] = [];
    for (const loaded of scenarios)
      checked.push({ source: loaded.source, result: await playWithProgress(loaded, flags) });
    return checked;
  };
  const checked =
    flags.junit === undefined
      ? await playAll()
      : await withOutput(flags.junit, filesOf(scenarios), async (write) => {
          const [all, { junitReport }] = await Promise.all([playAll(), import("../../report/junit.ts")]);
          await write(junitReport(all, strict));
          return all;
        });

  if (!hasPassed(checked, strict)) process.exitCode = ExitCode.Failed;
  if (flags.json) printJson(checkJson(checked, strict));
  else print(checkReport(checked, strict, paint));
}

export function addCheck(program: Command): void {
  withBatchFlags(program.command("check <scenario...>").description("judge the balance gates"))
    .option("--strict", "fail on warnings too")
    .option("--junit <file>", "write the verdicts as JUnit XML", givenValue)
    .action(check);
}
