import type { Command } from "commander";
import { tune } from "../../analysis/tune/command.ts";
import { runRequest } from "../../request/command.ts";
import { isTunedOverlay } from "../authorship.ts";
import { checkTomlName, STDOUT } from "../destinations.ts";
import { addCommand, type BatchFlags, givenValue, requestIn } from "../flags.ts";
import { withSurface } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { filesOf, loadAll, printWarnings } from "../scenarios.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

async function act(names: string[], flags: BatchFlags & { out?: string; csv?: string }): Promise<void> {
  const { out, csv } = flags;
  checkTomlName(out, "an overlay");

  // Loaded only now, so that no other command starts the slower for it.
  const { tuneCsv, tuneReport, whyUnmet } = await import("../../analysis/tune/report.ts");
  const scenarios = await loadAll([...new Set(names)], flags);
  const inputs = filesOf(scenarios);
  const result = await withOptionalOutput(
    out,
    inputs,
    (writeOverlay) =>
      withOptionalOutput(csv, inputs, async (writeCsv) => {
        const { result: found, warnings = [] } = await withSurface(flags, "Tuning", (surface) =>
          runRequest(tune, scenarios, requestIn(tune, flags), surface),
        );
        printWarnings(warnings);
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
  addCommand(program, tune)
    .option("--out <file>", "write the overlay, for --with", givenValue)
    .option("--csv <file>", "write one row for each change and each gate", givenValue)
    .action(act);
}
