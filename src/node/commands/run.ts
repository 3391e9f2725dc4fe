import { resolve } from "node:path";
import type { Command } from "commander";
import type { Result } from "../../analysis/result.ts";
import { runBatch } from "../../analysis/run.ts";
import { surveyBatch } from "../../analysis/survey.ts";
import type { Chunk } from "../../engine/chunk.ts";
import type { Loaded } from "../../engine/load.ts";
import { planOf } from "../../lab/options.ts";
import { runsCsvHeader, runsCsvRows } from "../../report/csv.ts";
import { describeRunError } from "../../report/errors.ts";
import { runReport } from "../../report/run.ts";
import { InputError } from "../../scenario/problem.ts";
import { type BatchFlags, filesOf, givenValue, loadAll, withBatchFlags } from "../flags.ts";
import { type Write, withOptionalOutput } from "../output.ts";
import { withProgress } from "../progress.ts";
import { ExitCode, paint, print, printJson, shellWord } from "../terminal.ts";
import { host } from "../threads.ts";

type OnChunk = (chunk: Chunk) => Promise<void>;

export function playWithProgress(loaded: Loaded, { jobs }: BatchFlags, onChunk?: OnChunk): Promise<Result> {
  return withProgress(loaded.name, (onProgress) =>
    runBatch(host, loaded, planOf(loaded, { jobs, onProgress }), onChunk),
  );
}

/** The command that replays a run of this very batch, less the run's number. */
function replayCommand(source: string, { with: overlays = [], set = [], seed }: BatchFlags): string {
  const flags = [
    ...overlays.flatMap((overlay) => ["--with", overlay]),
    ...set.flatMap((setting) => ["--set", setting]),
    ...(seed === undefined ? [] : ["--seed", seed]),
  ];
  const program = process.env.npm_lifecycle_script === "node scripts/start.mjs" ? "npm start --" : "tickwright";
  return `${program} ${["replay", source, ...flags, "--run"].map(shellWord).join(" ")}`;
}

/** The charts need a large library and a stand-in for the browser, so they are loaded only when asked for. */
async function playAndDraw(loaded: Loaded, { jobs }: BatchFlags, write: Write, onChunk?: OnChunk): Promise<Result> {
  const { htmlReport } = await import("../../report/html/report.ts");
  return withProgress(loaded.name, async (onProgress) => {
    const survey = await surveyBatch(host, loaded, planOf(loaded, { jobs, onProgress }), { onChunk });
    await write(await htmlReport(host, survey));
    return survey.result;
  });
}

async function run(source: string, flags: BatchFlags & { csv?: string; html?: string }): Promise<void> {
  if (flags.csv !== undefined && flags.html !== undefined && resolve(flags.csv) === resolve(flags.html))
    throw new InputError({ message: `--csv and --html both name ${flags.html}; give each a file of its own` });
  const [loaded] = await loadAll([source], flags);
  const inputs = filesOf([loaded]);
  const result = await withOptionalOutput(flags.csv, inputs, (writeCsv) =>
    withOptionalOutput(flags.html, inputs, async (writeHtml) => {
      await writeCsv?.(runsCsvHeader(loaded.compiled));
      const onChunk = writeCsv && ((chunk: Chunk) => writeCsv(runsCsvRows(loaded.compiled, chunk)));
      return writeHtml ? playAndDraw(loaded, flags, writeHtml, onChunk) : playWithProgress(loaded, flags, onChunk);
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

export function addRun(program: Command): void {
  withBatchFlags(program.command("run <scenario>").description("play a batch and report how its runs end"))
    .option("--csv <file>", "write one row for each run", givenValue)
    .option("--html <file>", "write the charts as one self-contained page", givenValue)
    .action(run);
}
