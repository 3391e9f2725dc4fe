import type { Command } from "commander";
import { run } from "../../analysis/run/command.ts";
import { runReport } from "../../analysis/run/report.ts";
import type { Chunk } from "../../engine/chunk.ts";
import { runsCsvHeader, runsCsvRows } from "../../report/csv.ts";
import { describeRunError } from "../../report/errors.ts";
import { runRequest } from "../../request/command.ts";
import { addCommand, type BatchFlags, givenValue, requestIn } from "../flags.ts";
import { withSurface } from "../host.ts";
import { withOptionalOutput } from "../output.ts";
import { filesOf, loadAll, replayCommand } from "../scenarios.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

async function act(name: string, flags: BatchFlags & { csv?: string; html?: string; series?: string }): Promise<void> {
  const request = requestIn(run, flags);
  const [loaded] = await loadAll([name], flags);
  const inputs = filesOf([loaded]);
  const result = await withOptionalOutput(flags.csv, inputs, (writeCsv) =>
    withOptionalOutput(flags.html, inputs, (writeHtml) =>
      withOptionalOutput(flags.series, inputs, async (writeSeries) => {
        await writeCsv?.(runsCsvHeader(loaded.compiled));
        const onChunk = async (chunk: Chunk): Promise<void> => {
          if (writeCsv) for (const rows of runsCsvRows(loaded.compiled, chunk)) await writeCsv(rows);
        };
        return withSurface(flags, loaded.name, async (surface) => {
          const wanted = { onChunk, withCharts: writeHtml !== undefined, withSeries: writeSeries !== undefined };
          const { result, survey, series } = await runRequest(run, [loaded], request, { ...surface, ...wanted });
          if (series) await writeSeries?.((await import("../../analysis/run/series.ts")).seriesCsv(series));
          // The charts need a large library and a stand-in for the browser, so they are loaded only when asked for.
          if (survey)
            await writeHtml?.(await (await import("../../report/html/report.ts")).htmlReport(surface.host, survey));
          return result;
        });
      }),
    ),
  );

  if (result.errors.length > 0) process.exitCode = ExitCode.Failed;
  const { tickName } = loaded.model;
  if (!flags.json) return print(runReport(result, { paint, tickName, replayCommand: replayCommand(name, flags) }));
  printJson(result);
  for (const error of result.errors) process.stderr.write(`${describeRunError(error)}\n`);
}

export function addRun(program: Command): void {
  addCommand(program, run)
    .option("--csv <file>", "write one row for each run", givenValue)
    .option("--series <file>", "write each recorded value's percentiles by tick", givenValue)
    .option("--html <file>", "write the charts as one self-contained page", givenValue)
    .action(act);
}
