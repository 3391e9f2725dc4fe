import type { Command } from "commander";
import type { Result } from "../../analysis/result.ts";
import { runBatch } from "../../analysis/run.ts";
import type { Chunk } from "../../engine/chunk.ts";
import type { Loaded } from "../../engine/load.ts";
import { planOf } from "../../lab.ts";
import { runsCsvHeader, runsCsvRows } from "../../report/csv.ts";
import { describeRunError } from "../../report/errors.ts";
import { runReport } from "../../report/run.ts";
import { type BatchFlags, filesOf, givenValue, loadAll, withBatchFlags } from "../flags.ts";
import { withOptionalOutput } from "../output.ts";
import { withProgress } from "../progress.ts";
import { ExitCode, paint, print, printJson, shellWord } from "../terminal.ts";
import { host } from "../threads.ts";

export function playWithProgress(
  loaded: Loaded,
  { jobs }: BatchFlags,
  onChunk?: (chunk: Chunk) => Promise<void>,
): Promise<Result> {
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

async function run(source: string, flags: BatchFlags & { csv?: string }): Promise<void> {
  const [loaded] = await loadAll([source], flags);
  const result = await withOptionalOutput(flags.csv, filesOf([loaded]), async (write) => {
    await write?.(runsCsvHeader(loaded.compiled));
    return playWithProgress(loaded, flags, write && ((chunk) => write(runsCsvRows(loaded.compiled, chunk))));
  });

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
    .action(run);
}
