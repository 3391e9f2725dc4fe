import type { Command } from "commander";
import { check } from "../../analysis/check/command.ts";
import { checkReport } from "../../analysis/check/report.ts";
import { runRequest } from "../../request/command.ts";
import { addCommand, type BatchFlags, givenValue, requestIn } from "../flags.ts";
import { withSurface } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { filesOf, loadAll, printWarnings } from "../scenarios.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

async function act(names: string[], flags: BatchFlags & { junit?: string }): Promise<void> {
  const request = requestIn(check, flags);
  const { strict = false } = request;
  const scenarios = await loadAll(names, flags);
  const {
    result,
    checked,
    warnings = [],
  } = await withOptionalOutput(flags.junit, filesOf(scenarios), async (write) => {
    const found = await withSurface(flags, "Checking", (surface) => runRequest(check, scenarios, request, surface));
    // Before anything is written, since a closed pipe ends the command at once.
    if (!found.result.passed) process.exitCode = ExitCode.Failed;
    await write?.((await import("../../analysis/check/junit.ts")).junitReport(found.checked, strict));
    return found;
  });

  printWarnings(warnings);
  if (flags.json) printJson(result);
  else print(checkReport(checked, strict, paint));
}

export function addCheck(program: Command): void {
  addCommand(program, check).option("--junit <file>", "write the verdicts as JUnit XML", givenValue).action(act);
}
