// The command of any analysis whose outputs are a report, JSON and one CSV file.
import type { Command as Commander } from "commander";
import { describeRunError } from "../../report/errors.ts";
import type { Output, Terminal } from "../../report/output.ts";
import { type Command, type Outcome, runRequest } from "../../request/command.ts";
import { addCommand, type BatchFlags, givenValue, requestIn } from "../flags.ts";
import { withSurface } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { filesOf, loadAll, printWarnings, replayCommand } from "../scenarios.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

/** `row` is what a row of the CSV stands for. The output is loaded late, so that no other command waits for it. */
export function study<Request, Found extends Outcome>(
  command: Command<Request, Found, object>,
  row: string,
  loadOutput: () => Promise<{ output: Output<Request, Found> }>,
): (program: Commander) => void {
  async function act(this: Commander): Promise<void> {
    const [names, flags] = [this.args, this.opts<BatchFlags & { csv?: string }>()];
    const request = requestIn(command, flags);
    const [scenarios, { output }] = await Promise.all([loadAll(names, flags, command), loadOutput()]);
    const found = await withOptionalOutput(flags.csv, filesOf(scenarios), async (write) => {
      const played = await withSurface(flags, scenarios[0].name, (surface) =>
        runRequest(command, scenarios, request, surface),
      );
      await write?.(output.csv(played));
      return played;
    });

    printWarnings(found.warnings ?? []);
    const errors = output.errors(found);
    if (errors.length > 0) process.exitCode = ExitCode.Failed;
    const terminal: Terminal = { paint, names, replayCommand: (name, extra) => replayCommand(name, flags, extra) };
    if (!flags.json) return print(output.text(found, request, terminal));
    printJson(found.result);
    process.stderr.write(errors.map((error) => `${describeRunError(error)}\n`).join(""));
  }
  return (program) =>
    addCommand(program, command).option("--csv <file>", `write one row for each ${row}`, givenValue).action(act);
}
