import type { Command } from "commander";
import { isTunedOverlay } from "../authorship.ts";
import { checkTomlName, STDOUT } from "../destinations.ts";
import { type BatchFlags, filesOf, givenValue, loadAll, withBatchFlags } from "../flags.ts";
import { withHost } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { withProgress } from "../progress.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

async function tune(names: string[], flags: BatchFlags & { out?: string; csv?: string }): Promise<void> {
  const { out, csv, jobs } = flags;
  checkTomlName(out, "an overlay");

  // Loaded only now, so that no other command starts the slower for them.
  const { tuneScenarios } = await import("../../analysis/tune/tune.ts");
  const { tuneCsv, tuneReport, whyUnmet } = await import("../../analysis/tune/report.ts");
  const scenarios = await loadAll([...new Set(names)], flags);
  const inputs = filesOf(scenarios);
  const result = await withOptionalOutput(
    out,
    inputs,
    (writeOverlay) =>
      withOptionalOutput(csv, inputs, async (writeCsv) => {
        const found = await withHost(flags, (host) =>
          withProgress("Tuning", (onProgress) => tuneScenarios(host, scenarios, { jobs, onProgress })),
        );
        await writeOverlay?.(found.overlay);
        await writeCsv?.(tuneCsv(found));
        return found;
      }),
    isTunedOverlay,
  );

  if (!result.passed) process.exitCode = ExitCode.Failed;
  if (!flags.json) return print(tuneReport(result, paint, out === STDOUT ? undefined : out));
  printJson(result);
  if (!result.passed) process.stderr.write(`Failed: ${whyUnmet(result)}.\n`);
}

export function addTune(program: Command): void {
  const description = "find the smallest change within the [tune] ranges that meets the gates";
  withBatchFlags(program.command("tune <scenario...>").description(description))
    .option("--out <file>", "write the overlay, for --with", givenValue)
    .option("--csv <file>", "write one row for each change and each gate", givenValue)
    .action(tune);
}
