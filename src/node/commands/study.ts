// The command of any analysis whose outputs are a report, JSON, one CSV file and perhaps a page of charts.
import type { Command as Commander } from "commander";
import { interruptible } from "../../common/interruptible.ts";
import { describeRunError } from "../../report/errors.ts";
import type { StudyPage } from "../../report/html/study.ts";
import type { Output, Terminal } from "../../report/output.ts";
import { type Command, type Outcome, runRequest } from "../../request/command.ts";
import { addCommand, type BatchFlags, givenValue, requestIn } from "../flags.ts";
import { withSurface } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { keepingPartial } from "../partial.ts";
import { filesOf, loadAll, printWarnings, replayCommand } from "../scenarios.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

/**
 * `row` is what a row of the CSV stands for. With `loadPage`, it takes `--html`. Both outputs are loaded late, so that no
 * other command waits for them. What the command gives to `onPartial` is written out if it is interrupted.
 */
export function study<Request, Found extends Outcome>(
  command: Command<Request, Found, { onPartial?(found: NoInfer<Found>): void }>,
  row: string,
  loadOutput: () => Promise<{ output: Output<Request, Found> }>,
  loadPage?: () => Promise<{ page(found: Found, request: Request): StudyPage }>,
): (program: Commander) => void {
  async function act(this: Commander): Promise<void> {
    const [names, flags] = [this.args, this.opts<BatchFlags & { csv?: string; html?: string }>()];
    const request = requestIn(command, flags);
    const [scenarios, { output }, charts, printer] = await Promise.all([
      loadAll(names, flags, command),
      loadOutput(),
      flags.html ? loadPage?.() : undefined,
      flags.html ? import("../../report/html/study.ts") : undefined,
    ]);
    const warnings = scenarios.flatMap((scenario) => scenario.warnings);
    const html = (found: Found): string =>
      charts && printer ? printer.studyHtml(charts.page(found, request), [...warnings, ...(found.warnings ?? [])]) : "";
    const inputs = filesOf(scenarios);
    const partials = [
      { path: flags.csv, text: output.csv },
      { path: flags.html, text: html },
    ];
    const found = await keepingPartial(partials, (onPartial) =>
      withOptionalOutput(flags.csv, inputs, (writeCsv) =>
        withOptionalOutput(flags.html, inputs, async (writeHtml) => {
          const played = await withSurface(flags, scenarios[0].name, (surface) =>
            runRequest(command, scenarios, request, { ...surface, onPartial }),
          );
          await writeCsv?.(output.csv(played));
          await writeHtml?.(await interruptible(() => html(played)));
          return played;
        }),
      ),
    );

    printWarnings(found.warnings ?? []);
    const errors = output.errors(found);
    if (errors.length > 0) process.exitCode = ExitCode.Failed;
    const terminal: Terminal = { paint, names, replayCommand: (name, extra) => replayCommand(name, flags, extra) };
    if (!flags.json) return print(output.text(found, request, terminal));
    printJson(found.result);
    process.stderr.write(errors.map((error) => `${describeRunError(error)}\n`).join(""));
  }
  return (program) => {
    const added = addCommand(program, command).option("--csv <file>", `write one row for each ${row}`, givenValue);
    if (loadPage) added.option("--html <file>", "write the charts as one self-contained page", givenValue);
    added.action(act);
  };
}
