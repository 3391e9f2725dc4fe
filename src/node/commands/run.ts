import type { Command } from "commander";
import { runReport } from "../../analysis/run/report.ts";
import type { Result } from "../../batch/result.ts";
import { runBatch } from "../../batch/run.ts";
import type { Host } from "../../engine/batch.ts";
import type { Chunk } from "../../engine/chunk.ts";
import type { Loaded } from "../../engine/load.ts";
import { LOOSEST_PRECISION, precisePlanOf } from "../../lab/runs.ts";
import { surveyBatch } from "../../report/charts/data/survey.ts";
import { runsCsvHeader, runsCsvRows } from "../../report/csv.ts";
import { describeRunError } from "../../report/errors.ts";
import { type BatchFlags, badNumber, filesOf, givenValue, loadAll, replayCommand, withBatchFlags } from "../flags.ts";
import { withHost } from "../host.ts";
import { type Write, withOptionalOutput } from "../output.ts";
import { withProgress } from "../progress.ts";
import { ExitCode, paint, print, printJson } from "../terminal.ts";

interface RunFlags extends BatchFlags {
  precision?: number;
  csv?: string;
  html?: string;
}

type OnChunk = (chunk: Chunk) => Promise<void>;

export function playWithProgress(
  host: Host,
  loaded: Loaded,
  { jobs, precision }: RunFlags,
  onChunk?: OnChunk,
): Promise<Result> {
  return withProgress(loaded.name, (onProgress) =>
    runBatch(host, loaded, precisePlanOf(loaded, { jobs, precision, onProgress }), onChunk),
  );
}

/** The charts need a large library and a stand-in for the browser, so they are loaded only when asked for. */
async function playAndDraw(
  host: Host,
  loaded: Loaded,
  { jobs, precision }: RunFlags,
  write: Write,
  onChunk?: OnChunk,
): Promise<Result> {
  const { htmlReport } = await import("../../report/html/report.ts");
  return withProgress(loaded.name, async (onProgress) => {
    const survey = await surveyBatch(host, loaded, precisePlanOf(loaded, { jobs, precision, onProgress }), { onChunk });
    await write(await htmlReport(host, survey));
    return survey.result;
  });
}

async function run(source: string, flags: RunFlags): Promise<void> {
  const [loaded] = await loadAll([source], flags);
  const inputs = filesOf([loaded]);
  const result = await withOptionalOutput(flags.csv, inputs, (writeCsv) =>
    withOptionalOutput(flags.html, inputs, async (writeHtml) => {
      await writeCsv?.(runsCsvHeader(loaded.compiled));
      const onChunk =
        writeCsv &&
        (async (chunk: Chunk) => {
          for (const rows of runsCsvRows(loaded.compiled, chunk)) await writeCsv(rows);
        });
      return withHost(flags, (host) =>
        writeHtml
          ? playAndDraw(host, loaded, flags, writeHtml, onChunk)
          : playWithProgress(host, loaded, flags, onChunk),
      );
    }),
  );

  if (result.errors.length > 0) process.exitCode = ExitCode.Failed;
  if (!flags.json) {
    print(runReport(result, { paint, tickName: loaded.model.tickName, replayCommand: replayCommand(source, flags) }));
    return;
  }
  printJson(result);
  for (const error of result.errors) process.stderr.write(`${describeRunError(error)}\n`);
}

/** Reads 0.005 and 0.5% alike. */
function share(text: string): number {
  const value = Number(text.replace(/%$/, "e-2"));
  if (value > 0 && value <= LOOSEST_PRECISION) return value;
  throw badNumber(`a share above 0 and at most ${LOOSEST_PRECISION}, such as 0.005 or 0.5%`, [text.replace("%", "")]);
}

export function addRun(program: Command): void {
  withBatchFlags(program.command("run <scenario>").description("play a batch and report how its runs end"))
    .option("--precision <share>", "play until every ending's rate is known to ± this; --runs is then a cap", share)
    .option("--csv <file>", "write one row for each run", givenValue)
    .option("--html <file>", "write the charts as one self-contained page", givenValue)
    .action(run);
}
