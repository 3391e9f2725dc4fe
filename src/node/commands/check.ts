import type { Command } from "commander";
import { type Checked, checkJson, checkReport, hasPassed } from "../../analysis/check/report.ts";
import { type BatchFlags, filesOf, givenValue, loadAll, withBatchFlags } from "../flags.ts";
import { withHost } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";
import { playWithProgress } from "./run.ts";

async function check(names: string[], flags: BatchFlags & { junit?: string; strict?: boolean }): Promise<void> {
  const { strict = false } = flags;
  const scenarios = await loadAll(names, flags);
  const checked: Checked[] = [];
  await withOptionalOutput(flags.junit, filesOf(scenarios), async (write) => {
    await withHost(flags, async (host) => {
      for (const loaded of scenarios)
        checked.push({ source: loaded.source, result: await playWithProgress(host, loaded, flags) });
    });
    // Before anything is written, since a closed pipe ends the command at once.
    if (!hasPassed(checked, strict)) process.exitCode = ExitCode.Failed;
    await write?.((await import("../../analysis/check/junit.ts")).junitReport(checked, strict));
  });

  if (flags.json) printJson(checkJson(checked, strict));
  else print(checkReport(checked, strict, paint));
}

export function addCheck(program: Command): void {
  withBatchFlags(program.command("check <scenario...>").description("judge the balance gates"))
    .option("--strict", "fail on warnings too")
    .option("--junit <file>", "write the verdicts as JUnit XML", givenValue)
    .action(check);
}
